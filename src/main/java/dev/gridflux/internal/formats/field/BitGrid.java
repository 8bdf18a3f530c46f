package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;

/**
 * The field as one flat run of bits, set where a cell is free. A cell's number is {@code row * stride + column}, all
 * from 0, so every move adds a constant. At least one blocked bit follows each row and stops steps at the edge. Wide
 * rows are padded to whole words, which keeps a step north or south within one word; narrow rows share words, which
 * keeps memory linear in the cells.
 *
 * <p>Filled by its reader, and not changed afterwards.
 */
public final class BitGrid {
    /** Short jumps off the edge land in padding of this width, and so need no check. */
    private static final int WANTED_PADDING = 8;

    private final int rows;
    private final int columns;
    private final int stride;
    private final long[] free;

    /** All blocked. */
    public BitGrid(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
        stride = strideFor(columns);
        free = new long[(int) (bytesFor(rows, columns) / Long.BYTES)];
    }

    public static long bytesFor(int rows, int columns) {
        return (((long) rows * strideFor(columns) + 63) >>> 6) * Long.BYTES;
    }

    private static int strideFor(int columns) {
        int affordable = columns + 1 + columns / 4;
        int wholeWords = (columns + WANTED_PADDING + 63) & -64;
        return wholeWords <= affordable ? wholeWords : Math.min(affordable, columns + WANTED_PADDING);
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public int stride() {
        return stride;
    }

    public long cellCount() {
        return (long) rows * columns;
    }

    public long bytes() {
        return (long) free.length * Long.BYTES;
    }

    public int wordCount() {
        return free.length;
    }

    public long[] copyOfWords() {
        return free.clone();
    }

    public int cell(int row, int column) {
        return row * stride + column;
    }

    public int rowOf(int cell) {
        return cell / stride;
    }

    public int columnOf(int cell) {
        return cell % stride;
    }

    /** The rows plus the columns between two cells. */
    public int stepsBetween(int one, int other) {
        return Math.abs(rowOf(one) - rowOf(other)) + Math.abs(columnOf(one) - columnOf(other));
    }

    /** The square of the straight line between two cells. */
    public long squaredDistance(int one, int otherRow, int otherColumn) {
        long down = (long) rowOf(one) - otherRow;
        long across = (long) columnOf(one) - otherColumn;
        return down * down + across * across;
    }

    /** What a move adds to a cell's number. */
    public int offset(Move move) {
        return cell(move.south(), move.east());
    }

    public int[] offsets(List<Move> moves) {
        int[] offsets = new int[moves.size()];
        Arrays.setAll(offsets, move -> offset(moves.get(move)));
        return offsets;
    }

    public boolean contains(int row, int column) {
        return row >= 0 && row < rows && column >= 0 && column < columns;
    }

    public boolean isFree(int row, int column) {
        return Bits.isSet(free, cell(row, column));
    }

    /** False outside the field, and for its padding. */
    public boolean isFree(int cell) {
        return Bits.isSet(free, cell);
    }

    /** A bit for each of 64 cells of a row, from {@code column} on, set if it is free. None beyond the field is. */
    public long freeFrom(int row, int column) {
        if (row < 0 || row >= rows || column >= columns || column <= -64) {
            return 0;
        }
        int first = cell(row, Math.max(0, column));
        long next = (first >>> 6) + 1 < free.length ? free[(first >>> 6) + 1] : 0;
        long cells = (free[first >>> 6] >>> first) | (next << 1 << ~first);
        return column >= 0 && column + 64 <= columns
                ? cells
                : (cells << Math.max(0, -column)) & Bits.range(0, columns - column);
    }

    /** Frees up to 64 cells of a row, from {@code column} on: those whose bit is set, the first of them lowest. */
    public void setFree(int row, int column, long cells) {
        Bits.setFrom(free, cell(row, column), cells);
    }

    /** Frees the cells of a row whose bits are set. There is a word for each 64 columns, and no bit beyond them. */
    public void setRow(int row, long[] cells) {
        if (stride % 64 == 0) {
            System.arraycopy(cells, 0, free, row * (stride / 64), cells.length);
        } else {
            for (int word = 0; word < cells.length; word++) {
                setFree(row, 64 * word, cells[word]);
            }
        }
    }

    /** The bits themselves, for a reader to fill. */
    public long[] words() {
        return free;
    }

    public Span row(int row) {
        return new Span(cell(row, 0), cell(row, columns));
    }
}
