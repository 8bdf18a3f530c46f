package dev.gridflux.internal.engine;

import java.util.function.BooleanSupplier;

/**
 * The one rule for a peer that keeps the server waiting. While others wait for what it holds, it must move a tenth of
 * that within the stall timeout. While nobody waits, any byte within the idle timeout will do. Time in which nothing
 * was asked of the peer never counts. It is given a sample now and then, by one thread.
 */
public final class StallWatch {
    private static final int QUOTAS_PER_HELD_BYTES = 10;

    private final ClientLimits limits;
    private long lastNanos;
    private boolean wasWaiting;
    private long lastMovedBytes;
    private long movedBytesAtQuota;
    private long silentNanos;
    private long belowQuotaNanos;

    public StallWatch(ClientLimits limits, long nowNanos) {
        this.limits = limits;
        lastNanos = nowNanos;
    }

    /**
     * Takes a sample.
     *
     * @param waiting whether it is the peer's turn
     * @param movedBytes all that it has moved so far
     */
    public boolean isStalled(
            long nowNanos, boolean waiting, long movedBytes, long heldBytes, BooleanSupplier othersWait) {
        // Samples may be far apart, so the time between two counts only if it was the peer's turn at both.
        long waited = waiting && wasWaiting ? nowNanos - lastNanos : 0;
        wasWaiting = waiting;
        silentNanos = waiting && movedBytes == lastMovedBytes ? silentNanos + waited : 0;
        belowQuotaNanos += waited;
        if ((movedBytes - movedBytesAtQuota) * QUOTAS_PER_HELD_BYTES >= heldBytes) {
            movedBytesAtQuota = movedBytes;
            belowQuotaNanos = 0;
        }
        lastNanos = nowNanos;
        lastMovedBytes = movedBytes;
        return waiting
                && heldBytes > 0
                && (silentNanos > limits.idleTimeout().toNanos()
                        || (belowQuotaNanos > limits.stallTimeout().toNanos() && othersWait.getAsBoolean()));
    }

    /** How long the present wait has lasted without a byte. */
    long silentNanos() {
        return silentNanos;
    }

    /** Counted from the last sample. */
    long nanosUntilIdle() {
        return limits.idleTimeout().toNanos() - silentNanos;
    }
}
