package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The answer to {@code check}. Only an accepted submission has no reason. */
public record Judgement(Kind kind, @Nullable String reason) implements Answer {
    /** The verdicts. */
    public enum Kind {
        ACCEPTED,
        WRONG,
        MALFORMED
    }

    public static <A extends Answer> Judgement of(Puzzle<A> puzzle, Submission submission, Supplier<A> best) {
        try {
            puzzle.judge(submission, best);
            return new Judgement(Kind.ACCEPTED, null);
        } catch (Rejection rejection) {
            return rejection.judgement();
        }
    }

    public String verdict() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public PieceWriter json() {
        return PieceWriter.whole(out -> {
            out.raw("\"verdict\":").string(verdict());
            if (reason != null) {
                out.raw(",\"reason\":").string(reason);
            }
        });
    }

    @Override
    public PieceWriter text() {
        return PieceWriter.whole(out ->
                out.text(reason == null ? verdict() : verdict() + ": " + reason).newline());
    }

    @Override
    public long maxWrittenBytes() {
        return 6 * heldBytes();
    }

    @Override
    public long heldBytes() {
        return 64 + (reason == null ? 0 : 2L * reason.length());
    }
}
