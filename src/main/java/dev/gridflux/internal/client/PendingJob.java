package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.wire.Line;
import org.jspecify.annotations.Nullable;

/** A job from when it is taken until it is cancelled, answered or abandoned. It ends once, on the client's loop. */
public abstract class PendingJob {
    private final long number;
    private final long heldBytes;
    private final @Nullable ClientMetrics metrics;
    private final long takenNanos;
    private @Nullable Line line;

    /** For {@link SentFields}. */
    int misses;

    /** {@code heldBytes} is roughly the memory that it takes until its result is read. */
    protected PendingJob(Line line, long heldBytes, @Nullable ClientMetrics metrics) {
        this.line = line;
        this.heldBytes = heldBytes;
        this.metrics = metrics;
        number = line.number();
        takenNanos = metrics == null ? 0 : metrics.taken(heldBytes);
    }

    protected abstract void answered(Reply reply);

    protected abstract void abandoned(Cut cut);

    /** The {@code line} that its result is to have. */
    public final long number() {
        return number;
    }

    public final long heldBytes() {
        return heldBytes;
    }

    /** Neither blank nor a control line of a stream that has begun. It is let go of when the job ends. */
    public final Line line() {
        return requireNonNull(line);
    }

    public final boolean hasEnded() {
        return line == null;
    }

    public final void answer(Reply reply) {
        if (end(reply.outcome())) {
            answered(reply);
        }
    }

    /** It will get no result. */
    public final void abandon(Cut cut) {
        if (end(null)) {
            abandoned(cut);
        }
    }

    /** Returns false if it had ended. */
    public final boolean endAsCancelled() {
        return end(ErrorCode.CANCELLED.name());
    }

    private boolean end(@Nullable String outcome) {
        boolean wasPending = line != null;
        line = null;
        if (wasPending && metrics != null) {
            metrics.ended(heldBytes, outcome, takenNanos);
        }
        return wasPending;
    }
}
