package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.wire.Framer;

/**
 * The memory for a long line while it arrives. It belongs to the stream's loop.
 *
 * <p>If lines were reserved only as they grow, a crowd of slow clients could each hold half a line, and a quick one
 * would wait among them for each chunk. So a line starts with an estimate of its size, and a quick client gets it in at
 * one go. What the line has not used after a tenth of a second goes back, and from then on it is reserved as it grows.
 */
final class ArrivingLine {
    private static final long ESTIMATE_LASTS_NANOS = 100_000_000;

    /** For a stream's first long line. Later ones are expected to be like the last. */
    private static final long FIRST_ESTIMATE_BYTES = 2 << 20;

    private final Engine engine;
    private final Framer framer;
    private final Lane.Reservation memory;
    private boolean hasAsked;
    private boolean isReserved;
    private long estimateBytes;
    private long reservedNanos;

    ArrivingLine(Engine engine, Framer framer, Lane.Reservation memory) {
        this.engine = engine;
        this.framer = framer;
        this.memory = memory;
    }

    /** Whether the framer holds the start of a line that is too long to go uncounted. */
    boolean isLong() {
        return framer.partialBytes() > Budget.SMALL_LINE_BYTES && framer.heldBytes() > 0;
    }

    boolean isReserved() {
        return isReserved;
    }

    /** Covers what the framer holds. Returns false if that must wait for a grant. */
    boolean reserve(boolean isFirst) {
        hasAsked = true;
        long likelyBytes = framer.likelyLineBytes() > 0
                ? framer.likelyLineBytes()
                : Math.min(FIRST_ESTIMATE_BYTES, engine.budgetBytes() / 64);
        long bytes = Math.max(isReserved ? estimateBytes : likelyBytes, framer.heldBytes()) + Batch.JOB_OVERHEAD_BYTES;
        if (!memory.reserve(bytes, engine.limits().maxLineBytes() + 1L + Batch.JOB_OVERHEAD_BYTES, isFirst)) {
            return false;
        }
        if (!isReserved) {
            isReserved = true;
            estimateBytes = likelyBytes;
            reservedNanos = engine.clock.getAsLong();
            framer.preallocate();
        }
        return true;
    }

    /** Call it while the client is what the line waits for. */
    void dropEstimateIfOld(long nowNanos) {
        if (estimateBytes > 0 && nowNanos - reservedNanos >= ESTIMATE_LASTS_NANOS) {
            estimateBytes = 0;
            framer.trim();
            memory.shrinkIfSpare(framer.heldBytes() + Batch.JOB_OVERHEAD_BYTES);
        }
    }

    /** The line has become a job, or was blank, or was not kept. */
    void release() {
        if (hasAsked) {
            memory.resize(0);
        }
        hasAsked = false;
        isReserved = false;
        estimateBytes = 0;
    }
}
