package dev.gridflux.playground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** What a file was read as shows in the job, which the page writes from its question. */
class OpeningTest extends PageFixture {
    private static final String FIELD = "2 3\r\nOXO\r\nXXO\r\n";
    private static final String MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\nT@.\n";
    private static final String ROWS = "\"grid\":[\"OXO\",\"XXO\"]";

    @Test
    void aFieldOpensFromEveryKindOfFile() throws IOException {
        open("escape");
        for (byte[] saved : List.of(
                ("\uFEFF" + FIELD).getBytes(UTF_16LE),
                FIELD.getBytes(UTF_16BE),
                ("\uFEFF" + FIELD).getBytes(UTF_8),
                MAP.getBytes(UTF_8),
                gzipped(MAP),
                "0,1,0\n1,1,0\n".getBytes(UTF_8),
                "{\n  \"problem\": \"brutar\",\n  \"grid\": \".#.\\n##.\"\n}".getBytes(UTF_8),
                picture())) {
            choose("saved", saved);
            awaitText(JOB, ROWS);
            find(".undo").click();
            awaitText(".detail", "19 × 37");
        }
    }

    @Test
    void theUserCanSayWhichCharactersAreWalls() {
        open("escape");
        type("#blocked", "0");
        paste("101\n001");
        awaitText(JOB, ROWS);
    }

    private static byte[] picture() throws IOException {
        BufferedImage image = new BufferedImage(3, 2, BufferedImage.TYPE_INT_ARGB);
        int clear = 0;
        image.setRGB(0, 0, 3, 2, new int[] {0xffffffff, 0xff000000, clear, 0xff7f7f7f, 0xffff0000, 0xfff0f0f0}, 0, 3);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return png.toByteArray();
    }

    @Test
    void aSavedJobOpensAgainInItsOwnView() throws IOException {
        open("escape");
        paste("{\"problem\":\"escape\",\"input\":\"2 3 OXO XXO 1S 2E\",\"start\":[1,1],\"goal\":[1,3]}");
        awaitText(".headline", "3 cells");
        String job = text(JOB);
        byte[] saved = download("[data-save=job]", "job.ndjson");
        assertThat(new String(saved, UTF_8)).isEqualTo(job + "\n");
        find("[data-preset=maze]").click();

        load(server.httpUri() + "#queens");
        choose("job.ndjson", saved);
        awaitText(JOB, job);
        assertThat(browser.getCurrentUrl()).endsWith("#escape");
    }

    @Test
    void aRefusedTextLeavesNoAnswerAndNothingToSave() throws IOException {
        open("escape");
        String job = text(JOB);
        paste("2 2\nOO\nO");
        awaitText(".outcome", "Not opened", "row 2");
        assertThat(value(".text")).isEqualTo("2 2\nOO\nO");
        assertThat(text(JOB) + text(RESULT) + text(COMMAND) + text(LINK)).isEmpty();
        assertThat(find("[data-save=job]").isEnabled()).isFalse();
        assertThat(find(".save-picture").isEnabled()).isFalse();

        choose("saved.txt", "1 1 \u00C9".getBytes(ISO_8859_1));
        awaitText(".open-error", "saved.txt", "save it as UTF-8");
        find(".action").click();
        awaitText(JOB, job);
        assertThat(text(".open-error")).isEmpty();
    }

    @Test
    void aBatchIsOfferedToTheStreamView() {
        open("queens");
        drop("batch.ndjson", "{\"problem\":\"queens\",\"input\":\"4 4\"}\n".repeat(2));
        awaitText(".detail", "batch.ndjson holds several jobs");
        find(".action").click();
        awaitText(".outcome", "Done", "2 jobs of batch.ndjson");
    }
}
