package dev.gridflux.internal.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problem.Deadlines;
import dev.gridflux.internal.problem.Task;
import dev.gridflux.internal.problems.Problems;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A field's rows become bits as they arrive, and nobody may notice. */
class BitRowsTest {
    /** A job with a place for its rows, and the gap between them. */
    private record Form(String job, String gap, boolean takenAsBits) {}

    private static final List<Form> FORMS = List.of(
            new Form("\"problem\":\"escape\",\"grid\":[\"@\"],\"moves\":[\"2S 1V\"]", "\",\"", true),
            new Form("\"grid\": [\"@\"], \"problem\": \"escape\"", "\", \"", true),
            new Form("\"problem\":\"escape\",\"grid\":\"@\\r\\n\"", "\\r\\n", true),
            new Form("\"problem\":\"escape\",\"input\":\"SIZE\\n@\\n2S 1E\"", "\\n", true),
            new Form("\"problem\":\"escape\",\"op\":\"read\",\"grid\":[\"@\"]", "\" ,\t \"", true),
            new Form("\"problem\":\"escape\",\"op\":\"routes\",\"queries\":[{}],\"grid\":[\"@\"]", "\",\"", true),
            new Form("\"problem\":\"escape\",\"op\":\"check\",\"submission\":\"-1\",\"grid\":[\"@\"]", "\",\"", true),
            new Form("\"problem\":\"escape\",\"start\":[0,0],\"grid\":[\"@\"]", "\",\"", true),
            new Form("\"problem\":\"escape\",\"blocked\":\"O.\",\"grid\":[\"@\"]", "\",\"", false),
            new Form("\"problem\":\"escape\",\"grid\":\"@\"", " ", false),
            new Form("\"problem\":\"escape\",\"grid\":[\"OO\"],\"meta\":[\"@\"]", "\",\"", false),
            new Form("\"problem\":\"escape\",\"grid\":[\"OO\"],\"meta\":{\"@\":1}", "\":\"", false),
            new Form("\"problem\":\"wordsearch\",\"from\":[9,0],\"to\":[9,99],\"grid\":[\"@\"]", "\",\"", false));

    private static final List<String> DAMAGE = List.of(
            "\"",
            "\\",
            "\t",
            "\u0000",
            "\u00ff",
            "\u00c3\u00a9",
            "\\u004f",
            "\",\"",
            "\"]",
            "\"],\"x\":[\"",
            "?",
            " ",
            "#",
            "o",
            "OO",
            "");

    private static final Limits LIMITS = Limits.defaults().withMaxMetaBytes(1 << 16);

    private final JobReader reader = new JobReader(Problems.CATALOG, LIMITS);
    private final SplittableRandom random = new SplittableRandom(51);

    private String job(Form form) {
        int columns = random.nextInt(32, 140);
        int rows = 12_000 / columns + random.nextInt(100);
        String pair = random.nextBoolean() ? "OX" : ".#";
        String cells = Stream.generate(() -> random.ints(columns, 0, 5)
                        .mapToObj(n -> pair.substring(n / 4, n / 4 + 1))
                        .collect(Collectors.joining()))
                .limit(rows)
                .collect(Collectors.joining(form.gap));
        return "{" + form.job.replace("SIZE", rows + " " + columns).replace("@", cells) + ",\"id\":7}";
    }

    private String damaged(String job, String damage) {
        int at = random.nextInt(100, job.length() - 10);
        return job.substring(0, at) + damage + job.substring(at + Math.max(1, damage.length()));
    }

