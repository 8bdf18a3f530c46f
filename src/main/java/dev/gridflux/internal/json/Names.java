package dev.gridflux.internal.json;

import org.jspecify.annotations.Nullable;

/**
 * The short names that were decoded last. Jobs repeat a dozen names, and decoding and hashing those each time is a
 * tenth of a small job's cost. The table has a fixed size, whatever clients send. Any thread may call it: entries are
 * immutable, and a lost one is only decoded again.
 */
final class Names {
    private static final int SLOT_BITS = 10;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** JSON has no zero byte, so the two longs give the length too. */
    private record Decoded(long head, long tail, String text) {}

    private static final @Nullable Decoded[] RECENT = new Decoded[1 << SLOT_BITS];

    private Names() {}

    /** The same as {@link JsonStrings#decode}. */
    static String decode(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length >= 2 * Long.BYTES || from > bytes.length - 2 * Long.BYTES) {
            return JsonStrings.decode(bytes, from, to);
        }
        long lastBytes = ~(-1L << (Byte.SIZE * length));
        long head = Bytes.longAt(bytes, from) & (length < Long.BYTES ? lastBytes : -1);
        long tail = length < Long.BYTES ? 0 : Bytes.longAt(bytes, from + Long.BYTES) & lastBytes;
        int slot = (int) (((head + tail) * GOLDEN_RATIO) >>> -SLOT_BITS);
        Decoded entry = RECENT[slot];
        if (entry == null || entry.head != head || entry.tail != tail) {
            // Interned, it equals a name in the code without a look at its letters.
            entry = new Decoded(head, tail, JsonStrings.decode(bytes, from, to).intern());
            RECENT[slot] = entry;
        }
        return entry.text;
    }
}
