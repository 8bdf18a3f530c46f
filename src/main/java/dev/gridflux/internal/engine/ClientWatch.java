package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.Budget;
import java.util.function.BooleanSupplier;

/** Says when a stream's client has kept the server waiting for too long. It belongs to the stream's loop. */
final class ClientWatch {
    /** At the end of a drain, a client that has read nothing for this long is in the others' way. */
    private static final long NOT_READING_NANOS = 1_000_000_000;

    enum Stall {
        NONE,
        NOT_READING,
        IN_A_LINE,
        IDLE
    }

    private final Intake intake;
    private final Outlet outlet;
    private final StreamShare share;
    private final StallWatch reading;
    private final StallWatch sending;
    private final StallWatch idling;
    private long signsOfLife;
    private long readAsideBytes;

    ClientWatch(ClientLimits limits, long nowNanos, Intake intake, Outlet outlet, StreamShare share) {
        this.intake = intake;
        this.outlet = outlet;
        this.share = share;
        reading = new StallWatch(limits, nowNanos);
        sending = new StallWatch(limits, nowNanos);
        idling = new StallWatch(limits, nowNanos);
    }

    void noteSignOfLife() {
        signsOfLife++;
    }

    void noteRead(long bytes) {
        readAsideBytes += bytes;
    }

    Stall sample(long nowNanos, boolean hasOpenJobs) {
        long unread = outlet.waitsForClient() ? share.heldBytes() : 0;
        if (reading.isStalled(
                nowNanos,
                outlet.waitsForClient(),
                outlet.confirmedBytes() + readAsideBytes,
                unread,
                share::isInTheWay)) {
            return Stall.NOT_READING;
        }
        long partial = intake.partialBytes();
        // A short line holds no memory that others could wait for.
        BooleanSupplier othersWait =
                () -> partial > Budget.SMALL_LINE_BYTES && share.lines().isInTheWay();
        if (sending.isStalled(nowNanos, intake.waitsForClient(), intake.receivedBytes(), partial, othersWait)) {
            return Stall.IN_A_LINE;
        }
        return idling.isStalled(
                        nowNanos,
                        !hasOpenJobs && intake.waitsForClient(),
                        intake.receivedBytes() + signsOfLife,
                        1,
                        () -> false)
                ? Stall.IDLE
                : Stall.NONE;
    }

    /** How long after the last sample no other could find a stall, unless an event comes first. */
    long nanosOfRest(boolean hasOpenJobs) {
        boolean isQuiet =
                !hasOpenJobs && intake.waitsForClient() && intake.partialBytes() == 0 && !outlet.waitsForClient();
        return isQuiet ? idling.nanosUntilIdle() : 0;
    }

    boolean hasStoppedReading() {
        return reading.silentNanos() > NOT_READING_NANOS;
    }
}
