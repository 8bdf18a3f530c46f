package dev.gridflux.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.notation.CellPacker;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a field as the object {@code {"rows":..,"columns":..,"bits":".."}}. */
final class BitsGrid {
    private BitsGrid() {}

    static Members.Json of(int rows, int columns, ByteBuffer bits) {
        byte[] head = ("{\"rows\":" + rows + ",\"columns\":" + columns + ",\"bits\":\"").getBytes(ISO_8859_1);
        return new Members.Json(List.of(head, Base64.getEncoder().encode(bits).array(), "\"}".getBytes(ISO_8859_1)));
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
        if (!packCells(rows, columns, new CellPacker(free))) {
            return null;
        }
        toBlockedFirstHighest(free);
        ByteBuffer bits = ByteBuffer.allocate(Long.BYTES * free.length).order(ByteOrder.LITTLE_ENDIAN);
        bits.asLongBuffer().put(free);
        // The packer pads a row with blocked cells, and this form with zeros.
        for (int last = rowBytes - 1; last < size; last += rowBytes) {
            bits.array()[last] &= (byte) (0xFF << (-columns & 7));
        }
        return of(rows.size(), columns, bits.limit(size));
    }

    /** Every row goes through the same two buffers, or a field would leave a megabyte of garbage. */
    private static boolean packCells(List<?> rows, int columns, CellPacker packer) {
        CharsetEncoder encoder = ISO_8859_1.newEncoder();
        CharBuffer characters = CharBuffer.allocate(columns);
        ByteBuffer cells = ByteBuffer.allocate(columns);
        for (Object row : rows) {
            if (!(row instanceof String text) || text.length() != columns) {
                return false;
            }
            text.getChars(0, columns, characters.array(), 0);
            if (encoder.encode(characters.clear(), cells.clear(), true).isError()
                    || !packer.addRow(cells, 0, columns, (columns + 7) & -8)) {
                return false;
            }
        }
        return packer.finish();
    }

    /** Reverses the bits of each byte. The JIT vectorizes this, and not {@link Long#reverse}. */
    private static void toBlockedFirstHighest(long[] free) {
        for (int i = 0; i < free.length; i++) {
            long pairs = Bytes.swapBits(~free[i], Bytes.ONES * 0x55, 1);
            free[i] = Bytes.swapBits(Bytes.swapBits(pairs, Bytes.ONES * 0x33, 2), Bytes.ONES * 0x0F, 4);
        }
    }
}
