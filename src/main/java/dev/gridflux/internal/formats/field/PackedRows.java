package dev.gridflux.internal.formats.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.CellPacker;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The fast path: packed rows of equal length, read straight from the job's line. Finding them looks only at the first
 * row and at the gaps; packing checks the rest. Whatever is unusual, faults included, is declined and left to the
 * general reader.
 */
final class PackedRows {
    private static final int NONE = -1;
    private static final int LONGEST_REST_BYTES = 1024;

    /** What lies between two rows. */
    private enum RowGap {
        /** A comma between two strings of an array. */
        COMMA,
        /** White space with a line break in it. */
        LINE_BREAK,
        /** Any white space. */
        SPACE
    }

    private final byte[] json;
    private final int end;
    private final RowGap gap;
    private final int first;
    private final int columns;

    private int rows;
    private int afterLast;

    private PackedRows(JsonValue value, int from, RowGap gap) {
        json = value.bytes();
        end = value.end() - 1;
        this.gap = gap;

        first = from;
        columns = CellPacker.countCells(json, first, end);

        for (int at = first; at != NONE && isRowAt(at); at = nextRow(afterLast)) {
            rows++;
            afterLast = at + columns;
        }
    }

    /** The rows of a {@code grid}, if it holds nothing else. */
    static @Nullable PackedRows ofGrid(JsonValue grid) {
        byte[] json = grid.bytes();
        int last = grid.end() - 1;
        if (grid.isString()) {
            PackedRows found = new PackedRows(grid, skipSpace(json, grid.start() + 1), RowGap.LINE_BREAK);
            return found.rows > 0 && skipSpace(json, found.afterLast) == last && !found.mayHaveSpacesAsCells(grid)
                    ? found
                    : null;
        }
        int quote = grid.isArray() ? Bytes.skipSpace(json, grid.start() + 1, last) : NONE;
        if (quote == NONE || json[quote] != '"') {
            return null;
        }
        PackedRows found = new PackedRows(grid, quote + 1, RowGap.COMMA);
        return found.rows > 0 && Bytes.skipSpace(json, found.afterLast + 1, last) == last ? found : null;
    }

    /** The rows of an {@code input}, if they agree with its header and little {@linkplain #rest follows}. */
    static @Nullable PackedRows ofInput(JsonValue input) {
        if (!input.isString()) {
            return null;
        }
        byte[] json = input.bytes();
        int at = skipSpace(json, Bytes.skipBom(json, input.start() + 1, input.end()));
        long[] header = new long[2];
        for (int i = 0; i < header.length; i++) {
            for (; json[at] >= '0' && json[at] <= '9' && header[i] < Integer.MAX_VALUE; at++) {
                header[i] = header[i] * 10 + json[at] - '0';
            }
            if (skipSpace(json, at) == at) {
                return null;
            }
            at = skipSpace(json, at);
        }
        PackedRows found = new PackedRows(input, at, RowGap.SPACE);
        boolean agrees = found.rows > 0 && found.rows == header[0] && found.columns == header[1];
        return agrees && found.end - found.afterLast <= LONGEST_REST_BYTES ? found : null;
    }

    int rows() {
        return rows;
    }

    int columns() {
        return columns;
    }

    /** The text after the rows of an {@code input}. Ask only if they hold nothing but cells. */
    String rest() {
        return JsonValue.parse('"' + new String(json, afterLast, end + 1 - afterLast, UTF_8))
                .string();
    }

    /** Null unless the rows hold nothing but cells. */
    @Nullable
    BitGrid pack() {
        BitGrid grid = new BitGrid(rows, columns);
        CellPacker packer = new CellPacker(grid.words());
        ByteBuffer text = ByteBuffer.wrap(json);
        int at = first;
        for (int row = 0; row < rows && packer.addRow(text, at, columns, grid.stride()); row++) {
            at = nextRow(at + columns);
        }
        return packer.finish() ? grid : null;
    }

    /** Spaces beside the rows may be cells, unless a free cell is written in another way. */
    private boolean mayHaveSpacesAsCells(JsonValue text) {
        int at = first;
        while (at < end && CellPacker.FREE_CELLS.indexOf(json[at]) < 0) {
            at++;
        }
        return at == end && Bytes.indexOf(json, text.start(), end, ' ') >= 0;
    }

    private boolean isRowAt(int at) {
        if (columns > end - at || !CellPacker.isCell(json[at]) || !CellPacker.isCell(json[at + columns - 1])) {
            return false;
        }
        int after = at + columns;
        return gap == RowGap.COMMA ? after < end && json[after] == '"' : after == end || skipSpace(json, after) > after;
    }

    /** Where the next row would start, given the end of one. */
    private int nextRow(int after) {
        if (gap == RowGap.COMMA) {
            int comma = Bytes.skipSpace(json, after + 1, end);
            int quote = json[comma] == ',' ? Bytes.skipSpace(json, comma + 1, end) : end;
            return json[quote] == '"' ? quote + 1 : NONE;
        }
        int next = skipSpace(json, after);
        boolean parted = gap == RowGap.SPACE;
        for (int at = after; at < next && !parted; at++) {
            parted = json[at] == 'n' || json[at] == 'r';
        }
        return parted ? next : NONE;
    }

    /** Skips white space inside a string, whose closing quote stops it. */
    private static int skipSpace(byte[] json, int from) {
        int at = from;
        while (true) {
            if (json[at] == ' ') {
                at++;
            } else if (json[at] == '\\' && (json[at + 1] == 'n' || json[at + 1] == 'r' || json[at + 1] == 't')) {
                at += 2;
            } else {
                return at;
            }
        }
    }
}
