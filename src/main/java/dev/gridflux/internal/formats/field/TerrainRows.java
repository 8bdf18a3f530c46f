package dev.gridflux.internal.formats.field;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for a field with costs: an array of equal rows of ASCII cells with nothing between them, read straight from
 * the job's line. Whatever is unusual, faults and marks included, is declined and left to the general reader.
 */
final class TerrainRows {
    /** For each byte: what it costs, or 0 if it is no free cell. */
    private final byte[] prices = new byte[256];

    private final boolean[] isWall = new boolean[256];
    private final boolean[] seen = new boolean[256];
    private final byte[] json;

    private TerrainRows(byte[] json, Legend legend) {
        this.json = json;
        for (char cell = '!'; cell <= '~'; cell++) {
            String text = String.valueOf(cell);
            Legend.Meaning meaning = Grid.isPlainCell(cell) ? legend.meaningOf(text) : Legend.Meaning.UNKNOWN;
            prices[cell] =
                    (byte) (meaning == Legend.Meaning.FREE ? legend.costs().getOrDefault(text, 1) : 0);
            isWall[cell] = meaning == Legend.Meaning.BLOCKED;
        }
    }

    /** The field with no moves, or null. */
    static @Nullable EscapeInput read(JsonValue value, JobMembers members, Limits limits) {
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
        TerrainRows reader = new TerrainRows(value.bytes(), Legend.of(members));
        long bytes = (1 + Byte.SIZE) * BitGrid.bytesFor(rows, columns);
        members.claim(bytes);
        EscapeInput field = reader.read(value, new BitGrid(rows, columns));
        members.release(field == null ? bytes : 0);
        return field;
    }

    private @Nullable EscapeInput read(JsonValue rows, BitGrid grid) {
        byte[] costs = new byte[grid.rows() * grid.stride()];
        int row = 0;
        for (JsonValue text : rows.elements()) {
            translate(text.start() + 1, grid.columns(), costs, grid.cell(row, 0));
            markFree(row++, costs, grid);
        }
        if (present().anyMatch(cell -> prices[cell] == 0 && !isWall[cell])) {
            return null;
        }
        String walls = present()
                .filter(cell -> isWall[cell])
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        Terrain terrain =
                Terrain.of(costs, present().map(cell -> prices[cell] & 0xFF).filter(price -> price > 0));
        return new EscapeInput(grid, List.of(), null, List.of(), false, terrain, walls);
    }

    private void translate(int from, int count, byte[] costs, int firstCell) {
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            // Terrain often comes in patches.
            if (i > 0 && Bytes.longAt(json, from + i) == Bytes.longAt(json, from + i - 8)) {
                Bytes.putLong(costs, firstCell + i, Bytes.longAt(costs, firstCell + i - 8));
            } else {
                Bytes.putLong(costs, firstCell + i, translate(Bytes.longAt(json, from + i)));
            }
        }
        for (; i < count; i++) {
            costs[firstCell + i] = (byte) priceOf(json[from + i]);
        }
    }

    private long translate(long cells) {
        long eight = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            eight |= priceOf((byte) (cells >>> shift)) << shift;
        }
        return eight;
    }

    private long priceOf(byte cell) {
        seen[cell & 0xFF] = true;
        return prices[cell & 0xFF] & 0xFFL;
    }

    /** Frees the cells of a row that have a cost, and gives the others the 1 that a {@link Terrain} has for them. */
    private static void markFree(int row, byte[] costs, BitGrid grid) {
        int first = grid.cell(row, 0);
        for (int column = 0; column < grid.columns(); column += 64) {
            int count = Math.min(64, grid.columns() - column);
            long free = 0;
            int i = 0;
            for (; i + 8 <= count; i += 8) {
                long eight = Bytes.longAt(costs, first + column + i);
                long marks = Bytes.nonZeroBytes(eight);
                free |= Bytes.marksAsBits(marks) << i;
                Bytes.putLong(costs, first + column + i, eight | (~marks >>> 7 & 0x0101_0101_0101_0101L));
            }
            for (; i < count; i++) {
                free |= costs[first + column + i] == 0 ? 0 : 1L << i;
                costs[first + column + i] |= (byte) (~free >>> i & 1);
            }
            grid.setFree(row, column, free);
        }
    }

    private IntStream present() {
        return IntStream.range(0, seen.length).filter(cell -> seen[cell]);
    }
}
