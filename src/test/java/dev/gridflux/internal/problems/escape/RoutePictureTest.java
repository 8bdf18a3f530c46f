package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Trials;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutePictureTest {
    private static String draw(Job<?> job) throws Exception {
        EscapeQuery query = Trials.validate(EscapeProblem.SOLVE, new String(job.toJson(), UTF_8));
        String svg = query.draw(query.solve(Deadlines.NEVER));
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
        return svg;
    }

    @Test
    void stepsAreLinesAndJumpsAreArcsBetweenMarkedEnds() throws Exception {
        assertThat(draw(EscapeJob.of("O", "O", "O", "X", "O")
                        .withMoves("2S")
                        .withStart(2, 1)
                        .withPath(false)))
                .contains("3 cells, by 1 step (blue) and 1 jump (orange)")
                .contains("class=\"steps\" d=\"M16 48l0 32\"", "class=\"jumps\" d=\"M16 80q16 32 0 64\"")
                .contains("class=\"start\" cx=\"16\" cy=\"48\"", "class=\"end\" cx=\"16\" cy=\"144\"");
    }

    @Test
    void saysWhenThereIsNoRoute() throws Exception {
        assertThat(draw(EscapeJob.of("O", "X"))).contains("no route").doesNotContain("circle");
    }

    @ParameterizedTest
    @CsvSource({"random,1000,1000", "maze,1000,1000", "serpentine,1000,1000", "serpentine,100000,3", "rooms,1,100000"})
    void largeFieldsStaySmall(String kind, int rows, int columns) throws Exception {
        assertThat(draw(FieldGeneratorTest.generate(kind, rows, columns, null, null)
                                .job())
                        .length())
                .isLessThan(2_000_000);
    }

    @Test
    void theBitmapHasAPixelForEachCell() throws Exception {
        List<String> rows = FieldGeneratorTest.generate("random", 150, 151, 0.5, List.of())
                .text()
                .get()
                .lines()
                .skip(1)
                .toList();
        String base64 = draw(EscapeJob.of(rows)).split("base64,", 2)[1].split("\"", 2)[0];
        BufferedImage image =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(base64)));
        StringBuilder seen = new StringBuilder();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                seen.append(image.getRGB(x, y) == 0xFFF8FAFC ? 'O' : 'X');
            }
        }
        assertThat(seen.toString()).isEqualTo(String.join("", rows));
    }
}
