package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.wire.ResultLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The results of some jobs, written by a worker. If the last is long, only its start is written, and the rest stays
 * compact until the client takes it. It goes back and forth between the loop and the workers, and one has it at a time.
 */
final class Results {
    /** The objects that waiting results keep alive. */
    private static final long OVERHEAD_BYTES = 256;

    /** Consecutive results that are counted alike. */
    static final class Streak {
        final String problem;
        final @Nullable ErrorCode error;
        int count;

        Streak(String problem, @Nullable ErrorCode error) {
            this.problem = problem;
            this.error = error;
        }
    }

    final List<Streak> streaks = new ArrayList<>(1);
    private @Nullable Output out;
    private @Nullable PieceWriter unwritten;
    private long unwrittenHeldBytes;
    private int count;
    private boolean wasFull;

    /** The next piece, once it is written and until it is sent. */
    byte @Nullable [] piece;

    Results(int likelyBytes, int pieceBytes) {
        out = new Output(Math.min(likelyBytes, pieceBytes), pieceBytes);
    }

    int count() {
        return count;
    }

    /** Whether no further result fits. */
    boolean isFull() {
        return out == null ? wasFull : unwritten != null || out.isFull();
    }

    boolean isWritten() {
        return unwritten == null;
    }

    boolean hasError(ErrorCode code) {
        return streaks.stream().anyMatch(streak -> code.equals(streak.error));
    }

    /** Writes as much of a result as fits. If that fails, nothing of it is left. */
    void add(ResultLine result, String problem) {
        Output text = requireNonNull(out);
        int start = text.size();
        try {
            PieceWriter writer = result.writer();
            if (!writer.writeTo(text)) {
                unwritten = writer;
                unwrittenHeldBytes = result.heldBytes();
            }
        } catch (RuntimeException | Error e) {
            text.rollBack(start);
            throw e;
        }
        ErrorCode error =
                result instanceof ResultLine.Failed failed ? failed.error().code() : null;
        Streak last = streaks.isEmpty() ? null : streaks.get(streaks.size() - 1);
        if (last == null || !last.problem.equals(problem) || !Objects.equals(last.error, error)) {
            last = new Streak(problem, error);
            streaks.add(last);
        }
        last.count++;
        count++;
    }

    /** Makes a piece of what is written. */
    void seal() {
        wasFull = isFull();
        piece = requireNonNull(out).take();
        out = unwritten == null ? null : out;
    }

    /** Writes the next piece of the long result. A failure now cannot be put right, since part of its line has left. */
    byte[] writeMore() {
        Output text = requireNonNull(out);
        if (requireNonNull(unwritten).writeTo(text)) {
            unwritten = null;
            out = null;
        }
        return text.take();
    }

    /**
     * A long result holds its unwritten answer, a buffer of two pieces, the piece that the socket has, and the next
     * one.
     */
    long heldBytes() {
        long pieceBytes = requireNonNull(piece).length;
        return OVERHEAD_BYTES + (unwritten == null ? pieceBytes : unwrittenHeldBytes + 4 * pieceBytes);
    }
}
