package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.notation.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was read: its cells, the special moves as given, and the ends that are marked in it.
 *
 * @param terrain null if the job gives no costs
 * @param walls the characters that counted as blocked; none for bits
 */
public record EscapeInput(
        BitGrid grid,
        List<Move> specialMoves,
        @Nullable Span start,
        List<Span> goals,
        boolean diagonal,
        @Nullable Terrain terrain,
        String walls) {
    static final int BYTES_PER_GOAL = 32;

    EscapeInput(BitGrid grid, List<Move> specialMoves, String walls) {
        this(grid, specialMoves, null, List.of(), false, null, walls);
    }

    EscapeInput withMoves(List<Move> moves) {
        return new EscapeInput(grid, moves, start, goals, diagonal, terrain, walls);
    }

    EscapeInput withDiagonal() {
        return new EscapeInput(grid, specialMoves, start, goals, true, terrain, walls);
    }

    public EscapeInput withEnds(@Nullable Span startCell, List<Span> goalCells) {
        return new EscapeInput(grid, specialMoves, startCell, goalCells, diagonal, terrain, walls);
    }

    /** A copy with these changes, which is just as if it had been read so. */
    public EscapeInput with(Changes changes) {
        if (changes.size() == 0) {
            return this;
        }
        BitGrid cells = new BitGrid(grid.rows(), grid.columns());
        System.arraycopy(grid.words(), 0, cells.words(), 0, grid.wordCount());
        IntStream.range(0, changes.size()).forEach(i -> Bits.put(cells.words(), changes.cell(i), changes.cost(i) > 0));
        boolean hasCosts = terrain != null || IntStream.range(0, changes.size()).anyMatch(i -> changes.cost(i) > 1);
        Terrain costs = !hasCosts ? null : (terrain != null ? terrain : Terrain.level(grid)).with(changes);
        return new EscapeInput(cells, specialMoves, start, goals, diagonal, costs, walls);
    }

    /** Whether its routes have a cost besides their length. */
    public boolean isWeighted() {
        return diagonal || terrain != null;
    }

    public int costOf(int cell) {
        return terrain == null ? 1 : terrain.costOf(cell);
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

    /** What its cells take. */
    public long bytes() {
        return grid.bytes() + (long) BYTES_PER_GOAL * goals.size() + (terrain == null ? 0 : terrain.bytes());
    }
}
