package dev.gridflux.internal.notation;

import dev.gridflux.internal.json.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a line's rows into {@link BitRows} as they arrive, while the processor's cache still holds them. That is the one
 * visit to their bytes: it also shows that they hold no line end, and nothing that JSON would escape. It knows no JSON,
 * only a pattern that repeats, and stops for good at the first byte that does not fit. Used by one thread at a time.
 */
public final class BitRowsReader {
    /** The bits of a narrower row would save no memory. */
    private static final int FEWEST_COLUMNS = 32;

    /** How far into a line the first row is looked for. */
    private static final int FARTHEST_START = 4096;

    private final int offset;
    private final BitRows.Pattern pattern;
    private final List<long[]> parts = new ArrayList<>();

    /** A row that the end of a chunk has cut. */
    private final ByteBuffer cutRow;

    private BitRowsReader(int offset, BitRows.Pattern pattern) {
        this.offset = offset;
        this.pattern = pattern;
        cutRow = ByteBuffer.allocate(pattern.rowBytes());
    }

    /** A reader of what follows the first two rows of the line that starts at {@code from}; null if it shows none. */
    public static @Nullable BitRowsReader find(byte[] line, int from, int to) {
        int first = from;
        int columns;
        while ((columns = CellPacker.countCells(line, first, to)) < FEWEST_COLUMNS) {
            first += columns + 1;
            if (first > Math.min(to, from + FARTHEST_START)) {
                return null;
            }
        }
        int gap = first + columns;
        int second = gap;
        while (second < Math.min(to, gap + Long.BYTES) && !CellPacker.isCell(line[second])) {
            second++;
        }
        if (CellPacker.countCells(line, second, to) != columns) {
            return null;
        }
        int end = second + columns;
        byte free = firstOf(CellPacker.FREE_CELLS, line, first, end, 'O');
        byte blocked = firstOf(CellPacker.BLOCKED_CELLS, line, first, end, free == '.' ? '#' : 'X');
        return new BitRowsReader(
                end - from, new BitRows.Pattern(Arrays.copyOfRange(line, gap, second), columns, free, blocked));
    }

    private static byte firstOf(String cells, byte[] line, int from, int to, char otherwise) {
        for (int at = from; at < to; at++) {
            if (cells.indexOf(line[at]) >= 0) {
                return line[at];
            }
        }
        return (byte) otherwise;
    }

    /** How far into the line the reading starts. */
    public int offset() {
        return offset;
    }

    /** Takes bytes from the chunk's position on. Returns false once the rows have ended. */
    public boolean read(ByteBuffer chunk) {
        boolean goesOn = true;
        while (goesOn && chunk.hasRemaining()) {
            boolean startsWithWholeRow = cutRow.position() == 0 && chunk.remaining() >= pattern.rowBytes();
            goesOn = startsWithWholeRow ? readWholeRows(chunk) : readCutRow(chunk);
        }
        return goesOn;
    }

    /** The bytes that it took after the last whole row. */
    public byte[] leftOver() {
        return Arrays.copyOf(cutRow.array(), cutRow.position());
    }

    public BitRows rows() {
        return new BitRows(offset, pattern, parts);
    }

    private boolean readWholeRows(ByteBuffer chunk) {
        int count = countRows(chunk);
        long[] words = new long[count * pattern.rowWords()];
        CellPacker packer = new CellPacker(words, pattern.free(), pattern.blocked());
        int at = chunk.position();
        for (int row = 0; row < count && packer.allOfPair(); row++, at += pattern.rowBytes()) {
            packer.addRow(chunk, at + pattern.gap().length, pattern.columns(), 64 * pattern.rowWords());
        }
        if (count == 0 || !packer.finish() || !packer.allOfPair()) {
            return false;
        }
        parts.add(words);
        chunk.position(at);
        return true;
    }

    /** How many rows, one after another, start with their gap and a cell, and lie wholly in the chunk. */
    private int countRows(ByteBuffer chunk) {
        ByteBuffer longs = chunk.slice().order(ByteOrder.LITTLE_ENDIAN);
        long gap = Bytes.longAt(Arrays.copyOf(pattern.gap(), Long.BYTES), 0);
        long mask = -1L >>> (-Byte.SIZE * pattern.gap().length);
        int most = chunk.remaining() / pattern.rowBytes();
        int count = 0;
        for (int at = 0; count < most; at += pattern.rowBytes(), count++) {
            if ((longs.getLong(at) & mask) != gap || !CellPacker.isCell(longs.get(at + pattern.gap().length))) {
                break;
            }
        }
        return count;
    }

    private boolean readCutRow(ByteBuffer chunk) {
        int from = cutRow.position();
        int size = Math.min(cutRow.remaining(), chunk.remaining());
        chunk.get(chunk.position(), cutRow.array(), from, size);
        boolean whole = size == cutRow.remaining();
        // A line that has ended must not wait here for the rest of a row.
        boolean fits = whole
                ? readWholeRows(ByteBuffer.wrap(cutRow.array()))
                : Bytes.indexOf(cutRow.array(), from, from + size, '\n') < 0;
        if (fits) {
            cutRow.position(whole ? 0 : from + size);
            chunk.position(chunk.position() + size);
        }
        return fits;
    }
}
