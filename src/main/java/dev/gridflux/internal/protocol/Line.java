package dev.gridflux.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.notation.BitRows;
import dev.gridflux.internal.notation.BitRowsReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a stream, without its line end. Used by one thread at a time. */
public final class Line {
    private static final byte[] NOTHING = {};

    private enum Fate {
        KEPT,
        TOO_LONG,
        SKIPPED
    }

    private final long number;
    private final int size;
    private final Fate fate;
    private List<byte[]> parts;
    private int start;
    private @Nullable SpilledLine spilled;

    /** What the parts lack. */
    private @Nullable BitRows rows;

    private Line(long number, List<byte[]> parts, int start, int size, Fate fate) {
        this.number = number;
        this.parts = parts;
        this.start = start;
        this.size = size;
        this.fate = fate;
    }

    /** A whole array that belongs to no stream. */
    public static Line of(byte[] bytes) {
        return within(0, bytes, 0, bytes.length);
    }

    static Line within(long number, byte[] chunk, int start, int size) {
        return new Line(number, List.of(chunk), start, size, Fate.KEPT);
    }

    /** The first {@code size} bytes of the parts with the rows put back. */
    static Line across(long number, List<byte[]> parts, @Nullable BitRows rows, int size) {
        Line line = new Line(number, parts, 0, size, Fate.KEPT);
        line.rows = rows;
        return line;
    }

    static Line tooLong(long number) {
        return new Line(number, List.of(NOTHING), 0, 0, Fate.TOO_LONG);
    }

    static Line spilled(long number, SpilledLine file) {
        Line line = tooLong(number);
        line.spilled = file;
        return line;
    }

    /** Where a line past the limit is, if it was kept at all. The caller closes it. */
    public @Nullable SpilledLine spilled() {
        return spilled;
    }

    static Line skipped(long number) {
        return new Line(number, List.of(NOTHING), 0, 0, Fate.SKIPPED);
    }

    /** From 1; or 0 if the line belongs to no stream. */
    public long number() {
        return number;
    }

    public int size() {
        return size;
    }

    /** Whether the line was past the limit, and so was not stored. */
    public boolean isTooLong() {
        return fate == Fate.TOO_LONG;
    }

    /** Whether the line was not stored because there was no room for it. */
    public boolean isSkipped() {
        return fate == Fate.SKIPPED;
    }

    /** The array that holds the line. That takes time if the line came in parts, or has its rows as bits. */
    public byte[] bytes() {
        restoreRows();
        return joined(size);
    }

    /**
     * Holds the rows of a field as bits, if that was not done as they came, until {@link #bytes} is asked for.
     *
     * @return null unless they are most of the line: with little to gain, it would only be held twice over
     */
    @Nullable
    BitRows packRows() {
        BitRowsReader reader =
                rows == null && size > ControlLines.MAX_BYTES ? BitRowsReader.find(bytes(), start, end()) : null;
        if (reader != null) {
            int first = start + reader.offset();
            reader.read(ByteBuffer.wrap(bytes(), first, end() - first));
            BitRows read = reader.rows();
            if (isMostOfLine(read)) {
                parts = List.of(
                        Arrays.copyOfRange(bytes(), start, first),
                        Arrays.copyOfRange(bytes(), first + read.textBytes(), end()));
                start = 0;
                rows = read;
            }
        }
        return rows != null && isMostOfLine(rows) ? rows : null;
    }

    private boolean isMostOfLine(BitRows some) {
        return some.textBytes() > size / 2;
    }

    /** The line less the rows that are {@linkplain #packRows held as bits}, in an array that starts with it. */
    Line withoutRows() {
        int textSize = size - requireNonNull(rows).textBytes();
        return within(number, joined(textSize), 0, textSize);
    }

    private void restoreRows() {
        if (rows != null) {
            parts = List.of(rows.restore(joined(size - rows.textBytes()), size));
            rows = null;
        }
    }

    private byte[] joined(int textSize) {
        if (parts.size() > 1) {
            parts = List.of(copyParts(textSize, textSize));
        }
        return parts.get(0);
    }

    private byte[] copyParts(int textSize, int arraySize) {
        byte[] copy = new byte[arraySize];
        int at = 0;
        for (byte[] part : parts) {
            int length = Math.min(part.length - start, textSize - at);
            System.arraycopy(part, start, copy, at, length);
            at += length;
        }
        return copy;
    }

    /** Where the line starts in {@link #bytes}, after any BOM: files get concatenated, so any line may have one. */
    public int start() {
        return Bytes.skipBom(bytes(), start, end());
    }

    public int end() {
        return start + size;
    }

    public byte[] toByteArray() {
        return start == 0 && bytes().length == size ? bytes() : Arrays.copyOfRange(bytes(), start, end());
    }

    /** A copy that ends with a line feed. A line that came in parts is not joined first. */
    public byte[] withLineEnd() {
        restoreRows();
        byte[] copy = copyParts(size, size + 1);
        copy[size] = '\n';
        return copy;
    }

    public boolean isBlank() {
        byte[] first = parts.get(0);
        int firstEnd = Math.min(first.length, end());
        int afterPossibleBom = Math.min(start + 3, firstEnd);
        // Looks at the first part alone where it can, so that a long line is not joined here.
        return fate == Fate.KEPT
                && Bytes.skipSpace(first, afterPossibleBom, firstEnd) == firstEnd
                && Bytes.skipSpace(bytes(), start(), end()) == end();
    }
}
