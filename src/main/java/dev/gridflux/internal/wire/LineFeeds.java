package dev.gridflux.internal.wire;

import dev.gridflux.internal.json.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a line that may be long. Such a line is copied a block at a time into longs, where the JIT tests it with
 * vector instructions and needs no call inlined, however deep in a transport's stack it is. Used by one thread at a time.
 */
final class LineFeeds {
    private static final int NEAR_BYTES = 512;
    private static final int BLOCK_LONGS = 512;
    private static final int BLOCK_BYTES = BLOCK_LONGS * Long.BYTES;

    private long @Nullable [] block;

    /** The first index of a line feed in {@code [from, to)}, or -1. */
    int find(byte[] bytes, int from, int to) {
        int at = Math.min(to, from + NEAR_BYTES);
        int found = Bytes.indexOf(bytes, from, at, '\n');
        if (found < 0 && to - at >= BLOCK_BYTES) {
            at += skipBlocks(ByteBuffer.wrap(bytes, at, to - at));
        }
        return found >= 0 ? found : Bytes.indexOf(bytes, at, to, '\n');
    }

    /** How many bytes lie in the blocks before the first that has a line feed. */
    private int skipBlocks(ByteBuffer bytes) {
        long[] eights = block != null ? block : new long[BLOCK_LONGS];
        block = eights;
        LongBuffer all = bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        int skipped = 0;
        for (; all.remaining() >= BLOCK_LONGS; skipped += BLOCK_BYTES) {
            all.get(eights);
            if (mayHaveControl(eights) && hasLineFeed(eights)) {
                break;
            }
        }
        return skipped;
    }

    /** The quicker test. It takes four longs at a time, since Java 17 folds a vector into one long at every turn. */
    private static boolean mayHaveControl(long[] eights) {
        int quarter = BLOCK_LONGS / 4;
        long spaces = Bytes.ONES * ' ';
        long marks = 0;
        for (int i = 0; i < quarter; i++) {
            marks |= (eights[i] - spaces)
                    | (eights[i + quarter] - spaces)
                    | (eights[i + 2 * quarter] - spaces)
                    | (eights[i + 3 * quarter] - spaces);
        }
        return (marks & Bytes.HIGH_BITS) != 0;
    }

    private static boolean hasLineFeed(long[] eights) {
        long marks = 0;
        for (long eight : eights) {
            long others = eight ^ (Bytes.ONES * '\n');
            marks |= (others - Bytes.ONES) & ~others;
        }
        return (marks & Bytes.HIGH_BITS) != 0;
    }
}
