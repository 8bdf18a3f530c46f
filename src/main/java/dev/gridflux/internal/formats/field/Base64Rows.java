package dev.gridflux.internal.formats.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Rectangle;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as bits: base64 of the rows, each padded to whole bytes, with the first cell in the highest bit and 1 for
 * blocked. The tables that decode the characters also reverse and invert their bits, as a {@link BitGrid} wants them.
 */
public final class Base64Rows {
    private static final List<String> MEMBERS = List.of("rows", "columns", "bits");
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /** For each character, its six cells, the first of them lowest and set if free. Negative for other bytes. */
    private static final long[] CELLS = new long[256];

    /** The same for each two characters, the first of them in the low byte. */
    private static final short[] PAIR_CELLS = new short[1 << 16];

    /** The decoded bytes, and for text with escapes a string, its builder and two copies. */
    private static final int BYTES_PER_ESCAPED_BYTE = 8;

    static {
        Arrays.fill(CELLS, -1);
        for (int value = 0; value < ALPHABET.length(); value++) {
            CELLS[ALPHABET.charAt(value)] = Long.reverse(~value) >>> 58;
        }
        Arrays.fill(PAIR_CELLS, (short) -1);
        for (int pair = 0; pair < 64 * 64; pair++) {
            char first = ALPHABET.charAt(pair / 64);
            char second = ALPHABET.charAt(pair % 64);
            PAIR_CELLS[first | (second << 8)] = (short) (CELLS[first] | (CELLS[second] << 6));
        }
    }

    private final int rows;
    private final int columns;
    private final JsonValue bits;

    Base64Rows(JobMember grid, Limits limits) {
        try {
            JobMembers members = JobMembers.of(grid, MEMBERS);
            rows = members.required("rows").integer(1, Integer.MAX_VALUE);
            columns = members.required("columns").integer(1, Integer.MAX_VALUE);
            JobMember text = members.required("bits");
            if (!text.value().isString()) {
                throw text.expected("a string of base64");
            }
            bits = text.value();
        } catch (JobException fault) {
            throw grid.invalid("in a grid of bits, " + fault.getMessage());
        }
        Rectangle.requireWithinLimit((long) rows * columns, grid.name(), limits);
    }

    BitGrid read(JobMember grid) {
        return unpack(decode(grid));
    }

    /** The bytes that {@code bits} encodes. */
    public static byte[] pack(BitGrid grid) {
        int rowBytes = (grid.columns() - 1) / 8 + 1;
        byte[] bytes = new byte[grid.rows() * rowBytes];
        for (int at = 0; at < bytes.length; at++) {
            int column = at % rowBytes * 8;
            long blocked = ~grid.freeFrom(at / rowBytes, column) & Bits.range(0, grid.columns() - column);
            bytes[at] = (byte) (Long.reverse(blocked) >>> 56);
        }
        return bytes;
    }

    /** A grid with too few bits for its size is refused before any work. */
    long workingBytes() {
        int size = bits.length();
        long decoding = fitsWithoutEscapes() ? size : (long) BYTES_PER_ESCAPED_BYTE * size;
        return decoding + (characters() > size ? 0 : BitGrid.bytesFor(rows, columns));
    }

    private int rowBytes() {
        return (columns - 1) / 8 + 1;
    }

    private long byteCount() {
        return (long) rows * rowBytes();
    }

    /** How many the bits take, without the padding. */
    private long characters() {
        return (4 * byteCount() + 2) / 3;
    }

    private boolean fitsWithoutEscapes() {
        return unpaddedEnd(bits.bytes(), bits.start() + 1, bits.end() - 1) - (bits.start() + 1) == characters();
    }

    /** Padding may be left out, but if it is there it completes the last four characters. */
    private static int unpaddedEnd(byte[] text, int from, int to) {
        int end = to;
        while ((to - from) % 4 == 0 && end > Math.max(from, to - 2) && text[end - 1] == '=') {
            end--;
        }
        return end;
    }

    private byte[] decode(JobMember grid) {
        byte[] decoded = fitsWithoutEscapes() ? decode(bits.bytes(), bits.start() + 1) : null;
        if (decoded != null) {
            return decoded;
        }
        // Some writers of JSON escape / + or =, and some writers of base64 break their lines.
        String text = bits.string().replace("\n", "").replace("\r", "");
        byte[] ascii = text.getBytes(ISO_8859_1);
        int end = unpaddedEnd(ascii, 0, ascii.length);
        for (int at = 0; at < end; at++) {
            if (CELLS[ascii[at] & 0xFF] < 0) {
                throw grid.invalid("character " + (at + 1) + " of bits is "
                        + Errors.quote(Character.toString(text.codePointAt(at)))
                        + ", but base64 has only A to Z, a to z, 0 to 9, + and /, padded with = to a multiple of four");
            }
        }
        if (end != characters()) {
            throw grid.invalid("bits has " + end + " characters before any =, but " + rows + "x" + columns
                    + " cells take " + characters() + ", which are " + byteCount()
                    + " bytes: each row is padded to whole bytes");
        }
        return requireNonNull(decode(ascii, 0));
    }

    /** Null if a character is not base64. The array has room to read a long at any byte. */
    private byte @Nullable [] decode(byte[] text, int from) {
        int count = (int) characters();
        byte[] decoded = new byte[count / 8 * 6 + 2 * Long.BYTES];
        long all = 0;
        for (int group = 0; group < count / 8; group++) {
            long eight = Bytes.longAt(text, from + 8 * group);
            long cells = 0;
            for (int i = 0; i < 4; i++) {
                cells |= (long) PAIR_CELLS[(char) (eight >>> (16 * i))] << (12 * i);
            }
            all |= cells;
            Bytes.putLong(decoded, 6 * group, cells);
        }
        long last = 0;
        for (int i = 0; i < count % 8; i++) {
            last |= CELLS[text[from + count / 8 * 8 + i] & 0xFF] << (6 * i);
        }
        Bytes.putLong(decoded, count / 8 * 6, last);
        return (all | last) < 0 ? null : decoded;
    }

    private BitGrid unpack(byte[] decoded) {
        BitGrid grid = new BitGrid(rows, columns);
        long[] cells = new long[(columns + 63) / 64];
        long inLastWord = -1L >>> -columns;
        for (int row = 0, at = 0; row < rows; row++, at += rowBytes()) {
            for (int word = 0; word < cells.length; word++) {
                cells[word] = Bytes.longAt(decoded, at + Long.BYTES * word);
            }
            cells[cells.length - 1] &= inLastWord;
            grid.setRow(row, cells);
        }
        return grid;
    }
}
