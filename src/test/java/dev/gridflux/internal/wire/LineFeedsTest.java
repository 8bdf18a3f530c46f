package dev.gridflux.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineFeedsTest {
    @Test
    void findsTheFirstLineFeedWhereverItLies() {
        Random random = new Random(1);
        LineFeeds lineFeeds = new LineFeeds();
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[random.nextInt(1, 20_000)];
            random.nextBytes(bytes);
            for (int i = 0; i < bytes.length; i++) {
                boolean isLineFeed = bytes[i] == '\n' && random.nextInt(40) == 0;
                bytes[i] = isLineFeed ? bytes[i] : round % 2 == 0 ? (byte) 'O' : bytes[i] == '\n' ? 11 : bytes[i];
            }
            int from = random.nextInt(bytes.length);
            int to = random.nextInt(from, bytes.length + 1);

            assertThat(lineFeeds.find(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == '\n')
                            .findFirst()
                            .orElse(-1));
        }
    }
}
