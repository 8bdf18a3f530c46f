package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import java.util.List;
import java.util.function.IntConsumer;

/** Cells whose distances a search should note as it passes them. Each has an index, in the order of their numbers. */
final class Targets {
    private final long[] plane;

    /** For each tile, the number of targets in the tiles before it. */
    private final int[] before;

    private final int[] cells;

    /** Each span is one cell. They may repeat. */
    Targets(TileGrid grid, List<Span> spans) {
        int[] wanted = spans.stream().mapToInt(span -> grid.cell(span, 0)).toArray();
        plane = new long[grid.tileCount()];
        for (int cell : wanted) {
            Bits.set(plane, cell);
        }
        before = new int[plane.length + 1];
        for (int tile = 0; tile < plane.length; tile++) {
            before[tile + 1] = before[tile] + Long.bitCount(plane[tile]);
        }
        cells = new int[before[plane.length]];
        for (int cell : wanted) {
            cells[indexOf(cell)] = cell;
        }
    }

    int count() {
        return cells.length;
    }

    int cell(int index) {
        return cells[index];
    }

    int indexOf(int cell) {
        return before[cell >> 6] + Long.bitCount(plane[cell >> 6] & ~(-1L << cell));
    }

    /** Gives the index of each target in the search's frontier. */
    void forEachIn(TileBfs search, IntConsumer action) {
        for (int i = 0; i < search.size(); i++) {
            int tile = search.tile(i);
            for (long hits = search.cells(i) & plane[tile]; hits != 0; hits &= hits - 1) {
                action.accept(indexOf((tile << 6) + Long.numberOfTrailingZeros(hits)));
            }
        }
    }
}
