package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.search.Landmarks;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * Landmarks for a map where every move costs the same. A column has the least and the greatest distance in each tile.
 *
 * <p>Without jumps, that merely picks a landmark, whose {@link Slopes} take a bit a cell. Jumps are one-way, so with them every
 * other column has the distances to its landmark, negated. In every column a route then takes at least as many moves as the
 * entries rise along it.
 */
public final class StepLandmarks implements Landmarks {
    /** A tile's distance is off by about this much, so a landmark must promise more to beat the Manhattan distance. */
    private static final int SLACK = 16;

    private static final int COLUMNS_PER_SEARCH = 4;

    private final Tiles tiles;
    private final MainPart part;
    private final int count;
    private final Slopes[] slopes;

    /** A tile's entries lie together: for each column the least and the greatest. */
    private final int[] entries;

    public StepLandmarks(Tiles tiles, MainPart part, int count) {
        this.tiles = tiles;
        this.part = part;
        this.count = count;
        slopes = new Slopes[count];
        entries = new int[2 * count * tiles.count()];
    }

    public static long bytesEach(Tiles tiles) {
        return (tiles.map.hasJumps() ? 1L : 2L) * Long.BYTES * tiles.count();
    }

    @Override
    public void measure(int index, int cell, Pages pages, Deadline deadline) {
        boolean towards = tiles.map.hasJumps() && index % 2 == 1;
        TileBfs search = new TileBfs(tiles, List.of(Span.of(cell)), towards, pages);
        for (; search.size() > 0; search.spread()) {
            // One more than the distance, so that 0 is a tile which was not reached.
            int entry = towards ? ~search.distance() : search.distance() + 1;
            for (int i = 0; i < search.size(); i++) {
                int at = at(index, search.frontierTile(i));
                entries[at] = entries[at] == 0 ? entry : Math.min(entries[at], entry);
                entries[at + 1] = entries[at + 1] == 0 ? entry : Math.max(entries[at + 1], entry);
            }
            if (search.distance() % 64 == 0) {
                deadline.check();
            }
        }
        if (!tiles.map.hasJumps()) {
            long odd = -((Tiles.ODD_CELLS >>> tiles.bitIndexOf(cell)) & 1);
            long[] secondBits = new long[tiles.count()];
            Arrays.setAll(secondBits, tile -> search.distanceBits(1, tile) ^ (search.distanceBits(0, tile) & odd));
            slopes[index] = new Slopes.ToLandmark(tiles, secondBits);
        }
    }

    private int at(int index, int tile) {
        return 2 * (tile * count + index);
    }

    /** The landmark that bounds the distance between two bit indexes best, or -1 if the Manhattan distance does. */
    int best(int start, int goal) {
        if (!part.containsBitIndex(start) || !part.containsBitIndex(goal)) {
            return -1;
        }
        int best = -1;
        int most = SLACK
                + Math.abs(tiles.rowOf(start) - tiles.rowOf(goal))
                + Math.abs(tiles.columnOf(start) - tiles.columnOf(goal));
        for (int index = 0; index < count; index++) {
            int bound = Math.abs(fall(index, start, goal));
            best = bound > most ? index : best;
            most = Math.max(most, bound);
        }
        return best;
    }

    /** About how much nearer to a landmark the goal is than the start. */
    int fall(int index, int start, int goal) {
        return entries[at(index, start >> 6)] - entries[at(index, goal >> 6)];
    }

    MainPart part() {
        return part;
    }

    Slopes slopes(int index) {
        return slopes[index];
    }

    /** The fewest moves from one tile to another, for cells on a route between these two bit indexes. */
    IntBinaryOperator boundBetween(int start, int goal) {
        if (!part.containsBitIndex(start) || !part.containsBitIndex(goal)) {
            return (from, to) -> 0;
        }
        long[] ranked = new long[count];
        Arrays.setAll(ranked, index -> (long) rise(index, start >> 6, goal >> 6) << 32 | index);
        Arrays.sort(ranked);
        return (from, to) -> {
            int most = 0;
            for (int i = Math.max(0, count - COLUMNS_PER_SEARCH); i < count; i++) {
                most = Math.max(most, rise((int) ranked[i], from, to));
            }
            return most;
        };
    }

    private int rise(int index, int fromTile, int toTile) {
        return entries[at(index, toTile)] - entries[at(index, fromTile) + 1];
    }
}
