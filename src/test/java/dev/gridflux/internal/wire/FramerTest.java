package dev.gridflux.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FramerTest {
    private static List<String> lines(int maxBytes, byte[]... chunks) {
        Framer framer = new Framer(Framing.LINES, maxBytes, new ArrayPool(1 << 20));
        List<String> lines = new ArrayList<>();
        for (int i = 0; i <= chunks.length; i++) {
            if (i < chunks.length) {
                framer.preallocate();
                framer.copy(ByteBuffer.wrap(chunks[i]));
            } else {
                framer.end();
            }
            for (Line line = framer.next(); line != null; line = framer.next()) {
                String text = line.isTooLong()
                        ? "(too long)"
                        : line.isBlank()
                                ? "(blank)"
                                : new String(line.bytes(), line.start(), line.end() - line.start(), UTF_8);
                lines.add(line.number() + " " + text);
            }
            assertThat(framer.heldBytes()).isLessThanOrEqualTo(maxBytes + 1);
        }
        return lines;
    }

    @Test
    void givesTheSameLinesWhereverTwoCutsFall() {
        byte[] bytes = "\uFEFFé漢😀\r\n\n \t\r\n123456789012\r\n1234567890123\n\uFEFF\na\rb\nlast".getBytes(UTF_8);

        for (int first = 0; first <= bytes.length; first++) {
            for (int second = first; second <= bytes.length; second++) {
                assertThat(lines(
                                12,
                                Arrays.copyOf(bytes, first),
                                Arrays.copyOfRange(bytes, first, second),
                                Arrays.copyOfRange(bytes, second, bytes.length)))
                        .containsExactly(
                                "1 é漢😀",
                                "2 (blank)",
                                "3 (blank)",
                                "4 123456789012",
                                "5 (too long)",
                                "6 (blank)",
                                "7 a\rb",
                                "8 last");
            }
        }
    }

    @Test
    void joinsLongLinesFromChunksOfAnySize() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            List<String> sent = Stream.generate(() -> random.ints(1 + random.nextInt(30_000), 'a', 'z')
                            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                            .toString())
                    .limit(3)
                    .toList();
            byte[] bytes = String.join("\r\n", sent).getBytes(UTF_8);
            List<byte[]> chunks = new ArrayList<>();
            for (int at = 0, size; at < bytes.length; at += size) {
                size = Math.min(bytes.length - at, random.nextInt(1 << random.nextInt(16)));
                chunks.add(Arrays.copyOfRange(bytes, at, at + size));
            }

            assertThat(lines(25_000, chunks.toArray(byte[][]::new)))
                    .containsExactlyElementsOf(IntStream.range(0, 3)
                            .mapToObj(i -> (i + 1) + " " + (sent.get(i).length() > 25_000 ? "(too long)" : sent.get(i)))
                            .toList());
        }
    }

    @Test
    void aLinePastTheLimitIsKeptWholeInAFileWhereverACutFalls() throws IOException {
        byte[] bytes = "12345\r\n123456\r\n123456\n1234567890\r\n".getBytes(UTF_8);
        for (int cut = 0; cut <= bytes.length; cut++) {
            Framer framer = new Framer(5).spilling(true);
            List<String> lines = new ArrayList<>();
            for (byte[] chunk : List.of(Arrays.copyOf(bytes, cut), Arrays.copyOfRange(bytes, cut, bytes.length))) {
                framer.feed(chunk);
                for (Line line; (line = framer.next()) != null; ) {
                    try (SpilledLine file = line.spilled()) {
                        lines.add(
                                file == null
                                        ? new String(line.toByteArray(), UTF_8)
                                        : "file " + new String(file.read().readAllBytes(), UTF_8));
                    }
                }
            }
            assertThat(lines).containsExactly("12345", "file 123456", "file 123456", "file 1234567890");
        }
    }
}
