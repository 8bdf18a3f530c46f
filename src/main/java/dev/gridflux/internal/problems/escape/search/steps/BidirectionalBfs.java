package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.Gauge;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Searches from both ends until they meet. The smaller frontier moves, so an end that is walled in is soon found out.
 *
 * <p>It first assumes a route that is little longer than the {@link Gauge} allows, and leaves out the tiles that no such route
 * can cross. If there is none, it begins again with more slack, and at last without a limit.
 */
public final class BidirectionalBfs implements Search.ToGoal {
    private static final int UNIT_BITS = 30;
    private static final int LEAST_SLACK = 8;
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final Ends ends;
    private final Tiles tiles;
    private final Pages pages;
    private final Gauge.ToBox toGoals;
    private final Gauge.ToBox fromStart;
    private final int fewestMoves;
    private int limit;
    private TileBfs forward;
    private TileBfs backward;
    private int meeting;

    public BidirectionalBfs(Ends ends, Tiles tiles, Pages pages) {
        this.ends = ends;
        this.tiles = tiles;
        this.pages = pages;
        toGoals = fromTiles(ends.goals(), false);
        fromStart = fromTiles(List.of(ends.start()), true);
        int fewest = NO_LIMIT;
        for (Span goal : ends.goals()) {
            fewest = Math.min(
                    fewest,
                    moves(
                            fromStart,
                            tiles.map.grid().rowOf(goal.from()),
                            tiles.map.grid().columnOf(goal.from())));
        }
        fewestMoves = fewest;
        begin(LEAST_SLACK + fewestMoves / 32);
    }

    /** A tile is asked for by its first row and column, so the box round the cells grows by the tile's others. */
    private Gauge.ToBox fromTiles(List<Span> cells, boolean isBackward) {
        BitGrid grid = tiles.map.grid();
        int top = grid.rows();
        int left = grid.columns();
        int bottom = 0;
        int right = 0;
        for (Span span : cells) {
            top = Math.min(top, grid.rowOf(span.from()));
            bottom = Math.max(bottom, grid.rowOf(span.from()));
            left = Math.min(left, grid.columnOf(span.from()));
            right = Math.max(right, grid.columnOf(span.to() - 1));
        }
        return tiles.map.gauge().toBox(top - 7, left - 7, bottom, right, 1L << UNIT_BITS, isBackward);
    }

    private static int moves(Gauge.ToBox gauge, int row, int column) {
        return (int) Math.max(0, -(-gauge.from(row, column) >> UNIT_BITS));
    }

    private void begin(int slack) {
        limit = 2 * slack < fewestMoves ? fewestMoves + slack : NO_LIMIT;
        List<Move> moves = tiles.map.straightMoves();
        forward = new TileBfs(tiles, moves, List.of(ends.start()), false, furthest(toGoals), pages);
        backward = new TileBfs(tiles, moves, ends.goals(), true, furthest(fromStart), pages);
        meeting = forward.meeting(backward);
    }

    private IntBinaryOperator furthest(Gauge.ToBox gauge) {
        return limit == NO_LIMIT ? (row, column) -> NO_LIMIT : (row, column) -> limit - moves(gauge, row, column);
    }

    public boolean hasMet() {
        return meeting >= 0;
    }

    @Override
    public boolean advance(int work) {
        for (int left = work; meeting < 0; ) {
            TileBfs smaller = forward.size() <= backward.size() ? forward : backward;
            if (smaller.size() == 0 && !smaller.hasLeftOut()) {
                return false;
            } else if (left <= 0) {
                return true;
            } else if (smaller.size() == 0 || forward.distance() + backward.distance() == limit) {
                begin(5 * (limit - fewestMoves) / 2);
            } else {
                left -= smaller.spread();
                meeting = smaller.meeting(smaller.equals(forward) ? backward : forward);
            }
        }
        return false;
    }

    @Override
    public @Nullable Walk route() {
        if (meeting < 0) {
            return null;
        }
        // The first cell that both reach is in both frontiers: otherwise they would have met a move sooner.
        Trail trail = new Trail(pages);
        int start = forward.walkBack(meeting, trail, (made, row, column) -> made == forward.distance());
        backward.walkBack(meeting, trail, (made, row, column) -> made == backward.distance());
        return trail.toWalk(tiles.rowOf(start), tiles.columnOf(start), tiles.map.straightMoves(), Move.STEPS.size());
    }
}
