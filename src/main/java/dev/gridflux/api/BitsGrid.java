package dev.gridflux.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.notation.CellPacker;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a field as the object {@code {"rows":..,"columns":..,"bits":".."}}. */
final class BitsGrid {
    private BitsGrid() {}

    static Members.Json of(int rows, int columns, byte[] bits) {
        byte[] base64 = Base64.getEncoder().encode(bits);
        Output out = new Output(base64.length + 64);
        out.raw("{\"rows\":").number(rows).raw(",\"columns\":").number(columns);
        return new Members.Json(out.raw(",\"bits\":\"").raw(base64).raw("\"}").toByteArray());
    }

    /** Null unless the rows are strings of one length that hold nothing but cells. */
    static Members.@Nullable Json pack(List<?> rows) {
        int columns = !rows.isEmpty() && rows.get(0) instanceof String first ? first.length() : 0;
        int rowBytes = (columns + 7) / 8;
        if (columns == 0 || (long) rows.size() * rowBytes > 1 << 30) {
            return null;
        }
        int size = rows.size() * rowBytes;
        long[] free = new long[(size + 7) / 8];
        CellPacker packer = new CellPacker(free);
        for (Object row : rows) {
            // What is not Latin-1 becomes '?', which is no cell.
            byte[] cells = row instanceof String text ? text.getBytes(ISO_8859_1) : new byte[0];
            if (cells.length != columns || !packer.addRow(ByteBuffer.wrap(cells), 0, columns, 8 * rowBytes)) {
                return null;
            }
        }
        if (!packer.finish()) {
            return null;
        }
        byte[] bits = new byte[8 * free.length];
        for (int word = 0; word < free.length; word++) {
            Bytes.putLong(bits, 8 * word, blockedFirstHighest(free[word]));
        }
        // The packer pads a row with blocked cells, and this form with zeros.
        for (int last = rowBytes - 1; last < size; last += rowBytes) {
            bits[last] &= (byte) (0xFF << (-columns & 7));
        }
        return of(rows.size(), columns, Arrays.copyOf(bits, size));
    }

    private static long blockedFirstHighest(long free) {
        return Long.reverseBytes(Long.reverse(~free));
    }
}
