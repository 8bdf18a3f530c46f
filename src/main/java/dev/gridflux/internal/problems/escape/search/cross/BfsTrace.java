package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.Arrays;
import java.util.List;

/**
 * What the search leaves behind so that the route can be walked backwards: a few bits a cell, however long the route.
 *
 * <p>Steps go both ways, so the distances of two neighbours differ by at most one, and the distance modulo 3 tells
 * which neighbour is nearer to the start. A cell with no nearer neighbour was reached by a jump. Jumps are one-way, so
 * each has a plane of bits for the cells that it reached.
 */
final class BfsTrace {
    /** So many cells in a row are marked and walked at once: a multiple of three that fits a word. */
    static final int RUN = 63;

    private static final long EVERY_THIRD = 0x1249249249249249L;
    private static final int FIRST_JUMP = Move.STEPS.size();

    private final BitGrid grid;
    private final List<Move> moves;
    private final long[][] byDistance;
    private final long[][] byJump;

    /** {@code moves} are the steps, then the jumps. */
    BfsTrace(BitGrid grid, List<Move> moves) {
        this.grid = grid;
        this.moves = moves;
        byDistance = Bits.planes(3, grid.wordCount());
        byJump = Bits.planes(moves.size() - FIRST_JUMP, grid.wordCount());
    }

    /** The plane in which to mark the cells that are {@code distance} moves from the start. */
    long[] cellsAt(int distance) {
        return byDistance[distance % 3];
    }

    /** The plane in which to mark the cells that this move, a jump, was the first to reach. */
    long[] landingsOf(int move) {
        return byJump[move - FIRST_JUMP];
    }

    /** Marks a run of cells to the east (1) or west (-1), the first of which lies at this distance. */
    void markRun(int first, int offset, int distance) {
        for (int i = 0; i < 3; i++) {
            Bits.setFrom(cellsAt(distance + i), westEnd(first + i * offset, offset), EVERY_THIRD);
        }
    }

    private boolean holdsRun(int first, int offset, int distance) {
        long found = EVERY_THIRD;
        for (int i = 0; i < 3; i++) {
            found &= Bits.from(cellsAt(distance + i), westEnd(first + i * offset, offset));
        }
        return found == EVERY_THIRD;
    }

    /** Of every third cell of a run. */
    private static int westEnd(int first, int offset) {
        return offset > 0 ? first : first - (RUN - 3);
    }

    /** The route that reaches {@code end} in {@code distance} moves. */
    Walk walkTo(int end, int distance) {
        int[] offsets = grid.offsets(moves);
        byte[] taken = new byte[distance];
        int cell = end;
        for (int left = distance; left > 0; ) {
            for (int stop = Math.max(0, left - RUN / 3); left > stop; ) {
                int move = moveInto(cell, cellsAt(--left));
                taken[left] = (byte) move;
                cell -= offsets[move];
            }
            // A corridor along a row may well go on as it came.
            int offset = offsets[taken[left]];
            while (Math.abs(offset) == 1
                    && taken[left] < FIRST_JUMP
                    && left >= RUN
                    && holdsRun(cell - RUN * offset, offset, left - RUN)) {
                Arrays.fill(taken, left - RUN, left, taken[left]);
                left -= RUN;
                cell -= RUN * offset;
            }
        }
        return new Walk(grid.rowOf(cell), grid.columnOf(cell), moves, taken);
    }

    /** Which way a corridor turns cannot be predicted, so all four steps are tried at once. */
    private int moveInto(int cell, long[] nearer) {
        int steps = Bits.at(nearer, cell - grid.stride())
                | (Bits.at(nearer, cell + grid.stride()) << 1)
                | (Bits.at(nearer, cell - 1) << 2)
                | (Bits.at(nearer, cell + 1) << 3);
        if (steps != 0) {
            return Integer.numberOfTrailingZeros(steps);
        }
        int move = FIRST_JUMP;
        while (!Bits.isSet(landingsOf(move), cell)) {
            move++;
        }
        return move;
    }
}
