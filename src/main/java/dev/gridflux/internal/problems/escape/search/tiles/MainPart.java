package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The largest part of a field that steps connect. Not changed once it is made. */
public final class MainPart {
    private final TileGrid grid;
    private final long[] cells;
    private int first = -1;

    public MainPart(TileGrid grid, Deadline deadline) {
        this.grid = grid;
        cells = new long[grid.tileCount()];
        TileBfs search = new TileBfs(grid, Move.STEPS);
        long most = 0;
        for (int tile = 0; tile < cells.length; tile++) {
            while (search.open(tile) != 0) {
                int seed = (tile << 6) + Long.numberOfTrailingZeros(search.open(tile));
                long count = flood(search, seed, deadline);
                first = count > most ? seed : first;
                most = Math.max(most, count);
            }
        }
        if (first >= 0) {
            search.clear();
            flood(search, first, deadline);
            Arrays.setAll(cells, tile -> grid.free(tile) & ~search.open(tile));
        }
    }

    private static long flood(TileBfs search, int seed, Deadline deadline) {
        long count = 0;
        for (search.start(seed); search.size() > 0; search.advance(deadline)) {
            for (int i = 0; i < search.size(); i++) {
                count += Long.bitCount(search.cells(i));
            }
        }
        return count;
    }

    /** One of its topmost cells, numbered as in the {@link BitGrid}; null if no cell is free. */
    public @Nullable Span first() {
        return first < 0 ? null : grid.span(first);
    }

    public boolean contains(Span cell) {
        return Bits.isSet(cells, grid.cell(cell, 0));
    }
}
