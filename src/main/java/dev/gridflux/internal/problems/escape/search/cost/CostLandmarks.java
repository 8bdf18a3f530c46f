package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.search.Landmarks;
import dev.gridflux.internal.problems.escape.search.cost.Shortcuts.Shortcut;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Landmarks for a {@link CostSearch}: two bytes for each cell and column of the table.
 *
 * <p>Without jumps, one column serves both directions. A straight step then counts as the mean of its two cells, and a diagonal
 * one as √2 times the cheaper plus half their difference. A route costs at least that, plus half of its last cell, less half of
 * its first. Jumps are one-way, so with them each landmark has a column from it and one to it. The second is stored negated,
 * so that in every column a route costs at least what the entries rise along it.
 */
public final class CostLandmarks implements Landmarks {
    /** The entry of a cell that is too far or cut off. */
    static final int FAR = Character.MAX_VALUE;

    /** A search reads only the columns that are best at its sources, since more would cost more than they spare. */
    private static final int COLUMNS_PER_SOURCE = 3;

    private static final int MOST_COLUMNS = 12;

    private final RouteMap map;
    private final Units units;
    private final char[][] columns;

    /** An entry is a distance without so many of its lowest bits. */
    private int shift;

    /** Whether the map has cells opened, so that a route may pass those that the table knows nothing of. */
    private final boolean hasOpenings;

    private final List<Shortcut> shortcuts;

    public CostLandmarks(RouteMap map, int count) {
        this.map = map;
        units = Units.of(map);
        columns = new char[count][cellCount(map)];
        hasOpenings = false;
        shortcuts = List.of();
    }

    private CostLandmarks(CostLandmarks base, RouteMap view) {
        map = base.map;
        units = base.units;
        columns = base.columns;
        shift = base.shift;
        hasOpenings = view.opensCells();
        shortcuts = Shortcuts.of(map, view.changes(), columns, shift);
    }

    /** The same table, with bounds that hold for a view of its map; or null if those would not be worth the work. */
    public @Nullable CostLandmarks seenBy(RouteMap view) {
        return units.equals(Units.of(view)) && Shortcuts.areFew(view) ? new CostLandmarks(this, view) : null;
    }

    public static long bytesEach(RouteMap map) {
        return (long) Character.BYTES * cellCount(map);
    }

    private static int cellCount(RouteMap map) {
        return map.grid().rows() * map.grid().stride();
    }

    @Override
    public void measure(int index, int cell, Pages pages, Deadline deadline) {
        boolean towards = map.hasJumps() && index % 2 == 1;
        CostSearch search = new CellSearch(map, towards, !map.hasJumps(), pages);
        search.from(List.of(Span.of(cell)), List.of()).runToEnd(deadline);
        int cells = cellCount(map);
        if (index == 0) {
            long furthest = IntStream.range(0, cells)
                    .mapToLong(search::costOf)
                    .filter(cost -> cost != CostSearch.UNREACHED)
                    .max()
                    .orElseThrow();
            // Another landmark may lie somewhat further out.
            shift = Long.SIZE - Long.numberOfLeadingZeros((furthest + furthest / 4) / FAR);
        }
        for (int other = 0; other < cells; other++) {
            int entry = (int) Math.min(FAR, search.costOf(other) >> shift);
            columns[index][other] = (char) (towards ? FAR - entry : entry);
        }
    }

    /** Routes converge towards a landmark, so a search that runs that way has less to look at. */
    public boolean favoursBackward(int start, int goal) {
        int most = 0;
        boolean isBackward = false;
        for (int i = 0; i < columns.length; i++) {
            int rise = columns[i][goal] - columns[i][start];
            if ((map.hasJumps() ? rise : Math.abs(rise)) > most) {
                most = Math.abs(rise);
                isBackward = map.hasJumps() ? i % 2 == 0 : rise > 0;
            }
        }
        return isBackward;
    }

