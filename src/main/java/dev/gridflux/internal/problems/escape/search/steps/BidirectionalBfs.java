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
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Searches from both ends until they meet. The smaller frontier moves, so an end that is walled in is soon found out.
 *
 * <p>It first assumes a route that is little longer than the {@link Gauge} and the landmarks allow, and leaves out the tiles
 * that no such route can cross. If there is none, it begins again with more slack, and at last without a limit.
 */
public final class BidirectionalBfs implements Search.ToGoal {
    private static final int UNIT_BITS = 30;
    private static final int LEAST_SLACK = 8;
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final Ends ends;
    private final Tiles tiles;
    private final Pages pages;

    // For each tile, the fewest moves that a route through it can have after it, and before it.
    private final IntUnaryOperator toGoals;
    private final IntUnaryOperator fromStart;
    private final int fewestMoves;
    private int limit;
    private TileBfs forward;
    private TileBfs backward;
    private int meeting;

    public BidirectionalBfs(Ends ends, Tiles tiles, @Nullable StepLandmarks landmarks, Pages pages) {
        this.ends = ends;
        this.tiles = tiles;
        this.pages = pages;
        int start = tiles.bitIndexOf(ends.start().from());
        int goal = tiles.bitIndexOf(ends.goal().from());
        IntBinaryOperator between =
                landmarks != null && ends.areCells() ? landmarks.boundBetween(start, goal) : (from, to) -> 0;
        IntUnaryOperator after = byGauge(ends.goals(), false);
        IntUnaryOperator before = byGauge(List.of(ends.start()), true);
        toGoals = tile -> Math.max(after.applyAsInt(tile), between.applyAsInt(tile, goal >> 6));
        fromStart = tile -> Math.max(before.applyAsInt(tile), between.applyAsInt(start >> 6, tile));
        int fewest = NO_LIMIT;
        for (Span each : ends.goals()) {
            fewest = Math.min(fewest, fromStart.applyAsInt(tiles.bitIndexOf(each.from()) >> 6));
        }
        fewestMoves = fewest;
        begin(LEAST_SLACK + fewestMoves / 32);
    }

    /** The gauge is asked for a tile's first row and column, so the box round the cells grows by the tile's others. */
    private IntUnaryOperator byGauge(List<Span> cells, boolean isBackward) {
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
        Gauge.ToBox gauge = tiles.map.gauge().toBox(top - 7, left - 7, bottom, right, 1L << UNIT_BITS, isBackward);
        return tile -> (int) -(-gauge.from(tiles.rowOf(tile << 6), tiles.columnOf(tile << 6)) >> UNIT_BITS);
    }

    private void begin(int slack) {
        limit = 2 * slack < fewestMoves ? fewestMoves + slack : NO_LIMIT;
        List<Move> moves = tiles.map.straightMoves();
        forward = new TileBfs(tiles, moves, List.of(ends.start()), false, furthest(toGoals), pages);
        backward = new TileBfs(tiles, moves, ends.goals(), true, furthest(fromStart), pages);
        meeting = forward.meeting(backward);
    }

    private IntUnaryOperator furthest(IntUnaryOperator rest) {
        return limit == NO_LIMIT ? tile -> NO_LIMIT : tile -> limit - rest.applyAsInt(tile);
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
                if (forward.distance() + backward.distance() >= fewestMoves) {
                    meeting = smaller.meeting(smaller.equals(forward) ? backward : forward);
                }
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
