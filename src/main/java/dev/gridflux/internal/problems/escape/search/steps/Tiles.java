package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.map.RouteMap;

/**
 * A map cut into tiles of 8×8 cells, each a word with a row to a byte. A frontier crosses a tile in about eight cells
 * whichever way it runs, while a word of one row may hold just one.
 *
 * <p>A <i>bit index</i> is 64 times a cell's tile plus its bit. Blocked tiles lie above and below the map, and so many lie between
 * its rows of tiles that no move wraps around. This only counts: tiles are read from the map as a search comes to them.
 */
public final class Tiles {
    static final long WEST_EDGE = 0x0101010101010101L;
    static final long EAST_EDGE = WEST_EDGE << 7;

    /** The cells whose row and column have an odd sum. Every step enters or leaves them. */
    static final long ODD_CELLS = 0x55AA55AA55AA55AAL;

    /** A row of tiles is whole pages of any search. */
    private static final int TILES_PER_GROUP = 16;

    final RouteMap map;

    /** What a step south adds to a tile's number. */
    final int across;

    private final long count;

    public Tiles(RouteMap map) {
        this.map = map;
        int widest = 1;
        for (Move move : map.straightMoves()) {
            widest = Math.max(widest, Math.abs(move.east()));
        }
        across = ((map.grid().columns() + widest - 1) / (8 * TILES_PER_GROUP) + 1) * TILES_PER_GROUP;
        count = ((map.grid().rows() + 7L) / 8 + 2) * across;
    }

    /** False for a map so thin that its tiles would be mostly padding. It must then be searched in another way. */
    public boolean suitMap() {
        return count <= Math.min(map.grid().cellCount() / 16 + 1024, 1 << 24);
    }

    public int count() {
        return (int) count;
    }

    /** Also for a cell one step outside the map. */
    int bitIndex(int row, int column) {
        return ((((row >> 3) + 1) * across + (column >> 3)) << 6) | ((row & 7) << 3) | (column & 7);
    }

    int bitIndexOf(int cell) {
        return bitIndex(map.grid().rowOf(cell), map.grid().columnOf(cell));
    }

    int rowOf(int bitIndex) {
        return 8 * ((bitIndex >> 6) / across - 1) + ((bitIndex >> 3) & 7);
    }

    int columnOf(int bitIndex) {
        return 8 * ((bitIndex >> 6) % across) + (bitIndex & 7);
    }

    /** Writes the free cells of eight tiles, from one whose number is a multiple of eight. */
    void read(int firstTile, long[] page, int at) {
        int row = rowOf(firstTile << 6);
        int column = columnOf(firstTile << 6);
        for (int i = 0; i < 8; i++) {
            page[at + i] = map.freeFrom(row + i, column);
        }
        Bits.transposeBytes(page, at);
    }

    /** The cells of a tile that are one step from these. */
    static long around(long cells) {
        return ((cells & ~EAST_EDGE) << 1) | ((cells & ~WEST_EDGE) >>> 1) | (cells << 8) | (cells >>> 8);
    }
}
