package dev.gridflux.internal.client.remote;

import dev.gridflux.internal.client.Dispatcher;
import dev.gridflux.internal.client.PendingJob;
import org.jspecify.annotations.Nullable;

/**
 * What failing over needs to know of a job.
 *
 * <p>A lost connection makes all its jobs suspects, though at most one is to blame. So each loss sends a job with
 * fewer others, and only what happens while it is alone counts against it.
 */
abstract class TrackedJob implements Dispatcher.Ticket {
    /** By the number of connections lost under a job, how many jobs its next connection may hold with it. */
    private static final int[] MAX_JOBS_BY_LOSSES = {Integer.MAX_VALUE, 256, 16, 1};

    /** Four cut connections reach this, or two servers that stayed down. */
    private static final int MAX_FAILURES_ALONE = 4;

    private static final int FAILURES_FOR_SERVER_DOWN = 2;

    final PendingJob pending;
    private int losses;
    private int failuresAlone;

    long sequence;
    long submittedNanos;
    int sends;
    boolean hasJustMissed;
    int refusals;
    long firstRefusedNanos;

    /** Where it was sent, and on which line; null while it is queued. */
    @Nullable
    Connection connection;

    long lineOnConnection;

    TrackedJob(PendingJob pending) {
        this.pending = pending;
    }

    final boolean isDone() {
        return pending.hasEnded();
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
