package dev.gridflux.internal.client.dispatch;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A job from when it is submitted until it is cancelled, or one of the two abstract methods is called, once. Those
 * must not block.
 *
 * <p>A lost connection makes all its jobs suspects, though at most one is to blame. So each loss sends a job with
 * fewer others, and only what happens while it is alone counts against it.
 */
public abstract class PendingJob {
    /** By the number of connections lost under a job, how many jobs its next connection may hold with it. */
    private static final int[] MAX_JOBS_BY_LOSSES = {Integer.MAX_VALUE, 256, 16, 1};

    /** Four cut connections reach this, or two servers that stayed down. */
    private static final int MAX_FAILURES_ALONE = 4;

    private static final int FAILURES_FOR_SERVER_DOWN = 2;

    private final long number;
    private final long heldBytes;
    private @Nullable JobLine line;
    private int losses;
    private int failuresAlone;

    long sequence;
    long submittedNanos;
    int sends;
    int refusals;
    long firstRefusedNanos;

    /** Where it was sent, and on which line; null while it is queued. */
    @Nullable
    Connection connection;

    long lineOnConnection;

    protected PendingJob(JobLine line) {
        this.line = line;
        number = line.number();
        heldBytes = line.heldBytes();
    }

    protected abstract void answered(Reply reply);

    /** No server can be reached, and the job will get no result. */
    protected abstract void abandoned(Cut cut);

    public final long number() {
        return number;
    }

    public final long heldBytes() {
        return heldBytes;
    }

    final JobLine line() {
        return requireNonNull(line);
    }

    final boolean isDone() {
        return line == null;
    }

    /** Lets go of the job's bytes, which nobody will send again. */
    final void markDone() {
        line = null;
    }

    final int maxJobsOnConnection() {
        return MAX_JOBS_BY_LOSSES[Math.min(losses, MAX_JOBS_BY_LOSSES.length - 1)];
    }

    final boolean mustGoAlone() {
        return maxJobsOnConnection() == 1;
    }

    final void connectionLost() {
        failuresAlone += mustGoAlone() ? 1 : 0;
        losses++;
    }

    /** The server that it was alone on has not come back at once. */
    final void serverStayedDown() {
        failuresAlone += FAILURES_FOR_SERVER_DOWN;
    }

    final boolean takesServersDown() {
        return failuresAlone >= MAX_FAILURES_ALONE;
    }
}
