package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.problems.escape.search.cost.Shortcuts.Shortcut;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/**
 * Gives the most that {@link Shortcuts} can save a route that costs less than some sum. A bound of the unchanged map is too high by
 * no more than that, so a search that has found a route looks that much further.
 *
 * <p>A route can take a shortcut only if the way through that cost less than the sum and all its savings together, so few of a
 * map's changes count for any one route.
 */
final class Savings implements LongUnaryOperator {
    /** No route costs as much, and no sum with it overflows. */
    private static final long MOST = 1L << Units.COST_BITS;

    /** {@code total} is the saving of this shortcut and all nearer ones. */
    private record Step(long through, long total, long totalOfPassages) {}

    private final Deque<Step> furthestFirst = new ArrayDeque<>();

    /** {@code through} is the least that a route through some cells costs without the savings. */
    Savings(List<Shortcut> shortcuts, ToLongFunction<List<Integer>> through) {
        record Placed(Shortcut shortcut, long through) {}
        List<Placed> placed = new ArrayList<>();
        shortcuts.forEach(shortcut -> placed.add(new Placed(shortcut, through.applyAsLong(shortcut.cells()))));
        placed.sort(Comparator.comparingLong(Placed::through));
        long total = 0;
        long ofPassages = 0;
        for (Placed next : placed) {
            total = Math.min(MOST, total + next.shortcut.saving());
            ofPassages = Math.min(MOST, ofPassages + (next.shortcut.cells().size() > 1 ? next.shortcut.saving() : 0));
            furthestFirst.push(new Step(next.through, total, ofPassages));
        }
    }

    /** The sums must not rise. A passage may save on the way to another shortcut and again on the way from it. */
    @Override
    public long applyAsLong(long sum) {
        for (Step step; (step = furthestFirst.peek()) != null; furthestFirst.pop()) {
            if (step.through < sum + step.total + step.totalOfPassages) {
                return step.total;
            }
        }
        return 0;
    }
}
