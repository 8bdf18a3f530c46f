package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.problems.puzzle.Svg;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class WordSearchViewTest extends PageFixture {
    private static final String GRID = "C A T\nO W L\nX Y Z\n";

    @Test
    void typedWordsAreLookedForInAPastedBareGrid() {
        open("wordsearch");
        assertThat(text(".headline")).isEqualTo("Found 8 of 9 words");
        type(".text", GRID);
        type("#words", "owl, stream");
        awaitText(".outcome", "Found 1 of 2 words", "3 × 3");
        assertThat(text("#legend .found")).isEqualTo("owl");
    }

    @Test
    void aPuzzleWithNoWordFoundIsDrawnAndListed() {
        open("wordsearch");
        paste(GRID + "\nzebra, emu");
        awaitText(".outcome", "Found 0 of 2 words", "3 × 3");
        assertThat(value("#words")).isEqualTo("zebra, emu");
        assertThat(text("#legend")).contains("zebra", "emu");
        actions().moveToElement(find("canvas"), CELL, 0).perform();
        awaitText(".place", "(2, 1): L");
    }

    @Test
    void aTypedListIsSplitAsAPastedOneIs() {
        open("wordsearch");
        String list = "1. cat owl\n2. emu";
        paste(GRID + "\n" + list);
        awaitText(".outcome", "Found 2 of 3 words");
        String pasted = text("#legend");

        type("#words", list);
        awaitText(JOB, "2. emu");
        awaitText(".outcome", "Found 2 of 3 words");
        assertThat(text("#legend")).isEqualTo(pasted);
    }

    @Test
    void missingWordsComeFirstAndTheMarksStayWhileAWordIsPicked() {
        open("wordsearch");
        String row = IntStream.range(0, 200).mapToObj(i -> "\"cat\",").collect(Collectors.joining());
        paste("{\"problem\":\"wordsearch\",\"op\":\"find\",\"grid\":[\"CAT\",\"OWL\",\"XYZ\"],\"words\":[" + row
                + "\"emu\"]}");
        awaitText(".detail", "1 missing");
        assertThat(text("#legend li")).startsWith("emu");
        eventually(() -> assertThat(pixel(-CELL / 2, -CELL)).isNotEqualTo(Svg.PAPER));
        String mark = pixel(-CELL / 2, -CELL);

        actions().moveToElement(find("canvas"), -CELL, CELL).click().perform();
        awaitText("#pick", "From (0, 0)");
        find("canvas").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ENTER);
        awaitText("#pick", "XYZ", "(0, 0) to (2, 0)");
        assertThat(text(".detail")).contains("1 missing");
        assertThat(pixel(-CELL / 2, -CELL)).isEqualTo(mark);
    }
}
