package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches from both ends until they meet. The smaller frontier moves, so an end that is walled in is soon found out. */
public final class BidirectionalBfs implements Search.ToGoal {
    private final Tiles tiles;
    private final Pages pages;
    private final TileBfs forward;
    private final TileBfs backward;
    private int meeting;

    public BidirectionalBfs(Ends ends, Tiles tiles, Pages pages) {
        this.tiles = tiles;
        this.pages = pages;
        forward = new TileBfs(tiles, tiles.map.straightMoves(), List.of(ends.start()), false, pages);
        backward = new TileBfs(tiles, tiles.map.straightMoves(), ends.goals(), true, pages);
        meeting = forward.meeting(backward);
    }

    @Override
    public boolean isBackward() {
        return false;
    }

    @Override
    public boolean advance(int work) {
        for (int left = work; meeting < 0 && forward.size() > 0 && backward.size() > 0; ) {
            if (left <= 0) {
                return true;
            }
            boolean goesForward = forward.size() <= backward.size();
            left -= (goesForward ? forward : backward).spread();
            meeting = goesForward ? forward.meeting(backward) : backward.meeting(forward);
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
