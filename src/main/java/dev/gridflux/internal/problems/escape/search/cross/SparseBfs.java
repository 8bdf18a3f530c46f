package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import java.util.List;

/**
 * The search cell by cell, for as long as the frontier is a few scattered cells, as in a maze. Words would then hold
 * one cell each, and gathering them would cost more than it saves. Works on the arrays of its {@link BitsetBfs}.
 */
final class SparseBfs {
    /** A frontier of more cells goes back to words. */
    static final int MOST_CELLS = 256;

    private static final int STEPS = Move.STEPS.size();

    private final BitGrid grid;
    private final long[] open;
    private final BfsTrace trace;
    private final Span goal;
    private final int[] offsets;
    private final int[] east;

    /** The cells from which some jump lands neither above nor below the field. */
    private final Span takeOff;

    private int[] frontier;
    private int[] next;
    private int size;
    private int distance;
    private int workLeft;

    SparseBfs(BitGrid grid, List<Move> moves, Span goal, long[] open, BfsTrace trace) {
        this.grid = grid;
        this.open = open;
        this.trace = trace;
        this.goal = goal;
        offsets = grid.offsets(moves);
        east = new int[moves.size()];
        int end = grid.cell(grid.rows(), 0);
        int from = end;
        int to = 0;
        for (int move = 0; move < offsets.length; move++) {
            east[move] = moves.get(move).east();
            if (move >= STEPS) {
                from = Math.min(from, -offsets[move]);
                to = Math.max(to, end - offsets[move]);
            }
        }
        takeOff = new Span(from, to);
        frontier = new int[Math.min(end, MOST_CELLS * moves.size())];
        next = new int[frontier.length];
    }

    void add(int cell) {
        frontier[size++] = cell;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int remove() {
        return frontier[--size];
    }

    /**
     * Moves on from the cells added, which lie at this distance, until a frontier is empty, is too wide, or holds a
     * goal, or about so many cells are done. That frontier is left to be removed, unmarked. Returns its distance.
     */
    int run(int firstDistance, int budget) {
        distance = firstDistance;
        workLeft = budget;
        do {
            if (size == 1) {
                frontier[0] = followStraight(frontier[0]);
            }
            spread();
        } while (size > 0 && size <= MOST_CELLS && workLeft > 0);
        return distance;
    }

    /** Marks the frontier's cells, and puts their open neighbours in their place. */
    private void spread() {
        long[] marks = trace.cellsAt(distance++);
        int[] from = frontier;
        int[] to = next;
        int count = 0;
        workLeft -= size;
        for (int i = size - 1; i >= 0; i--) {
            int cell = from[i];
            Bits.set(marks, cell);
            for (int ways = waysFrom(cell); ways != 0; ways &= ways - 1) {
                int move = Integer.numberOfTrailingZeros(ways);
                int reached = cell + offsets[move];
                Bits.clear(open, reached);
                to[count++] = reached;
                if (move >= STEPS) {
                    Bits.set(trace.landingsOf(move), reached);
                }
                if (goal.contains(reached)) {
                    workLeft = 0;
                }
            }
        }
        frontier = to;
        next = from;
        size = count;
    }

    /** Takes a lone cell down a straight corridor, and returns where that ends. */
    private int followStraight(int first) {
        int move = Integer.numberOfTrailingZeros(waysFrom(first));
        if (move >= STEPS) {
            return first;
        }
        int offset = offsets[move];
        int cell = first;
        while (east[move] != 0 && workLeft > 0 && skipAlongRow(cell, offset)) {
            cell += BfsTrace.RUN * offset;
        }
        while (waysFrom(cell) == 1 << move && !goal.contains(cell + offset) && workLeft-- > 0) {
            Bits.set(trace.cellsAt(distance++), cell);
            cell += offset;
            Bits.clear(open, cell);
        }
        return cell;
    }

    /** Takes a whole run of steps east (1) or west (-1) at once, if there is no other way and no goal along it. */
    private boolean skipAlongRow(int cell, int offset) {
        int left = offset > 0 ? cell : cell - BfsTrace.RUN + 1;
        long run = (1L << BfsTrace.RUN) - 1;
        long aside = Bits.from(open, left - grid.stride()) | Bits.from(open, left + grid.stride());
        if ((Bits.from(open, left + offset) & run) != run
                || (aside & run) != 0
                || Bits.isSet(open, cell - offset)
                || takeOff.overlaps(left, left + BfsTrace.RUN)
                || goal.overlaps(left + offset, left + offset + BfsTrace.RUN)) {
            return false;
        }
        Bits.clearFrom(open, left + offset, run);
        trace.markRun(cell, offset, distance);
        distance += BfsTrace.RUN;
        workLeft--;
        return true;
    }

    /** A bit for each move that leads from this cell to an open one. */
    private int waysFrom(int cell) {
        int steps = Bits.at(open, cell + grid.stride())
                | (Bits.at(open, cell - grid.stride()) << 1)
                | (Bits.at(open, cell + 1) << 2)
                | (Bits.at(open, cell - 1) << 3);
        return takeOff.contains(cell) ? steps | jumpsFrom(cell) : steps;
    }

    private int jumpsFrom(int cell) {
        int column = grid.columnOf(cell);
        int ways = 0;
        for (int move = STEPS; move < offsets.length; move++) {
            if (column + east[move] >= 0 && column + east[move] < grid.columns()) {
                ways |= Bits.at(open, cell + offsets[move]) << move;
            }
        }
        return ways;
    }
}
