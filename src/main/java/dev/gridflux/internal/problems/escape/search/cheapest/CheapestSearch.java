package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Best-first search (A*) for the cheapest routes from a start to some goals. A subclass says which cells follow a cell.
 * Used by one thread at a time, for any number of queries; each touches only the memory that it comes near.
 */
public abstract sealed class CheapestSearch permits TerrainSearch, JumpPointSearch {
    private static final int WORK_BETWEEN_CHECKS = 16_384;

    final BitGrid grid;

    /** The steps, then any diagonal ones, then the jumps. */
    final List<Move> moves;

    final int stepCount;
    final Frontier frontier;
    private final boolean estimates;
    private final long savingOfDiagonal;
    private final long[] goals;

    // The box around the goals.
    private int top;
    private int bottom;
    private int left;
    private int right;

    private boolean wantsEach;
    private int unreachedGoals;
    private int cheapestGoal;
    private long dearestCost;

    /** No route that is still wanted costs this much. */
    private long bound;

    /** Cells looked at since the deadline was last asked. */
    int work;

    CheapestSearch(EscapeInput field) {
        grid = field.grid();
        stepCount = Move.STEPS.size() + (field.diagonal() ? Move.DIAGONALS.size() : 0);
        moves = new ArrayList<>(field.usableMoves());
        moves.addAll(Move.STEPS.size(), field.diagonal() ? Move.DIAGONALS : List.of());
        estimates = moves.size() == stepCount;
        savingOfDiagonal = field.diagonal() ? 2 * Cost.STRAIGHT - Cost.DIAGONAL : 0;
        frontier = new Frontier(grid);
        goals = new long[grid.wordCount()];
    }

    /** The fastest search that takes this field. */
    public static CheapestSearch of(EscapeInput field, CostBounds bounds) {
        return field.diagonal() && field.costs() == null && !field.hasJumps()
                ? new JumpPointSearch(field)
                : new TerrainSearch(field, bounds);
    }

    /** The most that one search takes, with its route. */
    public static long bytes(int rows, int columns, boolean hasCosts) {
        long cells = Byte.SIZE * BitGrid.bytesFor(rows, columns);
        return Frontier.FIXED_BYTES + cells * (Frontier.BYTES_PER_CELL + (hasCosts ? 2 : 7));
    }

    /** The route to the cheapest of the goals, or null if none has one. */
    public final @Nullable Walk toCheapest(Span start, List<Span> goalCells, int[] avoided, Deadline deadline) {
        search(start, goalCells, false, avoided, deadline);
        return cheapestGoal < 0 ? null : walkTo(cheapestGoal);
    }

    /** Gives the route to any of these cells, or null if it has none, until the next search. */
    public final Function<Span, @Nullable Walk> toEach(Span start, List<Span> goalCells, Deadline deadline) {
        search(start, goalCells, true, new int[0], deadline);
        return goal -> frontier.cost(goal.from()) == Frontier.UNREACHED ? null : walkTo(goal.from());
    }

    abstract boolean isFree(int cell);

    /** Changes a cell that the field has free, for one query. */
    abstract void setFree(int cell, boolean free);

    /** Is told of each goal before a search, and again after it. */
    abstract void setGoal(int cell, boolean isGoal);

    abstract void setStart(int cell);

    /** Has the cells that follow this one {@linkplain #reach reached}. */
    abstract void expand(int cell, int row, int column, long cost);

    abstract Walk walkTo(int cell);

    /** No route from here to a goal costs less. */
    long estimate(int cell, int row, int column) {
        int down = Math.max(0, Math.max(top - row, row - bottom));
        int across = Math.max(0, Math.max(left - column, column - right));
        return estimates ? (down + across) * Cost.STRAIGHT - Math.min(down, across) * savingOfDiagonal : 0;
    }

    final boolean isGoal(int cell) {
        return (goals[cell >> 6] & (1L << cell)) != 0;
    }

    /** Returns whether this is the cheapest way to the cell so far, and worth going on with. */
    final boolean reach(int cell, int row, int column, long cost) {
        long known = frontier.cost(cell);
        if (cost >= known) {
            return false;
        }
        long total = cost + estimate(cell, row, column);
        if (total >= bound) {
            return false;
        }
        frontier.offer(cell, cost, total);
        if (isGoal(cell)) {
            unreachedGoals -= known == Frontier.UNREACHED ? 1 : 0;
            dearestCost = Math.max(dearestCost, cost);
            cheapestGoal = cell;
            bound = !wantsEach ? cost : unreachedGoals == 0 ? dearestCost : bound;
        }
        return true;
    }

    private void search(Span start, List<Span> goalCells, boolean each, int[] avoided, Deadline deadline) {
        frontier.clear();
        wantsEach = each;
        cheapestGoal = -1;
        unreachedGoals = 0;
        dearestCost = 0;
        top = Integer.MAX_VALUE;
        left = Integer.MAX_VALUE;
        bottom = 0;
        right = 0;
        for (int cell : avoided) {
            setFree(cell, false);
        }
        goalCells.forEach(span -> span.forEach(this::addGoal));
        bound = Frontier.UNREACHED;
        if (unreachedGoals > 0) {
            start.forEach(this::addStart);
            expandAll(deadline);
        }
        goalCells.forEach(span -> span.forEach(this::removeGoal));
        for (int cell : avoided) {
            setFree(cell, grid.isFree(cell));
        }
    }

    private void expandAll(Deadline deadline) {
        for (int cell; (cell = frontier.poll(bound)) >= 0; ) {
            int row = grid.rowOf(cell);
            int column = cell - row * grid.stride();
            long cost = frontier.cost(cell);
            long total = cost + estimate(cell, row, column);
            if (!frontier.isDue(total)) {
                frontier.offer(cell, cost, total);
            } else if (total < bound) {
                expand(cell, row, column, cost);
            }
            if (++work >= WORK_BETWEEN_CHECKS) {
                work = 0;
                deadline.check();
            }
        }
    }

    private void addStart(int cell) {
        if (isFree(cell) && reach(cell, grid.rowOf(cell), grid.columnOf(cell), 0)) {
            setStart(cell);
        }
    }

    private void addGoal(int cell) {
        if (isFree(cell) && !isGoal(cell)) {
            Bits.set(goals, cell);
            setGoal(cell, true);
            unreachedGoals++;
            top = Math.min(top, grid.rowOf(cell));
            bottom = Math.max(bottom, grid.rowOf(cell));
            left = Math.min(left, grid.columnOf(cell));
            right = Math.max(right, grid.columnOf(cell));
        }
    }

    private void removeGoal(int cell) {
        if (isGoal(cell)) {
            Bits.clear(goals, cell);
            setGoal(cell, false);
        }
    }
}
