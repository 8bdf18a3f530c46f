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
        swapBlocks(words, from, 16, 0x0000_0000_FFFF_FFFFL, 0x0000_FFFF_0000_FFFFL);
        swapBlocks(words, from, 4, 0x00FF_00FF_00FF_00FFL, 0x0F0F_0F0F_0F0F_0F0FL);
        swapBlocks(words, from, 1, 0x3333_3333_3333_3333L, 0x5555_5555_5555_5555L);
    }

    /** Swaps the blocks of twice this side across the diagonal, then those of this side, so each word is loaded once for both. */
    private static void swapBlocks(long[] words, int from, int side, long wide, long narrow) {
        for (int i = 0; i < 16; i++) {
            int at = from + (i & (side - 1)) + 4 * (i & -side);
            long first = words[at];
            long second = words[at + side];
            long third = words[at + 2 * side];
            long fourth = words[at + 3 * side];
            long odd = ((first >>> (2 * side)) ^ third) & wide;
            long even = ((second >>> (2 * side)) ^ fourth) & wide;
            swap(words, at, side, first ^ (odd << (2 * side)), second ^ (even << (2 * side)), side, narrow);
            swap(words, at + 2 * side, side, third ^ odd, fourth ^ even, side, narrow);
        }
    }

    /** Byte {@code i} of word {@code j} becomes byte {@code j} of word {@code i}, for 8 words. */
    public static void transposeBytes(long[] words, int from) {
        swapBytes(words, from, 4, 0x0000_0000_FFFF_FFFFL);
        swapBytes(words, from, 2, 0x0000_FFFF_0000_FFFFL);
        swapBytes(words, from, 1, 0x00FF_00FF_00FF_00FFL);
    }

    private static void swapBytes(long[] words, int from, int side, long mask) {
        for (int i = 0; i < 4; i++) {
            int at = from + i + (i & -side);
            swap(words, at, side, words[at], words[at + side], Byte.SIZE * side, mask);
        }
    }

    private static void swap(long[] words, int at, int apart, long upper, long lower, int shift, long mask) {
        long differing = ((upper >>> shift) ^ lower) & mask;
        words[at] = upper ^ (differing << shift);
        words[at + apart] = lower ^ differing;
    }

    private static long below(int bit) {
        return bit >= 64 ? -1 : ~(-1L << Math.max(0, bit));
    }

    /** Java 17 compiles {@code Math.max} of longs to a branch, which an inner loop would mispredict. */
    public static long max(long one, long other) {
        return one - ((one - other) & (one - other) >> 63);
    }
}
