package dev.gridflux.internal.pipeline.input;

import dev.gridflux.internal.flow.Budget;
import dev.gridflux.internal.flow.Reservation;
import dev.gridflux.internal.flow.StreamResources;
import dev.gridflux.internal.pipeline.PipelineObserver;
import dev.gridflux.internal.pipeline.job.Batch;
import dev.gridflux.internal.pipeline.job.FramedJob;
import dev.gridflux.internal.pipeline.job.PendingJobs;
import dev.gridflux.internal.protocol.Framer;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reserves the memory of a stream's lines. Used by one thread at a time.
 *
 * <p>A long line starts with a lease on its likely size, so that a quick client gets it in at one go however many slow
 * ones there are. What the line has not used after a moment goes back, and from then on it is reserved as it arrives.
 */
final class LineAdmission {
    static final long LEASE_NANOS = 100_000_000;

    private static final int MAX_JOBS = 320;
    private static final long FIRST_LEASE_BYTES = 2 << 20;

    private final StreamResources resources;
    private final Framer framer;
    private final LongSupplier clock;
    private final Runnable onGranted;
    private final PipelineObserver observer;
    private final Reservation small;
    private final Reservation large;

    private long leaseBytes;
    private OptionalLong leaseStartNanos = OptionalLong.empty();
    private OptionalLong queuedSinceNanos = OptionalLong.empty();

    LineAdmission(
            StreamResources resources,
            Framer framer,
            LongSupplier clock,
            PipelineObserver observer,
            Runnable onGranted) {
        this.resources = resources;
        this.framer = framer;
        this.clock = clock;
        this.observer = observer;
        this.onGranted = onGranted;
        small = resources.smallLines.newReservation();
        large = resources.largeLines.newReservation();
    }

    /** Batches shrink steeply as memory runs out, so that a client which then stalls holds little of it. */
    int mostJobs() {
        double free = Math.min(resources.smallLines.freeFraction(), resources.smallWork.freeFraction());
        return (int) Math.max(1, MAX_JOBS * free * free * free * free);
    }

    boolean isWaiting() {
        return small.isWaiting() || large.isWaiting();
    }

    /** The batch of these jobs; or null if they must wait, in which case ask again once the wait is over. */
    @Nullable
    Batch<FramedJob> admit(InputEvent.Jobs jobs, PendingJobs pending) {
        endLease();
        if (!jobs.large()) {
            // A long line before them was blank, or was not kept.
            large.resize(0);
        }
        Reservation lines = jobs.large() ? large : small;
        if (!reserve(lines, jobs.lineBytes())) {
            return null;
        }
        long since = queuedSinceNanos.orElseGet(clock);
        queuedSinceNanos = OptionalLong.empty();
        return pending.admit(jobs.jobs(), lines.split(jobs.lineBytes()), since);
    }

    /** Reserves the line that has begun, if it is long. Returns false if that must wait. */
    boolean admitPartialLine() {
        long heldBytes = framer.heldBytes();
        if (heldBytes <= Budget.SMALL_LINE_BYTES) {
            endLease();
            large.resize(0);
            return true;
        }
        if (large.bytes() == 0) {
            long unknown = Math.min(FIRST_LEASE_BYTES, large.share().capacityBytes() / 16);
            leaseBytes = framer.likelyLineBytes() > 0 ? framer.likelyLineBytes() : unknown;
        }
        if (!reserve(large, Math.max(heldBytes, leaseBytes))) {
            return false;
        }
        queuedSinceNanos = OptionalLong.empty();
        if (leaseBytes > 0 && leaseStartNanos.isEmpty()) {
            leaseStartNanos = OptionalLong.of(clock.getAsLong());
            framer.preallocate();
        }
        return true;
    }

    /** Ends a lease that is due. Call it often. */
    void checkLease() {
        if (!isWaiting() && nanosSince(leaseStartNanos) >= LEASE_NANOS) {
            endLease();
            framer.trim();
            large.resize(Math.min(large.bytes(), framer.heldBytes()));
        }
    }

    /**
     * Ends a wait for room that others hold, if it has lasted this long. Call it often.
     *
     * @param waiting the jobs that wait, which are then admitted only to be refused; null for a line that has not ended
     */
    void limitWait(Duration most, InputEvent.@Nullable Jobs waiting) {
        Reservation lines = small.isWaiting() ? small : large;
        if (queuedSinceNanos.isEmpty() && lines.share().isQueued()) {
            queuedSinceNanos = OptionalLong.of(clock.getAsLong());
        }
        if (nanosSince(queuedSinceNanos) >= most.toNanos() && lines.withdraw()) {
            if (waiting != null) {
                lines.resize(waiting.lineBytes());
            } else {
                framer.skipLine();
            }
        }
    }

    /** Releases whatever no batch has taken over. */
    void close() {
        for (Reservation lines : List.of(small, large)) {
            // If it has just been granted, the callback is yet to come, and this is called again then.
            if (lines.withdraw() || !lines.isWaiting()) {
                lines.resize(0);
            }
        }
    }

    private boolean reserve(Reservation lines, long bytes) {
        boolean reserved = lines.reserve(bytes, onGranted);
        if (!reserved) {
            observer.paused();
        }
        return reserved;
    }

    private void endLease() {
        leaseBytes = 0;
        leaseStartNanos = OptionalLong.empty();
    }

    private long nanosSince(OptionalLong start) {
        return start.isPresent() ? clock.getAsLong() - start.getAsLong() : -1;
    }
}
