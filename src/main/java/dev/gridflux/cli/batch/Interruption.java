package dev.gridflux.cli.batch;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Schedulers;

/**
 * While this is open, Ctrl-C, SIGTERM or an error that no thread catches runs an action. After a signal the process lives
 * on until this is closed.
 */
final class Interruption implements AutoCloseable {
    /** Output to a pipe that nobody reads would never finish. */
    private static final int PATIENCE_SECONDS = 3;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;
    private final Thread.@Nullable UncaughtExceptionHandler earlierHandler =
            Thread.getDefaultUncaughtExceptionHandler();
    private volatile @Nullable String cause;

    Interruption(Runnable action) {
        hook = new Thread(
                () -> {
                    cause = "interrupted";
                    action.run();
                    awaitClose();
                },
                "gridflux-interruption");
        Runtime.getRuntime().addShutdownHook(hook);
        Thread.UncaughtExceptionHandler handler = (thread, thrown) -> {
            cause = describe(thrown);
            action.run();
        };
        Thread.setDefaultUncaughtExceptionHandler(handler);
        Schedulers.onHandleError(hook.getName(), handler::uncaughtException);
    }

    static String describe(Throwable thrown) {
        return thrown instanceof OutOfMemoryError ? "out of memory (give Java more with -Xmx)" : thrown.toString();
    }

    /** What has happened, if anything. */
    @Nullable
    String cause() {
        return cause;
    }

    @Override
    public void close() {
        closed.countDown();
        Thread.setDefaultUncaughtExceptionHandler(earlierHandler);
        Schedulers.resetOnHandleError(hook.getName());
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and ends now.
        }
    }

    private void awaitClose() {
        try {
            closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
