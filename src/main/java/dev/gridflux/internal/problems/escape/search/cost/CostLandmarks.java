package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.search.Landmarks;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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
    private static final int FAR = Character.MAX_VALUE;

    private final RouteMap map;
    private final Units units;
    private final int count;

    /** A cell's entries lie together. */
    private final char[] entries;

    /** An entry is a distance without so many of its lowest bits. */
    private int shift;

    public CostLandmarks(RouteMap map, int count) {
        this.map = map;
        this.count = count;
        units = Units.of(map);
        entries = new char[count * cellCount(map)];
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
        search.from(Span.of(cell), List.of()).runToEnd(deadline);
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
            entries[other * count + index] = (char) (towards ? FAR - entry : entry);
        }
    }

    /** The better of this bound and the table's, for a search that runs towards the target. */
    LowerBound improve(LowerBound other, Span target, boolean backward) {
        // An entry that is below the one or above the other shows a distance.
        int[] least = new int[count];
        int[] most = new int[count];
        Arrays.fill(least, map.hasJumps() && backward ? -FAR : FAR);
        Arrays.fill(most, map.hasJumps() && !backward ? 2 * FAR : 0);
        int cheapest = Integer.MAX_VALUE;
        int dearest = 0;
        for (int cell = target.from(); cell < target.to(); cell++) {
            for (int i = 0; i < count && map.isFree(cell); i++) {
                least[i] = Math.min(least[i], entries[cell * count + i]);
                most[i] = Math.max(most[i], entries[cell * count + i]);
                cheapest = Math.min(cheapest, map.price(cell));
                dearest = Math.max(dearest, map.price(cell));
            }
        }
        long half = map.hasJumps() ? 0 : backward ? -units.straight() / 2 : units.straight() / 2;
        boolean isExact = !map.hasDiagonals() && 1L << shift <= units.straight() / 2;
        long ofTarget = half * (backward ? dearest : cheapest) - (isExact ? 0 : (1L << shift) + map.dearest());
        return (cell, row, column) -> {
            int rise = 0;
            for (int i = 0; i < least.length; i++) {
                int own = entries[cell * least.length + i];
                rise = Math.max(rise, Math.max(least[i] - own, own - most[i]));
            }
            return Math.max(other.from(cell, row, column), ((long) rise << shift) + ofTarget - half * map.price(cell));
        };
    }
}
