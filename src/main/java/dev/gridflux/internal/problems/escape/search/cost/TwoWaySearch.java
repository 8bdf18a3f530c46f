package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import org.jspecify.annotations.Nullable;

/**
 * Two {@link CellSearch}es that run towards each other. Over terrain the distance is a weak bound, so a search spreads nearly
 * alike in every direction, and two small patches are less than one large one.
 *
 * <p>Each orders a cell by its cost plus half of how much nearer it is to the target than to the source. A cell's two totals then
 * add up to the cost of the best route through it, plus a constant. Once the two frontiers add up to that for a known route, a
 * cheaper one could only pass through a cell that waits in the first frontier and is settled in the second.
 */
public final class TwoWaySearch implements Search.ToGoal {
    private final CostSearch forward;
    private final CostSearch backward;
    private final long constant;

    /** Between two cells of a map without jumps. */
    public TwoWaySearch(RouteMap map, Span start, Span goal, Pages pages) {
        forward = new CellSearch(map, false, pages);
        backward = new CellSearch(map, true, pages);
        LowerBound.BySteps toGoal = LowerBound.BySteps.to(goal, map, forward.units);
        LowerBound.BySteps toStart = LowerBound.BySteps.to(start, map, forward.units);
        constant = toGoal.from(start.from(), toStart.row(), toStart.left());
        forward.against(backward, start, goal, order(toGoal, toStart));
        backward.against(forward, goal, start, order(toStart, toGoal));
    }

    private LowerBound order(LowerBound.BySteps ahead, LowerBound.BySteps behind) {
        return (cell, row, column) -> (ahead.from(cell, row, column) - behind.from(cell, row, column) + constant) >> 1;
    }

    @Override
    public boolean advance(int work) {
        boolean goesOn = forward.advance(work / 2) && backward.advance(work / 2);
        if (backward.arrival >= 0) {
            forward.meet(backward.arrival, backward);
        }
        if (goesOn && forward.frontier.least() + backward.frontier.least() - constant < forward.best) {
            return true;
        }
        for (int entry; (entry = forward.frontier.poll(Long.MAX_VALUE)) >= 0; ) {
            forward.meet(entry >> CostSearch.MOVE_BITS, backward);
        }
        return false;
    }

    @Override
    public @Nullable Walk route() {
        if (forward.arrival < 0) {
            return null;
        }
        int start = forward.trace(forward.arrival, forward.trail);
        backward.trace(forward.arrival, forward.trail);
        return forward.walkFrom(start);
    }
}
