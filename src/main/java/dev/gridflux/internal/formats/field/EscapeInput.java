package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.notation.Move;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was read: its cells, the special moves as given, and the ends that are marked in it.
 *
 * @param costs what entering each cell costs, unsigned and by the grid's numbers; null if the job gives none
 * @param walls the characters that counted as blocked; none for bits
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EscapeInput(
        BitGrid grid,
        List<Move> specialMoves,
        @Nullable Span start,
        @Nullable Span goal,
        boolean diagonal,
        byte @Nullable [] costs,
        String walls) {
    EscapeInput(BitGrid grid, List<Move> specialMoves, String walls) {
        this(grid, specialMoves, null, null, false, null, walls);
    }

    EscapeInput withMoves(List<Move> moves) {
        return new EscapeInput(grid, moves, start, goal, diagonal, costs, walls);
    }

    EscapeInput withDiagonal() {
        return new EscapeInput(grid, specialMoves, start, goal, true, costs, walls);
    }

    public EscapeInput withEnds(@Nullable Span startCell, @Nullable Span goalCell) {
        return new EscapeInput(grid, specialMoves, startCell, goalCell, diagonal, costs, walls);
    }

    /** With these cells blocked. */
    public EscapeInput without(int[] cells) {
        return new EscapeInput(grid.without(cells), specialMoves, start, goal, diagonal, costs, walls);
    }

    /** Whether its routes have a cost besides their length. */
    public boolean isWeighted() {
        return diagonal || costs != null;
    }

    public int costOf(int cell) {
        return costs == null ? 1 : Byte.toUnsignedInt(costs[cell]);
    }

    /** The steps, then each jump once. */
    public List<Move> usableMoves() {
        List<Move> moves = new ArrayList<>(Move.STEPS);
        for (Move move : specialMoves) {
            if (move.isJumpWithin(grid.rows(), grid.columns()) && !moves.contains(move)) {
                moves.add(move);
            }
        }
        return moves;
    }

    public boolean hasJumps() {
        return usableMoves().size() > Move.STEPS.size();
    }
}
