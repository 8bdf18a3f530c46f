package dev.gridflux.internal.protocol;

import dev.gridflux.internal.notation.BitRows;
import dev.gridflux.internal.notation.BitRowsReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has come of a line that spans chunks. Its text is kept in parts, to be joined off the event loop, or in one array
 * if its size was guessed well. The rows of a field are kept as bits instead. Used by one thread at a time.
 */
final class PartialLine {
    /** Shorter parts are gathered into one, or a client that sends single bytes would cost many times its line. */
    private static final int MIN_PART_BYTES = 4096;

    private static final byte[] NOTHING = {};

    // The full parts, and a last one that has room.
    private List<byte[]> parts = new ArrayList<>();
    private byte[] tail = NOTHING;
    private int tailBytes;

    private @Nullable BitRowsReader rowsReader;
    private @Nullable BitRows rows;

    /** Adds the line's first bytes, and looks for rows in them. */
    void startWithRows(byte[] bytes, int from, int to) {
        BitRowsReader reader = BitRowsReader.find(bytes, from, to);
        if (reader == null) {
            add(bytes, from, to);
            return;
        }
        int firstRow = from + reader.offset();
        add(bytes, from, firstRow);
        rowsReader = reader;
        ByteBuffer rest = ByteBuffer.wrap(bytes, firstRow, to - firstRow);
        addRows(rest);
        add(bytes, rest.position(), to);
    }

    /** Takes as much of the chunk as goes on with the rows, and moves its position past that. */
    void addRows(ByteBuffer chunk) {
        if (rowsReader != null && !rowsReader.read(chunk)) {
            endRows();
        }
    }

    /** Copies from the chunk into the room that is left, up to a line end, and moves its position past that. */
    void addText(ByteBuffer chunk, Framing framing) {
        int fits = Math.min(chunk.remaining(), tail.length - tailBytes);
        chunk.get(chunk.position(), tail, tailBytes, fits);
        int lineEnd = framing.lineEnd(tail, tailBytes, tailBytes + fits);
        int kept = lineEnd < 0 ? fits : lineEnd - tailBytes;
        tailBytes += kept;
        chunk.position(chunk.position() + kept);
    }

    /** Adds text that holds no line end. The array must not change afterwards. */
    void add(byte[] bytes, int from, int to) {
        int rest = append(bytes, from, to);
        if (rest < to) {
            trim();
            if (to - rest >= MIN_PART_BYTES) {
                parts.add(to - rest == bytes.length ? bytes : Arrays.copyOfRange(bytes, rest, to));
            } else {
                tail = new byte[MIN_PART_BYTES];
                append(bytes, rest, to);
            }
        }
    }

    /** Moves the text to an array of this size, unless the line is a field and so has little text. */
    void preallocate(int size) {
        if (rowsReader == null && rows == null) {
            trim();
            List<byte[]> sofar = parts;
            parts = new ArrayList<>();
            tail = new byte[size];
            sofar.forEach(part -> append(part, 0, part.length));
        }
    }

    /** Gives up the room that the line has not used. */
    void trim() {
        if (tailBytes > 0) {
            parts.add(tailBytes == tail.length ? tail : Arrays.copyOf(tail, tailBytes));
        }
        tail = NOTHING;
        tailBytes = 0;
    }

    void moveTo(SpilledLine file) {
        trim();
        parts.forEach(part -> file.append(part, 0, part.length));
        parts.clear();
    }

    /** The line's first {@code size} bytes. */
    Line toLine(long number, int size) {
        endRows();
        // Only the line's own bytes are counted in the budget, so it must nearly fill its array.
        if (rows == null && parts.isEmpty() && size >= tail.length - tail.length / 8) {
            return Line.within(number, tail, 0, size);
        }
        trim();
        return Line.across(number, parts, rows, size);
    }

    private void endRows() {
        if (rowsReader != null) {
            rows = rowsReader.rows();
            byte[] text = rowsReader.leftOver();
            rowsReader = null;
            add(text, 0, text.length);
        }
    }

    /** Copies what fits into the tail, and returns where the rest begins. */
    private int append(byte[] bytes, int from, int to) {
        int fits = Math.min(to - from, tail.length - tailBytes);
        System.arraycopy(bytes, from, tail, tailBytes, fits);
        tailBytes += fits;
        return from + fits;
    }
}
