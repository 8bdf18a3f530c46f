package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A large part of a map that steps connect, and nearly always the largest. Not changed once it is made. */
public final class MainPart {
    /** Parts are looked for from this many cells, spread over the map. A large part is sure to have one. */
    private static final int SAMPLES = 32;

    private final Tiles tiles;
    private long[] cells;

    public MainPart(Tiles tiles, TaskThread thread) {
        this.tiles = tiles;
        cells = new long[tiles.count()];
        BitGrid grid = tiles.map.grid();
        long unseen = count(grid.words());
        long[] seen = new long[tiles.count()];
        for (int sample = 0; sample < SAMPLES && unseen > count(cells); sample++) {
            // In the order of the reversed bits, so that the first samples lie far apart.
            int word =
                    (int) ((Integer.toUnsignedLong(Integer.reverse(sample + 1)) * grid.wordCount()) >>> Integer.SIZE);
            while (word < grid.wordCount() - 1 && grid.words()[word] == 0) {
                word++;
            }
            int cell = (word << 6) + Long.numberOfTrailingZeros(grid.words()[word]);
            if (grid.isFree(cell) && !Bits.isSet(seen, tiles.bitIndexOf(cell))) {
                long[] part = thread.search(pages -> partOf(cell, pages, thread));
                Arrays.setAll(seen, tile -> seen[tile] | part[tile]);
                unseen -= count(part);
                cells = count(part) > count(cells) ? part : cells;
            }
        }
    }

    public static long bytesFor(Tiles tiles) {
        return (long) Long.BYTES * tiles.count();
    }

    private long[] partOf(int cell, Pages pages, Deadline deadline) {
        TileBfs search =
                new TileBfs(tiles, Move.STEPS, List.of(Span.of(cell)), false, tile -> Integer.MAX_VALUE, pages);
        search.runToEnd(deadline);
        pages.count(2 * bytesFor(tiles));
        long[] part = new long[tiles.count()];
        Arrays.setAll(part, search::reached);
        return part;
    }

    private static long count(long[] words) {
        return LongStream.of(words).map(Long::bitCount).sum();
    }

    public boolean contains(int cell) {
        return Bits.isSet(cells, tiles.bitIndexOf(cell));
    }

    boolean containsBitIndex(int bitIndex) {
        return Bits.isSet(cells, bitIndex);
    }

    /** One of its cells that is about the nearest to this point, or -1 if it has none. */
    public int cellNear(int row, int column) {
        int best = -1;
        long least = Long.MAX_VALUE;
        for (int tile = 0; tile < cells.length; tile++) {
            if (cells[tile] != 0) {
                int bitIndex = (tile << 6) + Long.numberOfTrailingZeros(cells[tile]);
                long down = (long) tiles.rowOf(bitIndex) - row;
                long across = (long) tiles.columnOf(bitIndex) - column;
                if (down * down + across * across < least) {
                    least = down * down + across * across;
                    best = bitIndex;
                }
            }
        }
        return best < 0 ? -1 : tiles.map.grid().cell(tiles.rowOf(best), tiles.columnOf(best));
    }

    /** Its cells, a word for each tile, if they are all that steps from this one can reach on this very map. Otherwise null. */
    long @Nullable [] tilesAround(int bitIndex, RouteMap map) {
        return map.equals(tiles.map) && containsBitIndex(bitIndex) ? cells : null;
    }
}
