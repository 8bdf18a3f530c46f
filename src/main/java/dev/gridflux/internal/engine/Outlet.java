package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.End;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import reactor.core.publisher.Operators;

/**
 * A stream's way out: results, and the control lines between them. A transport asks for the next piece when the socket
 * has taken the last, so demand shows when a result's memory is free and whether the client reads. It belongs to the
 * stream's loop, which alone writes the counts.
 */
@SuppressWarnings("NonAtomicVolatileUpdate")
final class Outlet {
    private final JobStream stream;

    @Nullable
    Subscriber<? super byte[]> subscriber;

    /** Set by the subscriber's own thread. A failure after that would be logged as a bug. */
    volatile boolean cancelled;

    volatile long answered;
    volatile long errors;
    volatile @Nullable ErrorCode lastError;
    volatile boolean waitsForClient;
    long takenBytes;

    private long demand;
    private long untakenBytes;
    private byte @Nullable [] controlLine;
    private long heartbeatNanos;
    private long lastHeartbeatNanos;
    private boolean endWritten;

    /** The batch whose results are leaving. */
    private @Nullable Batch sending;

    /** Whether a worker has its results, to write the next piece. */
    private boolean writing;

    Outlet(JobStream stream) {
        this.stream = stream;
    }

    void request(long pieces) {
        demand = Operators.addCap(demand, pieces);
    }

    void greet(@Nullable Duration heartbeat) {
        controlLine = stream.engine.info().toHelloLine();
        heartbeatNanos = heartbeat == null ? 0 : heartbeat.toNanos();
        lastHeartbeatNanos = stream.engine.clock.getAsLong();
        stream.noteChange();
    }

    void tick(long nowNanos) {
        if (heartbeatNanos > 0 && nowNanos - lastHeartbeatNanos >= heartbeatNanos && !endWritten) {
            lastHeartbeatNanos = nowNanos - (nowNanos - lastHeartbeatNanos) % heartbeatNanos;
            controlLine = controlLine == null ? ControlLines.heartbeatLine() : controlLine;
        }
    }

    /** Sends what there is demand for. */
    void advance() {
        while (demand > 0 && subscriber != null && !cancelled) {
            takenBytes += untakenBytes;
            untakenBytes = 0;
            byte[] piece = nextPiece();
            if (piece == null) {
                break;
            }
            demand--;
            untakenBytes = piece.length;
            subscriber.onNext(piece);
        }
        if (waitsForClient != (untakenBytes > 0)) {
            waitsForClient = untakenBytes > 0;
        }
    }

    /** Whether the client has everything. */
    boolean isComplete() {
        return endWritten && demand > 0;
    }

    void close(@Nullable Throwable failure) {
        Subscriber<? super byte[]> told = cancelled ? null : subscriber;
        subscriber = null;
        sending = null;
        if (told != null && failure != null) {
            told.onError(failure);
        } else if (told != null) {
            told.onComplete();
        }
    }

    /** A control line goes between batches, and so never into a line. */
    private byte @Nullable [] nextPiece() {
        if (sending != null) {
            Results results = requireNonNull(sending.results);
            if (writing || results.piece != null) {
                return writing ? null : takePiece(results);
            }
            stream.batches.delivered(sending);
            sending = null;
        }
        byte[] line = controlLine;
        controlLine = null;
        if (line != null) {
            return line;
        }
        sending = stream.batches.nextAnswered();
        if (sending != null) {
            Results results = requireNonNull(sending.results);
            results.runs.forEach(this::count);
            return takePiece(results);
        }
        return !endWritten && stream.intake.isFinished() && stream.batches.isEmpty() ? endLine() : null;
    }

    /** The next piece of a long result is written while the socket takes this one. */
    private byte @Nullable [] takePiece(Results results) {
        byte[] piece = results.piece;
        results.piece = null;
        if (!results.isWritten()) {
            writing = true;
            stream.share.turns().submit(FairPool.Queueing.ERRAND, 0, turn -> {
                byte[] more = results.writeMore();
                stream.engine.observer.spent(PipelineObserver.Step.SERIALIZE, turn.runningNanos());
                stream.post(() -> {
                    writing = false;
                    results.piece = more;
                });
            });
        }
        return piece;
    }

    private void count(Results.Streak run) {
        stream.engine.observer.answered(run.problem, run.error == null ? "ok" : run.error.name(), run.count);
        answered += run.count;
        if (run.error != null) {
            errors += run.count;
            lastError = run.error;
            if (stream.isAbandoned() && run.error.equals(ErrorCode.UNAVAILABLE)) {
                stream.intake.noteCutShort();
            }
        }
    }

    private byte @Nullable [] endLine() {
        endWritten = true;
        Intake.Ending ending = stream.intake.endingToWrite();
        if (ending == null) {
            return null;
        }
        if (!ending.reason().equals(End.DONE)) {
            stream.engine.observer.cutOff(ending.reason());
        }
        return new End(ending.reason(), answered, errors, stream.intake.lastLine, ending.message()).toLine();
    }
}
