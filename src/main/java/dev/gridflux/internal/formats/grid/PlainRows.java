package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The fast path: an array of rows of ASCII characters, packed or one space apart, read straight from the job's line.
 * It declines all else, faults and possible decorations included, and leaves that to {@link GridReader}.
 */
final class PlainRows {

    private static final boolean[] PLAIN = new boolean[256];

    static {
        for (char c = '!'; c <= '~'; c++) {
            PLAIN[c] = Grid.isPlainCell(c);
        }
    }

    private PlainRows() {}

    /** Each cell's symbol is its character. */
    static @Nullable Grid read(JsonValue value, int maxCells) {
        if (!value.isArray()) {
            return null;
        }
        byte[] json = value.bytes();
        int end = value.end();
        byte[] cells = new byte[Math.min(value.length(), maxCells)];
        int count = 0;
        int rows = 0;
        int columns = 0;
        boolean anySpaced = false;
        int at = value.start();
        do {
            at = Bytes.skipSpace(json, at + 1, end);
            if (json[at++] != '"' || json[at] == '"') {
                return null;
            }
            int rowStart = count;
            boolean spaced = json[at + 1] == ' ';
            anySpaced |= spaced;
            while (true) {
                byte c = json[at++];
                if (!PLAIN[c & 0xFF] || count == cells.length) {
                    return null;
                }
                cells[count++] = c;
                if (json[at] == '"') {
                    break;
                }
                if (spaced && json[at++] != ' ') {
                    return null;
                }
            }
            if (rows++ == 0) {
                columns = count;
            } else if (count - rowStart != columns) {
                return null;
            }
            at = Bytes.skipSpace(json, at + 1, end);
        } while (json[at] == ',');
        boolean mayHaveLabels =
                anySpaced && Bytes.indexOf(cells, 0, count, '1') >= 0 && !hasInnerDigit(cells, rows, columns);
        return mayHaveLabels ? null : new Grid(rows, columns, Grid.trimmed(cells, count), null, Symbols.ASCII, false);
    }

    /** A digit above 1 away from the edges shows that the digits along them are cells, and no {@link AxisLabels}. */
    private static boolean hasInnerDigit(byte[] cells, int rows, int columns) {
        for (int row = 1; row < rows - 1; row++) {
            for (int cell = row * columns + 1; cell < (row + 1) * columns - 1; cell++) {
                if (cells[cell] > '1' && cells[cell] <= '9') {
                    return true;
                }
            }
        }
        return false;
    }

    /** Numbers the symbols of a grid that was {@link #read} here, in place. */
    static Grid numbered(int rows, int columns, byte[] cells) {
        Symbols symbols = new Symbols();
        for (int cell = 0; cell < rows * columns; cell++) {
            cells[cell] = (byte) symbols.numberOfAscii(cells[cell]);
        }
        return new Grid(rows, columns, cells, null, symbols.toArray(), false);
    }
}
