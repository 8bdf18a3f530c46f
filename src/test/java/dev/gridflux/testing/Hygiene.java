package dev.gridflux.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.buffer.UnpooledByteBufAllocator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.blockhound.BlockHound;
import reactor.blockhound.BlockingOperationError;

/** Fails the test that blocked an event loop or leaked a buffer. */
public final class Hygiene implements BeforeEachCallback, AfterEachCallback {
    /** Netty's codecs allocate a few bytes of constants, such as CRLF, when they are first used. */
    private static final long CONSTANT_BUFFER_BYTES = 16;

    private static final Pattern INSIDE_EXECUTOR = Pattern.compile(
            "ThreadPoolExecutor\\.getTask\\(|ReentrantLock\\.lock\\([^)]*\\), \\S*concurrent\\.(Scheduled)?ThreadPoolExecutor");

    private static final Queue<Throwable> BLOCKING_CALLS = new ConcurrentLinkedQueue<>();

    static {
        BlockHound.builder()
                .loadIntegrations()
                .allowBlockingCallsInside("java.security.SecureRandom", "nextBytes")
                .blockingMethodCallback(method -> note(new BlockingOperationError(method)))
                .install();
    }

    private long buffersBefore;

    /** An executor's thread that waits for its next task holds nothing up, and its own locks are held for a moment. */
    private static void note(Throwable call) {
        String frames = Arrays.toString(call.getStackTrace());
        if (!INSIDE_EXECUTOR.matcher(frames).find()) {
            BLOCKING_CALLS.add(call);
        }
    }

    /** Removes and returns the blocking calls seen so far. */
    private static List<Throwable> takeBlockingCalls() {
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
            throw new AssertionError(
                    "an event loop was blocked: " + Arrays.toString(calls.get(0).getStackTrace()));
        }
        await().pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(bufferBytes() - buffersBefore)
                        .as("bytes in buffers that were not released")
                        .isLessThanOrEqualTo(CONSTANT_BUFFER_BYTES));
    }
}
