package dev.gridflux.internal.problems;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.spi.Deadline;
import java.time.Duration;

/** Deadlines outside the pipeline, and the error that a missed one becomes. */
public final class Deadlines {
    public static final Deadline NEVER = () -> false;

    private Deadlines() {}

    public static Deadline after(Duration timeout) {
        long end = System.nanoTime() + timeout.toNanos();
        return () -> System.nanoTime() - end >= 0;
    }

    public static boolean isTimeout(Throwable failure) {
        return failure instanceof JobException error && error.code().equals(ErrorCode.TIMEOUT);
    }

    /** Adds the time allowed to a timeout, which the search did not know. Other errors stay as they are. */
    public static JobException explain(JobException error, Duration timeout) {
        return isTimeout(error)
                ? JobException.of(
                        ErrorCode.TIMEOUT, "not solved within " + timeout.toMillis() + " ms; " + error.getMessage())
                : error;
    }
}
