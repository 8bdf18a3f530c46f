package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Best-first search (A*) for the cheapest routes from some cells, its sources. A subclass says which cells follow a cell.
 *
 * <p>A page has a word for each of 64 cells: the least cost so far, and below it the move that led there. An entry of the
 * frontier is a cell with that move, so one whose cell has since been reached in a better way is known by its move.
 */
public abstract sealed class CostSearch implements Search.ToGoal, Search.Exploration
        permits CellSearch, JumpPointSearch {
    /** So that a cell's number and a move fit an entry. */
    private static final int MOST_CELLS = 1 << 24;

    static final int MOVE_BITS = 5;

    /** The move of a source. */
    static final int NO_MOVE = (1 << MOVE_BITS) - 1;

    static final long UNREACHED = Long.MAX_VALUE >>> MOVE_BITS;

    /** An exploration's target. */
    static final Span NOWHERE = new Span(0, 0);

    final RouteMap map;
    final BitGrid grid;
    final Units units;
    final Pages pages;
    final boolean backward;
    final int stepCount;

    /** For each move of the search: the steps, then any diagonal ones, then the jumps. */
    final int[] south;

    final int[] east;
    final int[] offsets;

    /** Cells a row outside the map have pages too. */
    private final int pagesBefore;

    private final List<Move> routeMoves;
    private final Pages.Directory directory;
    private final long[][] pagesByWord;
    final Frontier frontier;
    final Trail trail;
    private LowerBound bound = LowerBound.NONE;

    /** What is added to a cell's cost to put it in the frontier's order. It is never above the bound. */
    private LowerBound order = LowerBound.NONE;

    private @Nullable CostSearch opposite;
    Span target = NOWHERE;

    /** Where the best route so far reaches the target, or meets the opposite search. */
    int arrival = -1;

    long best = Long.MAX_VALUE;

    /** How far the bound may be too high for a route that beats the best, by the {@link Savings}. */
    private long margin;

    private LongUnaryOperator savings = sum -> 0;
    private boolean ended;

    /** What is left of the current slice. */
    int work;

    /** {@code usualSteps} is about how far one expansion goes. */
    CostSearch(RouteMap map, boolean backward, int usualSteps, Pages pages) {
        requireFits(map.grid());
        this.map = map;
        this.backward = backward;
        this.pages = pages;
        grid = map.grid();
        units = Units.of(map);
        stepCount = Move.STEPS.size() + (map.hasDiagonals() ? Move.DIAGONALS.size() : 0);
        routeMoves = new ArrayList<>(map.straightMoves());
        routeMoves.addAll(Move.STEPS.size(), map.hasDiagonals() ? Move.DIAGONALS : List.of());
        List<Move> moves = backward ? Trail.reversingJumps(routeMoves, stepCount) : routeMoves;
        south = new int[moves.size()];
        east = new int[moves.size()];
        for (int move = 0; move < south.length; move++) {
            south[move] = moves.get(move).south();
            east[move] = moves.get(move).east();
        }
        offsets = grid.offsets(moves);
        pagesBefore = grid.stride() / 64 + 2;
        directory = pages.directory(grid.wordCount() + 2 * pagesBefore);
        pagesByWord = directory.entries;
        frontier = new Frontier(
                map.cheapest() * units.straight(), 3L * usualSteps * map.dearest() * units.straight(), pages);
        trail = new Trail(pages);
    }

    public static void requireFits(BitGrid grid) {
        if (grid.cellCount() > MOST_CELLS) {
            throw Errors.tooLarge("grid", "for this kind of route, a field may have " + MOST_CELLS + " cells");
        }
    }

    /** Makes it a search for the cheapest route between the sources and the target. */
    public final Search.ToGoal between(List<Span> sources, Span newTarget, @Nullable CostLandmarks landmarks) {
        target = newTarget;
        bound = LowerBound.byDistance(map, units, target, backward);
        if (landmarks != null && landmarks.knows(target)) {
            bound = landmarks.improve(bound, sources, target, backward);
            savings = landmarks.savings(sources, target, backward);
        }
        order = bound;
        mustStopAt(List.of(target));
        sources.forEach(this::startAt);
        return this;
    }

    /** Makes it one half of a {@link TwoWaySearch}. */
    final void against(CostSearch other, Span source, Span newTarget, LowerBound newOrder) {
        opposite = other;
        target = newTarget;
        bound = LowerBound.byDistance(map, units, target, backward);
        order = newOrder;
        startAt(source);
    }

    /** Makes it an exploration from the nearest of the hub's cells, which will be asked for the {@code wanted} cells alone. */
    public final Search.Exploration from(List<Span> hub, List<Span> wanted) {
        mustStopAt(wanted);
        hub.forEach(this::startAt);
        return this;
    }

    /** These cells must be {@linkplain #reach reached}, and not passed over. */
    void mustStopAt(List<Span> cells) {}

    /** Has the cells that follow this one {@linkplain #reach reached}, and counts its {@link #work}. */
    abstract void expand(long[] page, int cell, int move, long cost);

    /** The page for the 64 cells from this one on, with none reached. */
    abstract long[] newPage(int firstCell);

    /** What the search paid for this move into a cell. */
    abstract long paidFor(int move, int cell);

    final void startAt(Span sources) {
        for (int cell = sources.from(); cell < sources.to(); cell++) {
            if (map.isFree(cell)) {
                reach(cell, grid.rowOf(cell), grid.columnOf(cell), 0, NO_MOVE);
            }
        }
    }

    @Override
    public final boolean advance(int slice) {
        for (work = slice; work > 0; work--) {
            int entry = frontier.poll(best + margin);
            if (entry < 0) {
                ended = true;
                return false;
            }
            int cell = entry >> MOVE_BITS;
            long[] page = pagesByWord[pagesBefore + (cell >> 6)];
            long state = page[cell & 63];
            long cost = state >> MOVE_BITS;
            boolean isCurrent = ((entry ^ state) & NO_MOVE) == 0;
            // Any meeting will do to end a search, which then looks for the best.
            if (opposite != null && work % 16 == 0) {
                meet(cell, opposite);
            }
            if (isCurrent
                    && (arrival < 0
                            || cost + bound.from(cell, grid.rowOf(cell), grid.columnOf(cell)) < best + margin)) {
                expand(page, cell, entry & NO_MOVE, cost);
            }
        }
        return true;
    }

    /** Takes the route through a cell, if both searches have reached it and none so far is cheaper. */
    final void meet(int cell, CostSearch other) {
        long rest = other.costOf(cell);
        if (rest != UNREACHED && costOf(cell) + rest < best) {
            best = costOf(cell) + rest;
            arrival = cell;
        }
    }

    /** Takes a way to a free cell, if that is the cheapest so far. */
    final void reach(int cell, int row, int column, long cost, int move) {
        long[] page = page(cell);
        if (cost < page[cell & 63] >> MOVE_BITS) {
            page[cell & 63] = cost << MOVE_BITS | move;
            enqueue(cell, row, column, cost, move);
        }
    }

    /** For a cell whose word has just been written. */
    final void enqueue(int cell, int row, int column, long cost, int move) {
        if (!target.contains(cell)) {
            frontier.add(cell << MOVE_BITS | move, cost + order.from(cell, row, column));
        } else if (cost < best) {
            best = cost;
            margin = arrival < 0 ? savings.applyAsLong(cost) : margin;
            arrival = cell;
        }
    }

    final long[] page(int cell) {
        long[] page = pagesByWord[pagesBefore + (cell >> 6)];
        return page != null ? page : directory.put(pagesBefore + (cell >> 6), newPage(cell & -64));
    }

    /** The least so far, or {@link #UNREACHED}. */
    final long costOf(int cell) {
        long[] page = pagesByWord[pagesBefore + (cell >> 6)];
        return page == null ? UNREACHED : page[cell & 63] >> MOVE_BITS;
    }

    @Override
    public final boolean hasSettled(int cell) {
        return costOf(cell) < (ended ? Math.min(UNREACHED, best) : frontier.least());
    }

    @Override
    public final void forEachSettled(IntConsumer visitor) {
        for (int index : directory.indexes()) {
            for (int cell = (index - pagesBefore) << 6, end = cell + 64; cell < end; cell++) {
                if (hasSettled(cell)) {
                    visitor.accept(cell);
                }
            }
        }
    }

    @Override
    public final @Nullable Walk route() {
        return arrival < 0 ? null : routeOf(arrival);
    }

    @Override
    public final Walk routeOf(int end) {
        int source = trace(end, trail);
        return walkFrom(backward ? end : source);
    }

    final Walk walkFrom(int cell) {
        return trail.toWalk(grid.rowOf(cell), grid.columnOf(cell), routeMoves, stepCount);
    }

    /**
     * Adds the moves between a reached cell and its source, in the order of the route, and returns the source. A move holds on
     * the way back until a cell has a word of its own that is as cheap.
     */
    final int trace(int end, Trail route) {
        int cell = end;
        long cost = costOf(cell);
        for (int move = NO_MOVE; cost > 0; cell -= offsets[move]) {
            move = costOf(cell) <= cost ? (int) page(cell)[cell & 63] & NO_MOVE : move;
            route.add(backward ? Trail.opposite(move, stepCount) : move);
            cost -= paidFor(move, cell);
        }
        if (!backward) {
            route.reverse();
        }
        return cell;
    }
}
