package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import java.util.Arrays;

/**
 * The least known cost of each cell, and the cells that wait to be expanded, in buckets by their estimated total.
 *
 * <p>A bucket is a twentieth of a step wide, and gives its newest cell first. So a cell may come out before one that is slightly
 * cheaper. Costs themselves are exact, and a cell whose cost then falls waits again. Used by one thread.
 */
final class Frontier {
    static final long UNREACHED = Long.MAX_VALUE;
    static final int BYTES_PER_CELL = 16;

    /** The first cell of each bucket, and the bits that say which have one. */
    static final int FIXED_BYTES = 68 << 10;

    private static final int BUCKET_SHIFT = 26;

    /** The ring reaches further than a step can raise a total. A total beyond it waits in the last bucket. */
    private static final int BUCKETS = 1 << 14;

    private static final int NONE = Integer.MIN_VALUE;

    /** For each cell its cost, and then the cells before and after it. Before a bucket's first is the bucket's complement. */
    private final long[] cells;

    private final long[] reached;
    private final int[] reachedWords;
    private int reachedCount;
    private final int[] firsts = new int[BUCKETS];
    private final long[] filled = new long[BUCKETS / 64];
    private int waiting;
    private long bucket;

    Frontier(BitGrid grid) {
        cells = new long[2 * grid.rows() * grid.stride()];
        reached = new long[grid.wordCount()];
        reachedWords = new int[reached.length];
    }

    void clear() {
        while (reachedCount > 0) {
            reached[reachedWords[--reachedCount]] = 0;
        }
        Arrays.fill(filled, 0);
        waiting = 0;
        bucket = 0;
    }

    long cost(int cell) {
        return (reached[cell >> 6] & (1L << cell)) == 0 ? UNREACHED : cells[2 * cell];
    }

    /** Gives a cell this cost, and makes it wait with this total. */
    void offer(int cell, long cost, long total) {
        long word = reached[cell >> 6];
        if ((word & (1L << cell)) == 0) {
            if (word == 0) {
                reachedWords[reachedCount++] = cell >> 6;
            }
            reached[cell >> 6] = word | (1L << cell);
        } else if (before(cell) != NONE) {
            remove(cell);
        }
        int slot =
                (int) (bucket + Math.max(0, Math.min(BUCKETS - 1, (total >> BUCKET_SHIFT) - bucket))) & (BUCKETS - 1);
        int next = (filled[slot >> 6] & (1L << slot)) == 0 ? NONE : firsts[slot];
        if (next != NONE) {
            link(next, cell, after(next));
        }
        cells[2 * cell] = cost;
        link(cell, ~slot, next);
        firsts[slot] = cell;
        filled[slot >> 6] |= 1L << slot;
        waiting++;
    }

    /** The next cell, or -1 if none has a total below the bound. */
    int poll(long bound) {
        if (waiting == 0) {
            return -1;
        }
        long ahead;
        while ((ahead = filled[((int) bucket & (BUCKETS - 1)) >> 6] >>> bucket) == 0) {
            bucket = (bucket | 63) + 1;
        }
        bucket += Long.numberOfTrailingZeros(ahead);
        if (bucket << BUCKET_SHIFT >= bound) {
            return -1;
        }
        int cell = firsts[(int) bucket & (BUCKETS - 1)];
        remove(cell);
        return cell;
    }

    /** False for a cell that came out early because its total was beyond the ring. */
    boolean isDue(long total) {
        return total >> BUCKET_SHIFT <= bucket;
    }

    private void remove(int cell) {
        int before = before(cell);
        int after = after(cell);
        if (after != NONE) {
            link(after, before, after(after));
        }
        if (before >= 0) {
            link(before, before(before), after);
        } else if (after != NONE) {
            firsts[~before] = after;
        } else {
            Bits.clear(filled, ~before);
        }
        link(cell, NONE, NONE);
        waiting--;
    }

    private int before(int cell) {
        return (int) (cells[2 * cell + 1] >> 32);
    }

    private int after(int cell) {
        return (int) cells[2 * cell + 1];
    }

    private void link(int cell, int before, int after) {
        cells[2 * cell + 1] = ((long) before << 32) | Integer.toUnsignedLong(after);
    }
}
