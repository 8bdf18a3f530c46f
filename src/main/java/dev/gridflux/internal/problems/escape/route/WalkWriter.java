package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;

/** Writes a route's cells, counted from 1, with one store for each number and the separator that follows it. */
final class WalkWriter implements PieceWriter {
    private static final int CELLS_PER_BATCH = 256;
    private static final int MOST_BYTES_PER_CELL = 32;
    private static final int GROUP = 10_000;

    /** The digits of each number below {@link #GROUP}, packed. */
    private static final long[] DIGITS = digits();

    /** The same, each with the separator that follows it. */
    private static final long[] BEFORE_COMMA = followedBy(",");

    private static final long[] BEFORE_BRACKETS = followedBy("],[");
    private static final long[] BEFORE_SPACE = followedBy(" ");
    private static final long[] BEFORE_NEWLINE = followedBy("\n");
    private static final long[] BEFORE_ESCAPED_NEWLINE = followedBy("\\n");

    private final Walk walk;
    private final long[] rows;
    private final long[] columns;
    private final long[] columnsInString;

    /** What each move adds to a {@link #position}. */
    private final long[] offsets;

    private int index;

    /** The row in the high half, and the column in the low one. */
    private long position;

    private WalkWriter(Walk walk, long[] rows, long[] columns, long[] columnsInString) {
        this.walk = walk;
        this.rows = rows;
        this.columns = columns;
        this.columnsInString = columnsInString;
        offsets = new long[walk.moves().size()];
        for (int move = 0; move < offsets.length; move++) {
            offsets[move] = ((long) walk.moves().get(move).south() << 32)
                    + walk.moves().get(move).east();
        }
        position = ((walk.firstRow() + 1L) << 32) + walk.firstColumn() + 1;
    }

    /** {@code 1,7],[3,6} */
    static PieceWriter json(Walk walk) {
        return new WalkWriter(walk, BEFORE_COMMA, BEFORE_BRACKETS, BEFORE_BRACKETS);
    }

    /** One cell a line, without the last line end. */
    static PieceWriter text(Walk walk) {
        return new WalkWriter(walk, BEFORE_SPACE, BEFORE_NEWLINE, BEFORE_ESCAPED_NEWLINE);
    }

    @Override
    public boolean writeTo(Output out) {
        int last = walk.length() - 1;
        while (index < last) {
            if (out.isFull()) {
                return false;
            }
            writeBatch(out, Math.min(last, index + CELLS_PER_BATCH));
        }
        byte[] bytes = out.reserve(MOST_BYTES_PER_CELL);
        out.setSize(put(bytes, put(bytes, out.size(), (int) (position >>> 32), rows), (int) position, DIGITS));
        return true;
    }

    private void writeBatch(Output out, int end) {
        byte[] bytes = out.reserve((end - index) * MOST_BYTES_PER_CELL);
        long[] columnTexts = out.isInString() ? columnsInString : columns;
        int at = out.size();
        long cell = position;
        for (int i = index; i < end; i++) {
            at = put(bytes, put(bytes, at, (int) (cell >>> 32), rows), (int) cell, columnTexts);
            cell += offsets[walk.moveAfter(i)];
        }
        out.setSize(at);
        index = end;
        position = cell;
    }

    /** Returns the index after the number's text; up to seven bytes beyond it are overwritten. */
    private static int put(byte[] bytes, int at, int number, long[] texts) {
        return number >= 0 && number < texts.length
                ? put(bytes, at, texts[number])
                : putLarge(bytes, at, number, texts);
    }

    private static int putLarge(byte[] bytes, int at, int number, long[] texts) {
        int zerosAt = put(bytes, at, number / GROUP, DIGITS);
        Bytes.putLong(bytes, zerosAt, Bytes.ONES * '0');
        return put(bytes, zerosAt + 4 - lengthOf(DIGITS[number % GROUP]), texts[number % GROUP]);
    }

    private static int put(byte[] bytes, int at, long packed) {
        Bytes.putLong(bytes, at, packed);
        return at + lengthOf(packed);
    }

    private static long[] digits() {
        long[] texts = new long[GROUP];
        for (int n = 0; n < GROUP; n++) {
            long tens = n < 10 ? 0 : texts[n / 10];
            texts[n] = tens + ((long) ('0' + n % 10) << (8 * lengthOf(tens))) + (1L << 56);
        }
        return texts;
    }

    private static long[] followedBy(String separator) {
        long suffix = packed(separator);
        long[] texts = new long[GROUP];
        for (int n = 0; n < GROUP; n++) {
            texts[n] = DIGITS[n] + (suffix << (8 * lengthOf(DIGITS[n]))) + ((long) separator.length() << 56);
        }
        return texts;
    }

    /** A few ASCII characters, the first of them lowest, with their count in the top byte. */
    private static long packed(String ascii) {
        long packed = (long) ascii.length() << 56;
        for (int i = 0; i < ascii.length(); i++) {
            packed |= (long) ascii.charAt(i) << (8 * i);
        }
        return packed;
    }

    private static int lengthOf(long packed) {
        return (int) (packed >>> 56);
    }
}
