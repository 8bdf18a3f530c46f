package dev.gridflux.internal.problems;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * The memory of one search, handed out as it is touched. The engine lends it and takes it back whole, so the same pages
 * serve any map. Used by one thread at a time.
 */
public final class Pages {
    /** The length of a page. */
    public static final int WORDS = 82;

    /** With its header, and the references to it. */
    public static final int PAGE_BYTES = WORDS * Long.BYTES + 24;

    private static final int REFERENCE_BYTES = 4;

    private final List<Directory> directories = new ArrayList<>();
    private final List<long[]> pages = new ArrayList<>();
    private LongUnaryOperator limit = needed -> Long.MAX_VALUE;
    private int directoriesTaken;
    private int pagesTaken;
    private long usedBytes;
    private long allowedBytes;

    /** Starts a search. {@code newLimit} is told what the search needs, and returns what it may use, or throws. */
    public void lend(LongUnaryOperator newLimit) {
        limit = newLimit;
    }

    /** Ends a search, and lets go of what is beyond this size. */
    public void takeBack(long keptBytes) {
        long left = keptBytes;
        for (Iterator<Directory> each = directories.iterator(); each.hasNext(); ) {
            Directory directory = each.next();
            directory.clear();
            if (directory.bytes() <= left) {
                left -= directory.bytes();
            } else {
                each.remove();
            }
        }
        pages.subList((int) Math.min(pages.size(), left / PAGE_BYTES), pages.size())
                .clear();
        limit = needed -> Long.MAX_VALUE;
        directoriesTaken = 0;
        pagesTaken = 0;
        usedBytes = 0;
        allowedBytes = 0;
    }

    /** Counts an array that the search is about to make for itself. */
    public void count(long bytes) {
        usedBytes += bytes;
        if (usedBytes > allowedBytes) {
            allowedBytes = limit.applyAsLong(usedBytes);
        }
    }

    /** It holds whatever an earlier search left in it. */
    public long[] take() {
        count(PAGE_BYTES);
        if (pagesTaken == pages.size()) {
            pages.add(new long[WORDS]);
        }
        return pages.get(pagesTaken++);
    }

    /** An empty one, with at least so many entries. */
    public Directory directory(int size) {
        count((long) REFERENCE_BYTES * size);
        if (directoriesTaken == directories.size()) {
            directories.add(new Directory(size));
        } else if (directories.get(directoriesTaken).entries.length < size) {
            directories.set(directoriesTaken, new Directory(size));
        }
        return directories.get(directoriesTaken++);
    }

    /** Says which page holds each part of a map. Emptying it costs only what was entered. */
    public static final class Directory {
        /** For inner loops to read. An entry is null until it is put. */
        public final long[][] entries;

        private int[] entered = new int[64];
        private int size;

        private Directory(int length) {
            entries = new long[length][];
        }

        public long[] put(int index, long[] page) {
            if (size == entered.length) {
                entered = Arrays.copyOf(entered, 2 * size);
            }
            entered[size++] = index;
            entries[index] = page;
            return page;
        }

        /** The indexes that have been put. */
        public int[] indexes() {
            return Arrays.copyOf(entered, size);
        }

        private long bytes() {
            return (long) REFERENCE_BYTES * (entries.length + entered.length);
        }

        private void clear() {
            while (size > 0) {
                entries[entered[--size]] = null;
            }
        }
    }
}
