package dev.gridflux.internal.problems.escape.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.BitRows;
import dev.gridflux.internal.notation.CellPacker;
import dev.gridflux.internal.problems.escape.model.BitGrid;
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
    private enum Gap {
        /** A comma between two strings of an array. */
        COMMA,
        /** White space with a line break in it. */
        LINE_BREAK,
        /** Any white space. */
        SPACE
    }

    private final byte[] json;
    private final int end;
    private final Gap gap;
    private final int first;
    private final int columns;
    private final @Nullable BitRows bitRows;
    private int rows;
    private int afterLast;

    /** Finds no rows unless {@code bitRows}, if there are any, follow one of them. */
    private PackedRows(JsonValue value, int from, Gap gap, @Nullable BitRows bitRows) {
        json = value.bytes();
        end = value.end() - 1;
        this.gap = gap;
        this.bitRows = bitRows;
        first = from;
        columns = CellPacker.countCells(json, first, end);
        boolean complete = bitRows == null;
        for (int at = first; at != NONE && isRowAt(at); at = nextRow(afterLast)) {
            rows++;
            afterLast = at + columns;
            // Their gap is the one before this row, and so has been found to part two rows.
            if (bitRows != null
                    && afterLast == bitRows.offset()
                    && rows > 1
                    && columns == bitRows.pattern().columns()) {
                rows += bitRows.count();
                complete = true;
            }
        }
        rows = complete ? rows : 0;
    }

    /** The rows of a {@code grid}, if it holds nothing else. */
    static @Nullable PackedRows ofGrid(JsonValue grid, @Nullable BitRows bitRows) {
        byte[] json = grid.bytes();
        int last = grid.end() - 1;
        if (grid.isString()) {
            PackedRows found = new PackedRows(grid, skipSpace(json, grid.start() + 1), Gap.LINE_BREAK, bitRows);
            return found.rows > 0 && skipSpace(json, found.afterLast) == last && !found.mayHaveSpacesAsCells(grid)
                    ? found
                    : null;
        }
        int quote = grid.isArray() ? Bytes.skipSpace(json, grid.start() + 1, last) : NONE;
        if (quote == NONE || json[quote] != '"') {
            return null;
        }
        PackedRows found = new PackedRows(grid, quote + 1, Gap.COMMA, bitRows);
        return found.rows > 0 && Bytes.skipSpace(json, found.afterLast + 1, last) == last ? found : null;
    }

    /** The rows of an {@code input}, if they agree with its header and little {@linkplain #rest follows}. */
    static @Nullable PackedRows ofInput(JsonValue input, @Nullable BitRows bitRows) {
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
        PackedRows found = new PackedRows(input, at, Gap.SPACE, bitRows);
        boolean agrees = found.rows > 0 && found.rows == header[0] && found.columns == header[1];
        return agrees && found.end - found.afterLast <= LONGEST_REST_BYTES ? found : null;
    }

    int rows() {
        return rows;
    }

    int columns() {
        return columns;
    }

    int restBytes() {
        return end - afterLast;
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
        if (bitRows == null) {
            return packText(first, rows, grid.stride(), grid.words()) ? grid : null;
        }
        int before = 1;
        for (int at = first; at + columns < bitRows.offset(); at = nextRow(at + columns)) {
            before++;
        }
        int after = rows - before - bitRows.count();
        int rowWords = bitRows.pattern().rowWords();
        long[] head = new long[before * rowWords];
        long[] tail = new long[after * rowWords];
        if (!packText(first, before, 64 * rowWords, head)
                || !packText(nextRow(bitRows.offset()), after, 64 * rowWords, tail)) {
            return null;
        }
        int row = grid.setRows(0, head);
        for (long[] part : bitRows.parts()) {
            row = grid.setRows(row, part);
        }
        grid.setRows(row, tail);
        return grid;
    }

    private boolean packText(int from, int count, int stride, long[] words) {
        CellPacker packer = new CellPacker(words);
        ByteBuffer text = ByteBuffer.wrap(json);
        int at = from;
        for (int row = 0; row < count && packer.addRow(text, at, columns, stride); row++) {
            at = nextRow(at + columns);
        }
        return packer.finish();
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
        return gap == Gap.COMMA ? after < end && json[after] == '"' : after == end || skipSpace(json, after) > after;
    }

    /** Where the next row would start, given the end of one. */
    private int nextRow(int after) {
        if (gap == Gap.COMMA) {
            int comma = Bytes.skipSpace(json, after + 1, end);
            int quote = json[comma] == ',' ? Bytes.skipSpace(json, comma + 1, end) : end;
            return json[quote] == '"' ? quote + 1 : NONE;
        }
        int next = skipSpace(json, after);
        boolean parted = gap == Gap.SPACE;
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
