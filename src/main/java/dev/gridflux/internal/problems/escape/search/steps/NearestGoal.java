package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shortest route from a cell to any of several, by steps alone. A {@link TileAStar} runs backward from the goals, and each
 * starts as late as its distance makes it. A detour adds two steps, so goals at an even distance and those at an odd one have
 * a search each, and the one that could still find the shorter route goes on.
 */
public final class NearestGoal implements Search.ToGoal {
    private static final int BYTES_PER_GOAL = 3 * Long.BYTES;
    private static final int TURNS_PER_SLICE = 8;

    /** The even goals' and the odd ones'. */
    private final TileAStar[] searches = new TileAStar[2];

    private final boolean[] hasEnded = new boolean[2];
    private @Nullable Walk route;

    public NearestGoal(Ends ends, Tiles tiles, Pages pages) {
        pages.count((long) BYTES_PER_GOAL * ends.goals().size());
        int start = tiles.bitIndexOf(ends.start().from());
        for (int odd = 0; odd < 2; odd++) {
            long[] sources = new long[ends.goals().size()];
            int count = 0;
            for (Span goal : ends.goals()) {
                long steps = tiles.map.grid().stepsBetween(ends.start().from(), goal.from());
                if (steps % 2 == odd) {
                    sources[count++] = (steps / 2) << 32 | tiles.bitIndexOf(goal.from());
                }
            }
            Arrays.sort(sources, 0, count);
            searches[odd] = new TileAStar(
                    tiles, pages, Arrays.copyOf(sources, count), start, new Slopes.Manhattan(tiles, start), true);
        }
    }

    @Override
    public boolean advance(int work) {
        for (int turn = 0; turn < TURNS_PER_SLICE; turn++) {
            int odd = searches[1].round() < searches[0].round() ? 1 : 0;
            if (hasEnded[odd]) {
                route = searches[odd].route();
                return false;
            }
            hasEnded[odd] = !searches[odd].advance(work / TURNS_PER_SLICE);
        }
        return true;
    }

    @Override
    public @Nullable Walk route() {
        return route;
    }
}
