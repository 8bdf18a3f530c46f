package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.escape.route.Ends;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A job's queries, sorted into those that share a search. A group has one <i>hub</i>, which is its start or its goal, and a
 * cell at each other end. Queries from the first row to the last are all the same, and so are a group too.
 */
final class QueryGroups {
    /** A key in each of two orders, and its rank in this one. */
    static final int BYTES_PER_QUERY = 24;

    /** A search of a few cells costs about as much as one of this length. */
    private static final int SHORTEST = 16;

    private static final long BETWEEN_ROWS = -1;

    private final List<Ends> queries;
    private final BitGrid grid;
    private final int[] order;

    /** Where each group begins in that order. */
    private final int[] firsts;

    private final BitSet towardsGoal = new BitSet();
    private final BitSet placed = new BitSet();
    private final int sharedCount;
    private int placedCount;
    private int count;

    /** {@code worth} is how many searches for one goal cost as much as exploring that far in every direction. */
    QueryGroups(List<Ends> queries, BitGrid grid, int worth) {
        this.queries = queries;
        this.grid = grid;
        order = new int[queries.size()];
        firsts = new int[queries.size() + 1];
        long[] byStart = sortedByHub(false);
        long[] byGoal = sortedByHub(true);
        boolean goalsFirst = hubCount(byGoal) < hubCount(byStart);
        gather(goalsFirst ? byGoal : byStart, goalsFirst, worth);
        gather(goalsFirst ? byStart : byGoal, !goalsFirst, worth);
        sharedCount = count;
        for (int query = 0; query < order.length; query++) {
            if (!placed.get(query)) {
                order[placedCount++] = query;
                firsts[++count] = placedCount;
            }
        }
    }

    int count() {
        return count;
    }

    /** The groups of several queries, which come first. */
    int sharedCount() {
        return sharedCount;
    }

    int[] queriesOf(int group) {
        return Arrays.copyOfRange(order, firsts[group], firsts[group + 1]);
    }

    boolean sharesGoal(int group) {
        return towardsGoal.get(group);
    }

    /** Each key is a hub above a query's index. */
    private long[] sortedByHub(boolean isGoal) {
        long[] keys = new long[queries.size()];
        int size = 0;
        for (int query = 0; query < keys.length; query++) {
            Ends ends = queries.get(query);
            Span hub = isGoal ? ends.goal() : ends.start();
            boolean hasCell = (isGoal ? ends.start() : ends.goal()).size() == 1;
            if (ends.goals().size() == 1 && (hasCell || (hub.size() > 1 && !isGoal))) {
                keys[size++] = (hasCell ? 2L * hub.from() + Math.min(1, hub.size() - 1) : BETWEEN_ROWS) << 32 | query;
            }
        }
        Arrays.sort(keys, 0, size);
        return Arrays.copyOf(keys, size);
    }

    private static int hubCount(long[] keys) {
        int hubs = 0;
        for (int i = 1; i < keys.length; i++) {
            hubs += keys[i] >> 32 == keys[i - 1] >> 32 ? 0 : 1;
        }
        return hubs;
    }

    private void gather(long[] keys, boolean isGoal, int worth) {
        for (int from = 0, to = 1; from < keys.length; to++) {
            if (to == keys.length || keys[to] >> 32 != keys[from] >> 32) {
                int end = placedCount;
                for (; from < to; from++) {
                    if (!placed.get((int) keys[from])) {
                        order[end++] = (int) keys[from];
                    }
                }
                if (end - placedCount > 1 && isWorthSharing(placedCount, end, worth)) {
                    towardsGoal.set(count, isGoal);
                    firsts[++count] = end;
                    for (; placedCount < end; placedCount++) {
                        placed.set(order[placedCount]);
                    }
                }
            }
        }
    }

    /** A search costs about the square of its length. One from a row or to it covers the map's width anyway. */
    private boolean isWorthSharing(int from, int to, int worth) {
        double all = 0;
        double dearest = 0;
        for (int i = from; i < to; i++) {
            Ends ends = queries.get(order[i]);
            if (!ends.areCells()) {
                return true;
            }
            double length = SHORTEST
                    + grid.stepsBetween(ends.start().from(), ends.goal().from());
            all += length * length;
            dearest = Math.max(dearest, length * length);
        }
        return all >= worth * dearest;
    }
}
