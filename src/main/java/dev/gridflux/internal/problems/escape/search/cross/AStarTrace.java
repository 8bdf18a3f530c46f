package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.List;

/**
 * What a {@link BitsetAStar} leaves behind, as a {@link BfsTrace} does for a breadth-first search. Within a row, three distances in a run are
 * three lags a pace apart, so the lag modulo the period tells which neighbour is nearer to the start.
 */
final class AStarTrace {
    private static final int FIRST_JUMP = Move.STEPS.size();

    private final BitGrid grid;
    private final List<Move> moves;
    private final SkewedBitGrid skewed;
    private final int lead;
    private final long[][] byLag;

    /** By move and layer. The lead needs none: it is what is left when nothing else fits. */
    private final long[][][] landings;

    /** {@code moves} are the steps, then the jumps. */
    AStarTrace(BitGrid grid, List<Move> moves, SkewedBitGrid skewed) {
        this.grid = grid;
        this.moves = moves;
        this.skewed = skewed;
        lead = moves.indexOf(skewed.lead());
        byLag = Bits.planes((int) skewed.period(), skewed.wordsPerLayer());
        landings = new long[moves.size()][][];
        for (int move = 0; move < landings.length; move++) {
            landings[move] = Bits.planes(move < FIRST_JUMP || move == lead ? 0 : skewed.pace(), skewed.wordsPerLayer());
        }
    }

    /** The plane in which to mark the cells of this lag. */
    long[] cellsAt(int lag) {
        return byLag[lag % byLag.length];
    }

    /** The plane in which to mark the cells of a layer that this move reached, or {@code otherwise} if it needs none. */
    long[] landingsOf(int move, int layer, long[] otherwise) {
        return landings[move].length == 0 ? otherwise : landings[move][layer];
    }

    /** The route from the start's row to a cell of this lag. */
    Walk walkTo(int endRow, int endColumn, int endLag, int startRow) {
        byte[] taken = new byte[(endLag + endRow - startRow) / skewed.pace()];
        int row = endRow;
        int column = endColumn;
        int lag = endLag;
        for (int at = taken.length - 1; at >= 0; at--) {
            taken[at] = (byte) moveInto(row, column, lag);
            Move move = moves.get(taken[at]);
            row -= move.south();
            column -= move.east();
            lag -= skewed.lagOf(move);
        }
        return new Walk(row, column, moves, taken);
    }

    private int moveInto(int row, int column, int lag) {
        for (int move = 0; move < FIRST_JUMP; move++) {
            Move step = moves.get(move);
            int before = lag - skewed.lagOf(step);
            if (before >= 0 && holds(cellsAt(before), row - step.south(), column - step.east())) {
                return move;
            }
        }
        for (int move = FIRST_JUMP; move < landings.length; move++) {
            if (move != lead && holds(landings[move][row % skewed.pace()], row, column)) {
                return move;
            }
        }
        return lead;
    }

    private boolean holds(long[] plane, int row, int column) {
        return grid.contains(row, column) && (plane[skewed.wordOf(row, column)] & skewed.bitOf(row)) != 0;
    }
}
