package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.WordJob;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Titles and lists that happen to have the shape of rows. */
class LookalikesTest {
    private static final String ROWS = "S M C D I Y Z\nV Z X J V H F\n";

    private static String topRow(String text) {
        return Jobs.word(WordJob.ofText(text).withOriginTopLeft());
    }

    @Test
    void aTitleAsWideAsASpacedGridIsNoRow() {
        for (String title : List.of("Animals\n=======\n", "ANIMALS\n-------\n", "Animals\n", "Animals\n\n")) {
            assertThat(topRow(title + ROWS + "0 0 6 0")).isEqualTo("SMCDIYZ");
        }
        assertThat(topRow("My word search\nC A T\nO W L\n0 0 2 0")).isEqualTo("CAT");
    }

    @Test
    void aLineThatCouldBeEitherIsNamed() {
        assertThatThrownBy(() -> topRow("ANIMALS\n" + ROWS + "0 0 6 0"))
                .hasMessageContaining("line 1 'ANIMALS' can be read in two ways");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "*", "\u2022"})
    void aBulletedListOfShortWordsIsNoGrid(String bullet) {
        String list = "- UY\n- ZO\n- GUY\n- VG\n- ZU\n".replace("-", bullet);

        assertThat(Jobs.text(FindJob.ofText("VZO\nGUY\nWords:\n" + list)))
                .isEqualTo("UY 1 0 2 0\nZO 1 1 2 1\nGUY 0 0 2 0\nVG 0 1 0 0\nZU 1 1 1 0\n");
    }

    @Test
    void aSizeThatFitsTheListTooDoesNotChooseSilently() {
        assertThatThrownBy(() -> Jobs.find(FindJob.ofText("3 3\n\ncxq\nwxt\naxz\n\nCAT\nOXL\nWZQ")))
                .hasMessageContaining("two ways");
    }

    @Test
    void aHeadingAsWideAsAPackedGridIsNoRow() {
        String rows = "CATSXQ\nOWLXZV\nWZQYPK\nBDFGHJ\nMNRUVW\n";

        assertThat(Jobs.text(FindJob.ofText("cat\nowl\n\n" + rows + "\nNotes:\n")))
                .isEqualTo("cat 0 4 2 4\nowl 0 3 2 3\n");
    }

    @Test
    void theCountOfAListWithCommasIsNoSize() {
        assertThat(Jobs.text(FindJob.ofText("3\ncat, big owl, cow\n\nSize: 4x3\nCAT\nOXL\nWZQ\nPQR\n")))
                .isEqualTo("cat 0 3 2 3\nbig owl -\ncow 0 3 0 1\n");
    }

    @Test
    void aLineBetweenAListAndADoubleSpacedGridIsNamed() {
        assertThatThrownBy(() -> Jobs.find(FindJob.ofText("CAT\nOWL\nZEBRA\n\nCATSX\n\nOWLXQ\n\nWZQYP\n")))
                .hasMessageContaining("line 3 'ZEBRA' can be read in two ways");
    }
}
