package dev.gridflux.internal.server.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.internal.engine.Piece;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

class ResultSpoolTest {
    private static final int POLLED_BYTES = 64 * 1024;

    @AutoClose("shutdown")
    private final ExecutorService serial = Executors.newSingleThreadExecutor();

    @Test
    void aFullBacklogCountsAsReadingAndItsLastWriteIsAwaited(@TempDir Path folder) {
        AtomicLong read = new AtomicLong();
        AtomicBoolean complete = new AtomicBoolean();
        Sinks.Many<Piece> pieces = Sinks.many().unicast().onBackpressureBuffer();
        try (SpillSpace space = new SpillSpace(folder, 4 * POLLED_BYTES);
                SpillQueue backlog = space.newQueue()) {
            ResultSpool spool = new ResultSpool(backlog, serial, read::addAndGet);

            StepVerifier.create(
                            spool.relay(pieces.asFlux())
                                    .doOnComplete(() -> complete.set(true))
                                    .map(bytes -> bytes.length),
                            0)
                    .then(() -> {
                        pieces.tryEmitNext(Piece.of(new byte[POLLED_BYTES]));
                        spool.readAhead();
                        await().until(() -> backlog.size() > 0);
                        // The spool hears of the first write before a second has ended.
                        backlog.append(new byte[0]).join();
                        awaitSerial();
                        awaitSerial();
                        pieces.tryEmitNext(Piece.of(new byte[10]));
                        pieces.tryEmitComplete();
                        await().until(() -> spool.refusal() != null);
                    })
                    .thenRequest(2)
                    .expectNext(POLLED_BYTES, 10)
                    .then(this::awaitSerial)
                    .then(() -> assertThat(read).hasValue(POLLED_BYTES))
                    .then(() -> assertThat(complete).isFalse())
                    .thenRequest(1)
                    .verifyComplete();
        }
    }

    private void awaitSerial() {
        CompletableFuture.runAsync(() -> {}, serial).join();
    }
}