    /** An entry below {@code least} or above {@code most} shows a distance to the target. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Column(char[] entries, int least, int most) {
        int rise(int cell) {
            return Math.max(least - entries[cell], entries[cell] - most);
        }
    }

    /** False if an end may be an opened cell, or lie behind one. */
    boolean knows(Span end) {
        return !hasOpenings || (end.size() == 1 && columns[0][end.from()] != FAR);
    }

    /** The better of this bound and the table's, for a search that runs from the sources to the target. */
    LowerBound improve(LowerBound other, List<Span> sources, Span target, boolean backward) {
        Column[] best = bestAt(sources, columnsFor(target, backward));
        long half = map.hasJumps() ? 0 : backward ? -units.straight() / 2 : units.straight() / 2;
        int price = target.size() == 1 ? map.price(target.from()) : backward ? map.dearest() : map.cheapest();
        boolean isExact = !map.hasDiagonals() && 1L << shift <= units.straight() / 2;
        long ofTarget = half * price - (isExact ? 0 : (1L << shift) + map.dearest());
        char[] any = best[0].entries;
        return (cell, row, column) -> {
            int rise = Integer.MIN_VALUE;
            for (Column each : best) {
                rise = Math.max(rise, each.rise(cell));
            }
            long own = hasOpenings && any[cell] == FAR ? 0 : ((long) rise << shift) + ofTarget - half * map.price(cell);
            return Bits.max(other.from(cell, row, column), own);
        };
    }

    /** How far {@link #improve} may be too high, for routes that cost less than a sum. */
    LongUnaryOperator savings(List<Span> sources, Span target, boolean backward) {
        long halves = map.dearest() * (units.straight() / 2 + 2);
        return cost -> shortcuts.isEmpty()
                ? 0
                : new Savings(
                                shortcuts,
                                (from, to) -> backward ? least(to, from) : least(from, to),
                                sources.stream().allMatch(this::knows) ? spotOf(sources) : null,
                                spotOf(List.of(target)),
                                1L << shift)
                        .onRouteUnder(cost + halves);
    }

    private Spot spotOf(List<Span> spans) {
        return new Spot(
                columns,
                spans.stream()
                        .flatMapToInt(span -> IntStream.range(span.from(), span.to()))
                        .filter(map::isFree));
    }

    /** The least cost from one spot to another, but for the halves of its first cell and its last. */
    private long least(Spot from, Spot to) {
        return Math.max(0L, Math.max(from.riseTo(to), map.hasJumps() ? 0 : to.riseTo(from)) - 1) << shift;
    }

    private Column[] columnsFor(Span target, boolean backward) {
        Column[] all = new Column[columns.length];
        for (int i = 0; i < all.length; i++) {
            int least = map.hasJumps() && backward ? -FAR : FAR;
            int most = map.hasJumps() && !backward ? 2 * FAR : 0;
            for (int cell = target.from(); cell < target.to(); cell++) {
                if (map.isFree(cell)) {
                    least = Math.min(least, columns[i][cell]);
                    most = Math.max(most, columns[i][cell]);
                }
            }
            all[i] = new Column(columns[i], least, most);
        }
        return all;
    }

    /** The sources take turns to move the best of the remaining columns to the front. */
    private static Column[] bestAt(List<Span> sources, Column[] all) {
        int count = Math.min(all.length, Math.min(MOST_COLUMNS, COLUMNS_PER_SOURCE * sources.size()));
        for (int chosen = 0; chosen < count; chosen++) {
            Span source = sources.get(chosen % sources.size());
            int cell = source.from() + source.size() / 2;
            for (int i = chosen + 1; i < all.length; i++) {
                if (all[i].rise(cell) > all[chosen].rise(cell)) {
                    Column better = all[i];
                    all[i] = all[chosen];
                    all[chosen] = better;
                }
            }
        }
        return Arrays.copyOf(all, count);
    }
}
