package dev.gridflux.internal.formats.field;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.json.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for a field with costs: an array of equal rows of ASCII cells with nothing between them, read straight from
 * the job's line. Whatever is unusual, faults and marks included, is declined and left to the general reader.
 */
final class TerrainRows {
    private static final int FREE = 0x100;
    private static final int DECLINED = 0x200;

    /** For each byte: its cost, with those flags. */
    private final int[] meanings = new int[256];

    private final boolean[] seen = new boolean[256];
    private final byte[] json;

    private TerrainRows(byte[] json, Legend legend) {
        this.json = json;
        Arrays.fill(meanings, DECLINED);
        for (char cell = '!'; cell <= '~'; cell++) {
            String text = String.valueOf(cell);
            Legend.Meaning meaning = Grid.isPlainCell(cell) ? legend.meaningOf(text) : Legend.Meaning.UNKNOWN;
            meanings[cell] = switch (meaning) {
                case FREE -> FREE | legend.costs().getOrDefault(text, 1);
                case BLOCKED -> 1;
                default -> DECLINED;
            };
        }
    }

    /** The field with no moves, or null. */
    static @Nullable EscapeInput read(JsonValue value, Fields fields, Limits limits) {
        int rows = 0;
        int length = 0;
        for (JsonValue row : value.isArray() ? value.elements() : List.<JsonValue>of()) {
            length = rows++ == 0 ? row.length() : length;
            if (!row.isString() || row.length() != length) {
                return null;
            }
        }
        int columns = length - "\"\"".length();
        if (columns < 1 || (long) rows * columns > limits.maxCells()) {
            return null;
        }
        TerrainRows reader = new TerrainRows(value.bytes(), Legend.of(fields));
        long bytes = (1 + Byte.SIZE) * BitGrid.bytesFor(rows, columns);
        fields.claim(bytes);
        EscapeInput field = reader.read(value, new BitGrid(rows, columns));
        fields.release(field == null ? bytes : 0);
        return field;
    }

    private @Nullable EscapeInput read(JsonValue rows, BitGrid grid) {
        byte[] costs = new byte[grid.rows() * grid.stride()];
        int row = 0;
        for (JsonValue text : rows.elements()) {
            for (int column = 0; column < grid.columns(); column += 64) {
                int count = Math.min(64, grid.columns() - column);
                grid.setFree(row, column, copy(text.start() + 1 + column, count, costs, grid.cell(row, column)));
            }
            row++;
        }
        if (present(DECLINED, DECLINED).findAny().isPresent()) {
            return null;
        }
        String walls = present(FREE, 0).mapToObj(Character::toString).collect(Collectors.joining());
        Terrain terrain = Terrain.of(costs, present(FREE, FREE).map(cell -> meanings[cell] & 0xFF));
        return new EscapeInput(grid, List.of(), null, null, false, terrain, walls);
    }

    /** Writes the costs of up to 64 cells, and returns a bit for each that is free. */
    private long copy(int from, int count, byte[] costs, int firstCell) {
        long free = 0;
        for (int i = count - 1; i >= 0; i--) {
            int cell = json[from + i] & 0xFF;
            int meaning = meanings[cell];
            seen[cell] = true;
            costs[firstCell + i] = (byte) meaning;
            free = 2 * free + (meaning >> Byte.SIZE & 1);
        }
        return free;
    }

    private IntStream present(int flag, int value) {
        return IntStream.range(0, seen.length).filter(cell -> seen[cell] && (meanings[cell] & flag) == value);
    }
}
