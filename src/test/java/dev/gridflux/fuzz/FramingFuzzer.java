package dev.gridflux.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** However the chunks fall, the lines are those that splitting the whole text gives. */
public final class FramingFuzzer {
    private static final int LIMIT = 40;

    private FramingFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        List<String> expected = new ArrayList<>(List.of(new String(data, ISO_8859_1).split("\n", -1)));
        if (expected.get(expected.size() - 1).isEmpty()) {
            expected.remove(expected.size() - 1);
        }
        expected.replaceAll(line -> line.endsWith("\r") ? line.substring(0, line.length() - 1) : line);
        expected.replaceAll(line -> line.length() > LIMIT ? null : line.replaceFirst("^\u00EF\u00BB\u00BF", ""));

        Framer framer = new Framer(LIMIT);
        List<String> lines = new ArrayList<>();
        for (int at = 0, size; at < data.length; at += size) {
            size = Math.min(data.length - at, 1 + (data[at] & 63));
            framer.feed(Arrays.copyOfRange(data, at, at + size));
            take(framer, lines);
        }
        framer.end();
        take(framer, lines);
        assertThat(lines).isEqualTo(expected);
    }

    private static void take(Framer framer, List<String> lines) {
        for (Line line = framer.next(); line != null; line = framer.next()) {
            String text = new String(line.bytes(), line.start(), line.end() - line.start(), ISO_8859_1);
            assertThat(line.isBlank()).isEqualTo(!line.isTooLong() && text.matches("[ \t\r]*"));
            assertThat(ControlLines.isEnd(line) && ControlLines.hello(line) != null)
                    .isFalse();
            lines.add(line.isTooLong() ? null : text);
        }
    }
}
