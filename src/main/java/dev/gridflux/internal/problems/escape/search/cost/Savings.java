package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Changes;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/**
 * Gives the most that a job's cheaper cells can save a route that costs less than some sum. A bound of the unchanged map is too
 * high by no more than that, so a search that has found a route looks that much further.
 *
 * <p>A route enters a cell once, and saves its difference at most. But it can pass a cell only if the way through that cost less
 * than the sum and all its savings together, so few of a map's changes count for any one route.
 */
final class Savings implements LongUnaryOperator {
    private record Cheaper(long saving, long through) {}

    /** The furthest from the route come first. */
    private final List<Cheaper> cells = new ArrayList<>();

    private int ruledOut;
    private long total;

    /** {@code through} is the least that a route through a cell costs without the savings. */
    Savings(RouteMap base, Changes changes, Units units, IntToLongFunction through) {
        for (int i = 0; i < changes.size(); i++) {
            int cell = changes.cell(i);
            if (changes.cost(i) > 0 && base.isFree(cell) && changes.cost(i) < base.price(cell)) {
                long saving = (base.price(cell) - changes.cost(i)) * Math.max(units.straight(), units.diagonal());
                cells.add(new Cheaper(saving, through.applyAsLong(cell)));
                total += saving;
            }
        }
        cells.sort(Comparator.comparingLong(Cheaper::through).reversed());
    }

    /** The sums must not rise. */
    @Override
    public long applyAsLong(long sum) {
        while (ruledOut < cells.size() && cells.get(ruledOut).through >= sum + total) {
            total -= cells.get(ruledOut++).saving;
        }
        return total;
    }
}