    /** The first chunk is long enough to show rows, and the others are of any size and kind. */
    private List<Line> arrive(String text) {
        Framer framer = Framer.forSolving(Framing.LINES, 1 << 20);
        List<Line> lines = new ArrayList<>();
        for (int at = 0, size; at < text.length(); at += size) {
            size = Math.min(
                    text.length() - at, at == 0 ? random.nextInt(8200, 9000) : random.nextInt(1 << random.nextInt(15)));
            byte[] chunk = text.substring(at, at + size).getBytes(ISO_8859_1);
            if (random.nextBoolean()) {
                framer.feed(chunk);
            } else {
                framer.copy(ByteBuffer.allocate(size + 3).position(3).put(chunk).position(3));
            }
            take(framer, lines);
            assertThat(framer.partialBytes()).isEqualTo(at + size - 1 - text.lastIndexOf('\n', at + size - 1));
            switch (random.nextInt(8)) {
                case 0 -> framer.preallocate();
                case 1 -> framer.trim();
                default -> {}
            }
        }
        framer.end();
        take(framer, lines);
        return lines;
    }

    private static void take(Framer framer, List<Line> lines) {
        for (Line line = framer.next(); line != null; line = framer.next()) {
            lines.add(line);
        }
    }

    private String outcome(Line line) {
        Labels[] labels = {Labels.ofLine(0)};
        String result;
        try {
            Task<?> task = reader.read(line, known -> labels[0] = known).validate(LIMITS);
            result = task.solve(Deadlines.NEVER).json().finish(new Output()).toString();
        } catch (JobException e) {
            result = e.code() + ": " + e.getMessage();
        }
        // Messages count bytes from the start of the line, which the oracle's spaces move.
        return result.replaceAll("(byte|character) \\d+", "$1")
                + labels[0].open(new Output()).toString().replace("\"line\":1,", "");
    }

    private static Line whole(String job) {
        return Line.of(job.getBytes(ISO_8859_1));
    }

    /** Rows that start this late are not looked for. */
    private static Line asText(String job) {
        Line line = whole("{" + " ".repeat(5000) + job.substring(1));
        assertThat(line.packRows()).isNull();
        return line;
    }

    @Test
    void onlyTheRowsOfAPlainFieldReachTheProblemAsBits() {
        for (Form form : FORMS) {
            String job = job(form);
            for (Line line : List.of(whole(job), arrive(job).get(0))) {
                assertThat(line.packRows().textBytes()).isGreaterThan(job.length() - 500);
                if (!form.gap.equals("\":\"")) {
                    assertThat(reader.read(line, labels -> {}).fields().bitRows() != null)
                            .as(form.job)
                            .isEqualTo(form.takenAsBits);
                }
            }
        }
    }

    @Test
    void whatFollowsTheLastGapIsNoRowAndCostsNone() {
        String job = job(FORMS.get(3)).replace("\"id\":7", "\"meta\":\"" + "m".repeat(200) + "\"");

        assertThat(whole(job).packRows().textBytes()).isGreaterThan(job.length() - 600);
    }

    @Test
    void everyLineGivesItsTextBackWhereverTheChunksAndLineEndsFall() {
        for (int i = 0; i < 600; i++) {
            String damage = List.of("\n", "\r\n", "\r", "o", "?", "").get(i % 6);
            String text = damaged(job(FORMS.get(i % FORMS.size())), damage)
                    + (i % 4 == 0 ? "\r\n" : "\n")
                    + job(FORMS.get(0));
            List<Line> lines = arrive(text);
            lines.forEach(Line::packRows);
            assertThat(lines.stream().map(line -> new String(line.toByteArray(), ISO_8859_1)))
                    .containsExactly(text.split("\r?\n"));
        }
    }

    @Test
    void damageAnywhereHasTheOutcomeOfTheText() {
        int malformed = 0;
        for (int i = 0; i < 1000; i++) {
            String sound = job(FORMS.get(i % FORMS.size()));
            String job = i % 5 == 0 ? sound : damaged(sound, DAMAGE.get(random.nextInt(DAMAGE.size())));
            String expected = outcome(asText(job));
            assertThat(outcome(whole(job))).as(job).isEqualTo(expected);
            assertThat(outcome(arrive(job).get(0))).as(job).isEqualTo(expected);
            malformed += expected.startsWith("malformed_json") ? 1 : 0;
        }
        assertThat(malformed).isBetween(200, 700);
    }
}
