package dev.gridflux.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.buffer.UnpooledByteBufAllocator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.blockhound.BlockHound;
import reactor.blockhound.BlockingOperationError;

/** Fails the test that blocked an event loop or leaked a buffer. */
public final class Hygiene implements BeforeEachCallback, AfterEachCallback {
    /** Netty's codecs allocate a few bytes of constants, such as CRLF, when they are first used. */
    private static final long CONSTANT_BUFFER_BYTES = 16;

    private static final Queue<Throwable> BLOCKING_CALLS = new ConcurrentLinkedQueue<>();

    static {
        BlockHound.builder()
                .loadIntegrations()
                // These two hold the lock of a queue for a moment, and wait for no task.
                .allowBlockingCallsInside("java.util.concurrent.ScheduledThreadPoolExecutor", "schedule")
                .allowBlockingCallsInside("java.util.concurrent.ScheduledThreadPoolExecutor", "shutdownNow")
                .allowBlockingCallsInside("java.security.SecureRandom", "nextBytes")
                .blockingMethodCallback(method -> note(new BlockingOperationError(method)))
                .install();
    }

    private long buffersBefore;

    /** A scheduler's thread that waits for its next task holds nothing up. */
    private static void note(Throwable call) {
        if (Stream.of(call.getStackTrace())
                .noneMatch(frame -> frame.getMethodName().equals("getTask"))) {
            BLOCKING_CALLS.add(call);
        }
    }

    /** Removes and returns the blocking calls seen so far. */
    public static List<Throwable> takeBlockingCalls() {
        List<Throwable> calls = new ArrayList<>(BLOCKING_CALLS);
        BLOCKING_CALLS.clear();
        return calls;
    }

    public static long bufferBytes() {
        var metric = UnpooledByteBufAllocator.DEFAULT.metric();
        return metric.usedDirectMemory() + metric.usedHeapMemory();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        takeBlockingCalls();
        buffersBefore = bufferBytes();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        List<Throwable> calls = takeBlockingCalls();
        if (!calls.isEmpty()) {
            throw new AssertionError("an event loop was blocked", calls.get(0));
        }
        await().pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(bufferBytes() - buffersBefore)
                        .as("bytes in buffers that were not released")
                        .isLessThanOrEqualTo(CONSTANT_BUFFER_BYTES));
    }
}
