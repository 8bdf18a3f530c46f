package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.search.Search;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the route to the reachable cell that is nearest to a goal, for queries whose goal is blocked or cut off.
 *
 * <p>It asks for a route to the nearest cells that are not ruled out. If there is none, it floods from both ends until one flood
 * ends, and so rules out the whole yard of those cells, or all that the start cannot reach. The start's flood gets twice the share
 * each time, so a map of many yards takes few tries.
 */
final class NearestRoute {
    private final RouteMap map;
    private final BitGrid grid;
    private final Router router;
    private final TaskThread thread;

    /** A bit for each cell that is ruled out. Empty until one is. */
    private long[] ruledOut = {};

    NearestRoute(RouteMap map, Router router, TaskThread thread) {
        this.map = map;
        this.router = router;
        this.thread = thread;
        grid = map.grid();
    }

    static boolean helps(@Nullable NoRoute reason) {
        return reason == NoRoute.GOAL_BLOCKED || reason == NoRoute.UNREACHABLE;
    }

    /** The start is free, and so there is always a route. */
    Router.Found find(Ends ends) {
        Arrays.fill(ruledOut, 0);
        Ends tried = ends;
        for (int failures = 0; ; failures++) {
            if (map.isFree(tried.goal().from())) {
                ruleOut(tried, 1 << Math.min(failures, 20));
            }
            tried = new Ends(ends.start(), nearestTo(ends.goal().from()));
            Router.Found found = router.route(tried, thread);
            if (found.walk() != null) {
                return found;
            }
        }
    }

    private void ruleOut(Ends apart, int shareOfStart) {
        if (ruledOut.length == 0) {
            thread.claim(grid.bytes());
            ruledOut = new long[grid.wordCount()];
        }
        thread.<@Nullable Void>search(pages -> {
            Search.Exploration fromStart = router.flood(List.of(apart.start()), false, pages);
            Search.Exploration toGoals = router.flood(apart.goals(), true, pages);
            for (int turn = 0; turn % shareOfStart != 0 || toGoals.advance(Search.SLICE); turn++) {
                thread.check();
                if (!fromStart.advance(Search.SLICE)) {
                    Arrays.fill(ruledOut, -1);
                    fromStart.forEachSettled(cell -> Bits.clear(ruledOut, cell));
                    return null;
                }
            }
            toGoals.forEachSettled(cell -> Bits.set(ruledOut, cell));
            return null;
        });
    }

    /** Goes outwards by rows, and in each by words, as far as the nearest cell so far allows. */
    private List<Span> nearestTo(int goal) {
        int goalRow = grid.rowOf(goal);
        int goalColumn = grid.columnOf(goal);
        List<Span> nearest = new ArrayList<>();
        long least = Long.MAX_VALUE;
        for (int down = 0;
                (long) down * down <= least && Math.abs(down) < grid.rows();
                down = down > 0 ? -down : 1 - down) {
            int row = goalRow + down;
            int reach = (int) Math.min(grid.columns(), Math.sqrt((double) (least - (long) down * down)) + 1);
            int end = Math.min(grid.columns(), goalColumn + reach + 1);
            for (int first = Math.max(0, goalColumn - reach); first < end; first += 64) {
                long cells = map.freeFrom(row, first) & ~Bits.from(ruledOut, grid.cell(row, first));
                for (; cells != 0; cells &= cells - 1) {
                    int column = first + Long.numberOfTrailingZeros(cells);
                    long gap = grid.squaredDistance(goal, row, column);
                    if (gap < least) {
                        least = gap;
                        nearest.clear();
                    }
                    if (gap == least) {
                        nearest.add(Span.of(grid.cell(row, column)));
                    }
                }
            }
        }
        return nearest;
    }
}
