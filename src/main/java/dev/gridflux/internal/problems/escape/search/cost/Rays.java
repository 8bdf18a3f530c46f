package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;

/**
 * Where a straight run must stop: at a wall, or just past the corner of a wall beside it. A <i>block</i> has that as bits for
 * 64×64 cells, a word for each row or column. Blocks lie round the map as well, so every run ends in one.
 */
public final class Rays {
    // Where each kind of word begins in a block. Those for going south and north are by columns.
    static final int SOUTH = 0;
    static final int NORTH = 64;
    static final int EAST = 128;
    static final int WEST = 192;
    static final int FREE = 256;
    static final int BLOCK_BYTES = (FREE + 64) * Long.BYTES + 24;

    /** In a thinner map, blocks would be mostly padding. */
    private static final int SHORTEST_SIDE = 16;

    /** A block outside the map. */
    private static final long[] WALLS = new long[FREE + 64];

    static {
        Arrays.fill(WALLS, 0, FREE, -1);
    }

    private final long[][] blocks;

    /** Makes every block of a map. */
    public Rays(RouteMap map, Deadline deadline) {
        blocks = new long[blockCount(map.grid())][];
        for (int index = 0; index < blocks.length; index++) {
            blocks[index] = newBlock(map, index);
            deadline.check();
        }
    }

    /** Whether a {@link JumpPointSearch} takes this map. */
    public static boolean suit(RouteMap map) {
        return map.hasDiagonals()
                && !map.hasTerrain()
                && !map.hasJumps()
                && Math.min(map.grid().rows(), map.grid().columns()) >= SHORTEST_SIDE;
    }

    public static long bytesFor(BitGrid grid) {
        return (grid.rows() + 63L) / 64 * ((grid.columns() + 63) / 64) * BLOCK_BYTES + 4L * blockCount(grid);
    }

    static int blocksAcross(BitGrid grid) {
        return grid.columns() / 64 + 2;
    }

    static int blockCount(BitGrid grid) {
        return (grid.rows() / 64 + 2) * blocksAcross(grid);
    }

    /** Also for a cell one step outside the map. */
    static int indexOf(int row, int column, int blocksAcross) {
        return ((row >> 6) + 1) * blocksAcross + (column >> 6) + 1;
    }

    /** Not to be changed. */
    long[] block(int index) {
        return blocks[index];
    }

    /** Not to be changed. */
    static long[] newBlock(RouteMap map, int index) {
        BitGrid grid = map.grid();
        int top = 64 * (index / blocksAcross(grid) - 1);
        int left = 64 * (index % blocksAcross(grid) - 1);
        if (!grid.contains(top, left)) {
            return WALLS;
        }
        // For each row and one more on either side: its cells, and those to their west and east.
        long[] own = new long[66];
        long[] west = new long[66];
        long[] east = new long[66];
        for (int i = 0; i < own.length; i++) {
            west[i] = map.freeFrom(top - 1 + i, left - 1);
            east[i] = map.freeFrom(top - 1 + i, left + 1);
            own[i] = west[i] >>> 1 | east[i] << 1;
        }
        long[] block = new long[FREE + 64];
        for (int i = 1; i <= 64; i++) {
            block[FREE + i - 1] = own[i];
            block[SOUTH + i - 1] = ~own[i] | (west[i] & ~west[i - 1]) | (east[i] & ~east[i - 1]);
            block[NORTH + i - 1] = ~own[i] | (west[i] & ~west[i + 1]) | (east[i] & ~east[i + 1]);
            block[EAST + i - 1] = ~own[i] | (own[i - 1] & ~west[i - 1]) | (own[i + 1] & ~west[i + 1]);
            block[WEST + i - 1] = ~own[i] | (own[i - 1] & ~east[i - 1]) | (own[i + 1] & ~east[i + 1]);
        }
        Bits.transpose(block, SOUTH);
        Bits.transpose(block, NORTH);
        return block;
    }
}
