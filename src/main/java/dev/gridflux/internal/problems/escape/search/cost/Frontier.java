package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.problems.Pages;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The entries that wait to be expanded, in buckets by their estimated total.
 *
 * <p>A bucket is at most a quarter of the cheapest step wide, and gives its newest entry first. So a cell may come out before
 * one that is slightly cheaper. Costs themselves are exact, and a cell whose cost then falls is added again. The near buckets
 * are a ring of linked lists, and entries beyond it wait in a heap.
 */
final class Frontier {
    private static final int MOST_BUCKETS = 1 << 13;
    private static final int BYTES_PER_FAR_ENTRY = 32;

    private final Pages pages;
    private final int shift;
    private final int[] firsts;
    private final long[] filled;
    private final Queue<Far> far = new PriorityQueue<>();
    private int mostFar;

    /** Pairs of an entry and the index of the next pair, in a bucket or among the unused. Index 0 stands for none. */
    private int[] links = new int[512];

    private int linksMade = 2;
    private int firstUnused;
    private int inRing;
    private long bucket;

    /** The bucket at which the first far entry comes within the ring. */
    private long farDue = Long.MAX_VALUE;

    private record Far(long bucket, int entry) implements Comparable<Far> {
        @Override
        public int compareTo(Far other) {
            return Long.compare(bucket, other.bucket);
        }
    }

    /** A move seldom raises a total by more than {@code usualRise}. */
    Frontier(long cheapestStep, long usualRise, Pages pages) {
        this.pages = pages;
        shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(cheapestStep / 4);
        firsts = new int[(int) Math.min(MOST_BUCKETS, 2 * Long.highestOneBit(usualRise >> shift | 32))];
        filled = new long[firsts.length / 64];
    }

    /** No waiting entry has a lower total, but for those that were added with one. */
    long least() {
        return bucket << shift;
    }

    void add(int entry, long total) {
        long ahead = Math.max(0, (total >> shift) - bucket);
        if (ahead < firsts.length) {
            link(entry, (int) (bucket + ahead) & (firsts.length - 1));
        } else {
            addFar(new Far(bucket + ahead, entry));
        }
    }

    /** The next entry, or -1 if none has a total below the bound. */
    int poll(long bound) {
        int slot = (int) bucket & (firsts.length - 1);
        if (firsts[slot] == 0) {
            if (!turn()) {
                return -1;
            }
            slot = (int) bucket & (firsts.length - 1);
        }
        if (least() >= bound) {
            return -1;
        }
        int first = firsts[slot];
        firsts[slot] = links[first + 1];
        links[first + 1] = firstUnused;
        firstUnused = first;
        inRing--;
        return links[first];
    }

    /** Goes on to the next bucket that has an entry, if there is one. */
    private boolean turn() {
        Bits.clear(filled, (int) bucket & (firsts.length - 1));
        if (inRing > 0) {
            long ahead;
            while ((ahead = filled[((int) bucket & (firsts.length - 1)) >> 6] >>> bucket) == 0) {
                bucket = (bucket | 63) + 1;
            }
            bucket += Long.numberOfTrailingZeros(ahead);
        } else if (far.isEmpty()) {
            return false;
        } else {
            bucket = far.element().bucket;
        }
        while (farDue <= bucket) {
            Far due = far.remove();
            link(due.entry, (int) due.bucket & (firsts.length - 1));
            farDue = far.isEmpty() ? Long.MAX_VALUE : far.element().bucket - firsts.length + 1;
        }
        return true;
    }

    private void link(int entry, int slot) {
        int at = firstUnused != 0 ? firstUnused : newLink();
        firstUnused = links[at + 1];
        links[at] = entry;
        links[at + 1] = firsts[slot];
        firsts[slot] = at;
        filled[slot >> 6] |= 1L << slot;
        inRing++;
    }

    private int newLink() {
        if (linksMade == links.length) {
            pages.count((long) Integer.BYTES * linksMade);
            links = Arrays.copyOf(links, 2 * linksMade);
        }
        linksMade += 2;
        return linksMade - 2;
    }

    private void addFar(Far entry) {
        if (far.size() == mostFar) {
            mostFar++;
            pages.count(BYTES_PER_FAR_ENTRY);
        }
        far.add(entry);
        farDue = far.element().bucket - firsts.length + 1;
    }
}
