package dev.gridflux.internal.formats.field;

/** Sets of cells held 64 to a word, the first of them lowest. Java takes shift counts modulo 64, which is relied on. */
public final class Bits {
    private Bits() {}

    /** So many empty sets. The JVM allocates an array of arrays more slowly. */
    public static long[][] planes(int count, int words) {
        long[][] planes = new long[count][];
        for (int i = 0; i < count; i++) {
            planes[i] = new long[words];
        }
        return planes;
    }

    /** 1 or 0; 0 outside the array. */
    public static int at(long[] words, int bit) {
        int word = bit >> 6;
        return word >= 0 && word < words.length ? (int) (words[word] >>> bit) & 1 : 0;
    }

    /** The 64 bits from this one on; zeros outside the array. */
    public static long from(long[] words, int bit) {
        return (word(words, bit >> 6) >>> bit) | (word(words, (bit >> 6) + 1) << 1 << ~bit);
    }

    /** Sets those of the 64 bits from this one on that are set in {@code bits}, which must lie in the array. */
    public static void setFrom(long[] words, int bit, long bits) {
        words[bit >> 6] |= bits << bit;
        if (carried(bits, bit) != 0) {
            words[(bit >> 6) + 1] |= carried(bits, bit);
        }
    }

    public static void clearFrom(long[] words, int bit, long bits) {
        words[bit >> 6] &= ~(bits << bit);
        if (carried(bits, bit) != 0) {
            words[(bit >> 6) + 1] &= ~carried(bits, bit);
        }
    }

    private static long word(long[] words, int word) {
        return word >= 0 && word < words.length ? words[word] : 0;
    }

    public static boolean isSet(long[] words, int bit) {
        return at(words, bit) != 0;
    }

    public static void set(long[] words, int bit) {
        words[bit >>> 6] |= 1L << bit;
    }

    public static void clear(long[] words, int bit) {
        words[bit >>> 6] &= ~(1L << bit);
    }

    public static void put(long[] words, int bit, boolean isSet) {
        words[bit >>> 6] = (words[bit >>> 6] & ~(1L << bit)) | ((isSet ? 1L : 0) << bit);
    }

    /** What {@code bits << shift} pushes into the next word. */
    public static long carried(long bits, int shift) {
        return bits >>> 1 >>> ~shift;
    }

    /** The bits {@code [from, to)}, as far as they lie in a word. */
    public static long range(int from, int to) {
        return below(to) & ~below(from);
    }

    /** Bit {@code i} of word {@code j} becomes bit {@code j} of word {@code i}, for 64 words. */
    public static void transpose(long[] words, int from) {
        long mask = 0xFFFFFFFFL;
        for (int half = 32; half > 0; half >>= 1, mask ^= mask << half) {
            for (int i = 0; i < 64; i = (i + half + 1) & ~half) {
                long differing = ((words[from + i] >>> half) ^ words[from + i + half]) & mask;
                words[from + i] ^= differing << half;
                words[from + i + half] ^= differing;
            }
        }
    }

    private static long below(int bit) {
        return bit >= 64 ? -1 : ~(-1L << Math.max(0, bit));
    }

    /** Java 17 compiles {@code Math.max} of longs to a branch, which an inner loop would mispredict. */
    public static long max(long one, long other) {
        return one - ((one - other) & (one - other) >> 63);
    }
}
