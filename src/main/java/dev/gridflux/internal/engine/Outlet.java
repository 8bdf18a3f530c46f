package dev.gridflux.internal.engine;

import dev.gridflux.internal.wire.ControlLines;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import reactor.core.publisher.Operators;

/**
 * A stream's way out: results, and the control lines between them, one {@link Piece} at a time. It belongs to the
 * stream's loop.
 *
 * <p>Events in: {@link #request}, {@link #confirm}, {@link #written}, {@link #greet} and {@link #tick}. Events out:
 * {@link OutletEvents}.
 */
final class Outlet {
    interface OutletEvents {
        /** The batch whose results may leave now, if any. */
        @Nullable
        Batch nextAnswered();

        /** Asks for the next piece of a long result, which is to come through {@link #written}. */
        void wantsMoreOf(Results results);

        /** The client has all of the batch's results. */
        void delivered(Batch batch);

        /** Whether no further batch will be answered. */
        boolean isDrained();

        /** Null if the stream ends without one. */
        byte @Nullable [] endLine();
    }

    private final OutletEvents events;
    private final Consumer<Piece> onConfirm;
    private @Nullable Subscriber<? super Piece> subscriber;

    /** Set by the subscriber's own thread. A failure after that would be logged as a bug. */
    private volatile boolean cancelled;

    private volatile @Nullable Piece unconfirmed;
    private long confirmedBytes;
    private long demand;
    private byte @Nullable [] controlLine;
    private long heartbeatNanos;
    private long lastHeartbeatNanos;
    private boolean isEnding;

    /** The batch whose results are leaving. */
    private @Nullable Batch sending;

    /** Whether a worker has its results, to write the next piece. */
    private boolean writing;

    /** {@code onConfirm} is called on any thread, and must have {@link #confirm} run on the loop. */
    Outlet(OutletEvents events, Consumer<Piece> onConfirm) {
        this.events = events;
        this.onConfirm = onConfirm;
    }

    void open(Subscriber<? super Piece> client) {
        subscriber = client;
    }

    void request(long pieces) {
        demand = Operators.addCap(demand, pieces);
    }

    /** Any thread may call it. */
    void cancel() {
        cancelled = true;
    }

    void confirm(Piece piece) {
        if (piece.equals(unconfirmed)) {
            confirmedBytes += piece.bytes().length;
            unconfirmed = null;
        }
    }

    void written(Results results, byte[] piece) {
        writing = false;
        results.piece = piece;
    }

    void greet(byte[] helloLine, @Nullable Duration heartbeat, long nowNanos) {
        controlLine = helloLine;
        heartbeatNanos = heartbeat == null ? 0 : heartbeat.toNanos();
        lastHeartbeatNanos = nowNanos;
    }

    void tick(long nowNanos) {
        if (nanosUntilHeartbeat(nowNanos) <= 0) {
            lastHeartbeatNanos = nowNanos - (nowNanos - lastHeartbeatNanos) % heartbeatNanos;
            controlLine = controlLine == null ? ControlLines.heartbeatLine() : controlLine;
        }
    }

    long nanosUntilHeartbeat(long nowNanos) {
        return heartbeatNanos == 0 || isEnding ? Long.MAX_VALUE : heartbeatNanos - (nowNanos - lastHeartbeatNanos);
    }

    /** Any thread may ask. */
    boolean waitsForClient() {
        return unconfirmed != null;
    }

    long confirmedBytes() {
        return confirmedBytes;
    }

    /** Whether the client has everything. */
    boolean isComplete() {
        return isEnding && controlLine == null && unconfirmed == null;
    }

    /** Sends what there is demand for. */
    void advance() {
        while (unconfirmed == null && subscriber != null && !cancelled) {
            if (sending != null && !writing && sending.results().piece == null) {
                events.delivered(sending);
                sending = null;
            }
            if (!isEnding && controlLine == null && events.isDrained()) {
                isEnding = true;
                controlLine = events.endLine();
            }
            byte[] bytes = demand > 0 && !writing ? nextBytes() : null;
            if (bytes == null) {
                return;
            }
            Piece piece = new Piece(bytes, onConfirm);
            demand--;
            unconfirmed = piece;
            subscriber.onNext(piece);
        }
    }

    void close(@Nullable Throwable failure) {
        Subscriber<? super Piece> told = cancelled ? null : subscriber;
        subscriber = null;
        sending = null;
        if (told != null && failure != null) {
            told.onError(failure);
        } else if (told != null) {
            told.onComplete();
        }
    }

    /** A control line goes between batches, and so never into a line. */
    private byte @Nullable [] nextBytes() {
        byte[] line = controlLine;
        if (sending == null && line != null) {
            controlLine = null;
            return line;
        }
        sending = sending != null ? sending : events.nextAnswered();
        if (sending == null) {
            return null;
        }
        Results results = sending.results();
        byte[] bytes = results.piece;
        results.piece = null;
        if (!results.isWritten()) {
            // The next piece of a long result is written while the socket takes this one.
            writing = true;
            events.wantsMoreOf(results);
        }
        return bytes;
    }
}
