package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.notation.Move;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the text format holds: the field, the special moves as given, and the ends that are marked in the field. */
public record EscapeInput(
        BitGrid grid,
        List<Move> specialMoves,
        @Nullable Span start,
        @Nullable Span goal) {
    EscapeInput(BitGrid grid, List<Move> specialMoves) {
        this(grid, specialMoves, null, null);
    }

    EscapeInput withMoves(List<Move> moves) {
        return new EscapeInput(grid, moves, start, goal);
    }
}
