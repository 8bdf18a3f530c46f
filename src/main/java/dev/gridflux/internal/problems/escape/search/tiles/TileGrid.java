package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;

/**
 * The field as a word for each tile of 8×8 cells, a row to a byte, set where a cell is free. A frontier crosses a tile
 * in about eight cells whichever way it runs, while a word of one row may hold just one.
 *
 * <p>A cell's number is 64 times its tile plus its bit. Blocked tiles lie above and below the field, and so many lie
 * between its rows of tiles that no move wraps around. Not changed once it is made.
 */
public final class TileGrid {
    static final long WEST_EDGE = 0x0101010101010101L;
    static final long EAST_EDGE = WEST_EDGE << 7;

    /** The cells whose row and column have an odd sum. Every step enters or leaves them. */
    static final long ODD_CELLS = 0x55AA55AA55AA55AAL;

    static final int[] NO_CELLS = {};

    private final BitGrid grid;
    private final int across;
    private final long[] free;

    public TileGrid(BitGrid grid, List<Move> moves) {
        this.grid = grid;
        across = across(grid.columns(), moves);
        free = new long[Math.toIntExact(bytesFor(grid.rows(), grid.columns(), moves) / Long.BYTES)];
        long[] square = new long[8];
        for (int row = 0; row < grid.rows(); row += 8) {
            for (int column = 0; column < grid.columns(); column += 64) {
                for (int i = 0; i < 8; i++) {
                    square[i] = grid.freeFrom(row + i, column);
                }
                transposeBytes(square);
                int count = Math.min(8, (grid.columns() - column + 7) / 8);
                System.arraycopy(square, 0, free, cell(row, column) >> 6, count);
            }
        }
    }

    /** What a bit for each cell takes. Thin fields and long jumps sideways make it more than in a {@link BitGrid}. */
    public static long bytesFor(int rows, int columns, List<Move> moves) {
        return ((rows + 7L) / 8 + 2) * across(columns, moves) * Long.BYTES;
    }

    private static int across(int columns, List<Move> moves) {
        int widest = 1;
        for (Move move : moves) {
            widest = Math.max(widest, Math.abs(move.east()));
        }
        return (columns + 7) / 8 + (widest + 7) / 8;
    }

    /** Byte {@code i} of word {@code j} becomes byte {@code j} of word {@code i}. */
    private static void transposeBytes(long[] square) {
        long mask = 0xFFFFFFFFL;
        for (int half = 4; half > 0; half >>= 1, mask ^= mask << (8 * half)) {
            for (int i = 0; i < 8; i = (i + half + 1) & ~half) {
                long differing = ((square[i] >>> (8 * half)) ^ square[i + half]) & mask;
                square[i] ^= differing << (8 * half);
                square[i + half] ^= differing;
            }
        }
    }

    /** What a step south adds to a tile's number. */
    int across() {
        return across;
    }

    int tileCount() {
        return free.length;
    }

    long free(int tile) {
        return free[tile];
    }

    long[] copyOfTiles() {
        return free.clone();
    }

    boolean contains(int row, int column) {
        return grid.contains(row, column);
    }

    /** Also for a cell one step outside the field. */
    int cell(int row, int column) {
        return ((((row >> 3) + 1) * across + (column >> 3)) << 6) | ((row & 7) << 3) | (column & 7);
    }

    /** The cell at this index of a span, which is numbered as in the {@link BitGrid}. */
    int cell(Span span, int index) {
        return cell(grid.rowOf(span.from()), grid.columnOf(span.from()) + index);
    }

    /** Cells that are numbered as in the {@link BitGrid}. */
    int[] cells(int[] numbers) {
        int[] cells = new int[numbers.length];
        Arrays.setAll(cells, i -> cell(grid.rowOf(numbers[i]), grid.columnOf(numbers[i])));
        return cells;
    }

    Span span(int cell) {
        return Span.of(grid.cell(rowOf(cell), columnOf(cell)));
    }

    /** The rows plus the columns between two cells. */
    int manhattan(int one, int other) {
        return Math.abs(rowOf(one) - rowOf(other)) + Math.abs(columnOf(one) - columnOf(other));
    }

    int rowOf(int cell) {
        return 8 * ((cell >> 6) / across - 1) + ((cell >> 3) & 7);
    }

    int columnOf(int cell) {
        return 8 * ((cell >> 6) % across) + (cell & 7);
    }
}
