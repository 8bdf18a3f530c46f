package dev.gridflux.internal.server.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;

class SpillQueueTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"., 4000000, true", "., 1000000, false", "missing, 4000000, false"})
    void aBodyComesBackWholeOrIsRefused(String subfolder, long maxBytes, boolean fits) {
        byte[] body = new byte[700_000];
        new Random(1).nextBytes(body);
        Flux<ByteBuffer> chunks = Flux.range(0, 100).map(i -> ByteBuffer.wrap(body, i * 7000, 7000));

        try (SpillSpace space = new SpillSpace(folder.resolve(subfolder), maxBytes)) {
            try (SpillQueue queue = space.newQueue()) {

                if (fits) {
                    assertThat(join(queue.buffer(chunks))).isEqualTo(body);
                } else {
                    assertThatThrownBy(() -> join(queue.buffer(chunks))).isInstanceOf(SpillLimitException.class);
                }
            }
            await().until(() -> space.usedBytes() == 0);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theFileHasNoNameThatACrashCouldLeave() {
        try (SpillSpace space = new SpillSpace(folder, 1 << 20);
                SpillQueue queue = space.newQueue()) {
            queue.append(new byte[100_000]).join();

            assertThat(space.usedBytes()).isPositive();
            assertThat(folder).isEmptyDirectory();
        }
    }

    private static byte[] join(Flux<ByteBuffer> chunks) {
        return chunks.map(Buffers::copy)
                .collect(ByteArrayOutputStream::new, ByteArrayOutputStream::writeBytes)
                .block()
                .toByteArray();
    }
}
