package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.Bits;

/**
 * A field's rows, or its columns, as bits that show where a straight run must stop: at a wall, at a goal, or just past the
 * corner of a wall beside it. A blocked bit lies between two lines, and at both ends. Used by one thread.
 */
final class Rays {
    private final int stride;
    private final long[] free;
    private final long[] goals;
    private final long[] stopsAhead;
    private final long[] stopsBack;

    Rays(int lines, int length) {
        stride = length + 1;
        free = new long[lines * stride / 64 + 1];
        goals = new long[free.length];
        stopsAhead = new long[free.length];
        stopsBack = new long[free.length];
    }

    int stride() {
        return stride;
    }

    int bit(int line, int position) {
        return line * stride + position + 1;
    }

    /** Frees up to 64 cells of a line. {@link #findStops} must follow. */
    void fill(int line, int position, long cells) {
        if (cells != 0) {
            Bits.setFrom(free, bit(line, position), cells);
        }
    }

    void findStops() {
        for (int word = 0; word < free.length; word++) {
            findStops(word);
        }
    }

    boolean isFree(int bit) {
        return Bits.isSet(free, bit);
    }

    void setFree(int bit, boolean isFree) {
        Bits.put(free, bit, isFree);
        for (int beside = bit - stride; beside <= bit + stride; beside += stride) {
            for (int word = Math.max(0, (beside - 1) >> 6); word <= (beside + 1) >> 6 && word < free.length; word++) {
                findStops(word);
            }
        }
    }

    void setGoal(int bit, boolean isGoal) {
        Bits.put(goals, bit, isGoal);
        findStops(bit >> 6);
    }

    /** How far the next stop is in this direction, 1 or -1; or 0 if that is a wall. */
    int run(int bit, int direction) {
        int word = (bit + direction) >> 6;
        long stops;
        int stop;
        if (direction > 0) {
            for (stops = stopsAhead[word] & (-1L << (bit + 1)); stops == 0; ) {
                stops = stopsAhead[++word];
            }
            stop = (word << 6) + Long.numberOfTrailingZeros(stops);
        } else {
            for (stops = stopsBack[word] & (-1L >>> -bit); stops == 0; ) {
                stops = stopsBack[--word];
            }
            stop = (word << 6) + 63 - Long.numberOfLeadingZeros(stops);
        }
        return (free[word] & (1L << stop)) == 0 ? 0 : Math.abs(stop - bit);
    }

    private void findStops(int word) {
        long ahead = ~free[word] | goals[word];
        long back = ahead;
        for (int beside = (word << 6) - stride; beside <= (word << 6) + stride; beside += 2 * stride) {
            ahead |= Bits.from(free, beside) & ~Bits.from(free, beside - 1);
            back |= Bits.from(free, beside) & ~Bits.from(free, beside + 1);
        }
        stopsAhead[word] = ahead;
        stopsBack[word] = back;
    }
}
