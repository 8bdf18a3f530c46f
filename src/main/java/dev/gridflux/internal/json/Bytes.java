package dev.gridflux.internal.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in byte arrays, eight bytes at a time. */
public final class Bytes {
    /** A one in each byte: multiplying by a byte repeats it eight times. */
    public static final long ONES = 0x0101010101010101L;

    /** The top bit of each byte. */
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final int LONG_RUN_BYTES = 32;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Eight bytes, the first of them lowest. */
    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long eight) {
        LONGS.set(bytes, at, eight);
    }

    /** The first index of {@code wanted} in {@code [from, to)}, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        long pattern = ONES * wanted;
        int at = from;
        for (; at < to - 7; at += 8) {
            long hits = zeroBytes(longAt(bytes, at) ^ pattern);
            if (hits != 0) {
                return at + firstMarked(hits);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** The first index in {@code [from, to)} that is not JSON white space, or {@code to}. */
    public static int skipSpace(byte[] bytes, int from, int to) {
        // Tokens are at most one space apart as a rule, and starting a loop costs more than that.
        int at = from < to && bytes[from] == ' ' ? from + 1 : from;
        if (at >= to || bytes[at] > ' ') {
            return at;
        }
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Passes ASCII that stands for itself in a JSON string. */
    public static int skipPlain(byte[] bytes, int from, int end) {
        int at = from;
        for (; at < end - 7; at += 8) {
            long special = specials(longAt(bytes, at)) & HIGH_BITS;
            if (special != 0) {
                return at + firstMarked(special);
            }
            if (at - from == LONG_RUN_BYTES) {
                at = skipLongRun(bytes, skipCapitalsAndDigits(bytes, at, end), end);
            }
        }
        while (at < end && bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\') {
            at++;
        }
        return at;
    }

    /** Passes 32 plain bytes at a time. The eight at {@code from} are plain, and so are those at the index returned. */
    private static int skipLongRun(byte[] bytes, int from, int end) {
        int at = from;
        for (; at < end - 39; at += 32) {
            long special = specials(longAt(bytes, at + 8))
                    | specials(longAt(bytes, at + 16))
                    | specials(longAt(bytes, at + 24))
                    | specials(longAt(bytes, at + 32));
            if ((special & HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }

    /** As {@link #skipLongRun}, in half the steps, for what lies between the quote and the backslash. */
    private static int skipCapitalsAndDigits(byte[] bytes, int from, int end) {
        int at = from;
        for (; at < end - 39; at += 32) {
            long outside = outside(longAt(bytes, at + 8))
                    | outside(longAt(bytes, at + 16))
                    | outside(longAt(bytes, at + 24))
                    | outside(longAt(bytes, at + 32));
            if ((outside & HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }

    private static long outside(long eight) {
        return (eight - ONES * '#') | (eight + ONES * (0x80 - '\\'));
    }

    /** The top bit is set in the first byte that is not plain, and in none before it. */
    private static long specials(long eight) {
        // Flipping one bit moves the quote to 0x20, next to the controls, so one subtraction finds both.
        return ((eight ^ (ONES * 2)) - ONES * 0x21) | ((eight ^ (ONES * '\\')) - ONES) | eight;
    }

    /** The first index in {@code [from, to)} of a byte below a space, or {@code to}. */
    public static int skipToControl(byte[] bytes, int from, int to) {
        int at = from;
        for (; at < to - 7; at += 8) {
            long eight = longAt(bytes, at);
            long controls = (eight - ONES * ' ') & ~eight & HIGH_BITS;
            if (controls != 0) {
                return at + firstMarked(controls);
            }
        }
        while (at < to && (bytes[at] & 0xFF) >= ' ') {
            at++;
        }
        return at;
    }

    public static boolean isSpace(int b) {
        return b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t');
    }

    /** The index after a UTF-8 byte order mark at {@code from}, or {@code from} if there is none. */
    public static int skipBom(byte[] bytes, int from, int to) {
        boolean marked = to - from >= 3
                && bytes[from] == (byte) 0xEF
                && bytes[from + 1] == (byte) 0xBB
                && bytes[from + 2] == (byte) 0xBF;
        return marked ? from + 3 : from;
    }

    /** Marks the first zero byte with its top bit. Later bytes may be marked wrongly. */
    static long zeroBytes(long eight) {
        return (eight - ONES) & ~eight & HIGH_BITS;
    }

    /** Marks each byte that is not zero with its top bit. */
    public static long nonZeroBytes(long eight) {
        return (((eight & ~HIGH_BITS) + ~HIGH_BITS) | eight) & HIGH_BITS;
    }

    /** A bit for each byte, the first lowest. */
    public static long marksAsBits(long marks) {
        return (marks * 0x0002_0408_1020_4081L) >>> 56;
    }

    /** Exchanges the bits in the mask with those that lie {@code distance} higher. */
    public static long swapBits(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }

    static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }
}
