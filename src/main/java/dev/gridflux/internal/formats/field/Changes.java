package dev.gridflux.internal.formats.field;

import java.util.Arrays;

/** The cells that a job changes, each once and sorted by their numbers. A cost of 0 blocks. It is immutable. */
public final class Changes {
    public static final Changes NONE = new Changes(new int[0], new char[0], false);

    private static final int MOST_RUNS = 2048;

    private final int[] cells;
    private final char[] costs;
    private final boolean areWeighted;

    /** Searches ask about most cells that they pass, so each run of cells knows the index of its first change. */
    private final int[] runStarts;

    private final int runBits;

    private Changes(int[] cells, char[] costs, boolean areWeighted) {
        this.cells = cells;
        this.costs = costs;
        this.areWeighted = areWeighted;
        int last = cells.length == 0 ? 0 : cells[cells.length - 1];
        runBits = Integer.SIZE - Integer.numberOfLeadingZeros(last / Math.min(MOST_RUNS, 16 * cells.length + 1));
        runStarts = new int[(last >> runBits) + 2];
        for (int cell : cells) {
            runStarts[(cell >> runBits) + 1]++;
        }
        for (int run = 1; run < runStarts.length; run++) {
            runStarts[run] += runStarts[run - 1];
        }
    }

    /** {@code entries} are pairs of a cell and its cost, of which a later one wins. The {@code blocked} cells win over all. */
    public static Changes of(int[] entries, int[] blocked) {
        int given = entries.length / 2;
        long[] keys = new long[given + blocked.length];
        boolean areWeighted = false;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (long) (i < given ? entries[2 * i] : blocked[i - given]) << 32 | i;
            areWeighted |= i < given && entries[2 * i + 1] > 1;
        }
        Arrays.sort(keys);
        int[] cells = new int[keys.length];
        char[] costs = new char[keys.length];
        int count = 0;
        for (long key : keys) {
            count -= count > 0 && cells[count - 1] == key >> 32 ? 1 : 0;
            cells[count] = (int) (key >> 32);
            costs[count++] = (char) ((int) key < given ? entries[2 * (int) key + 1] : 0);
        }
        return new Changes(Arrays.copyOf(cells, count), Arrays.copyOf(costs, count), areWeighted);
    }

    public int size() {
        return cells.length;
    }

    public int cell(int index) {
        return cells[index];
    }

    public int cost(int index) {
        return costs[index];
    }

    /** Whether an entry had a cost above 1, even one that lost to another. */
    public boolean areWeighted() {
        return areWeighted;
    }

    /** The index of a cell. If it has none, that is negative, as from a binary search. */
    public int indexOf(int cell) {
        int run = Math.min(Math.max(0, cell) >> runBits, runStarts.length - 2);
        return Arrays.binarySearch(cells, runStarts[run], runStarts[run + 1], cell);
    }

    /** The index of the first cell from this one on. */
    public int firstFrom(int cell) {
        int found = indexOf(cell);
        return found < 0 ? ~found : found;
    }

    /** Takes a bit for each of 64 cells, and gives the changed ones a bit that is set if their cost is at least {@code least}. */
    public long overlay(long bits, int firstCell, int least) {
        long changed = bits;
        for (int i = firstFrom(firstCell); i < cells.length && cells[i] < firstCell + 64; i++) {
            long bit = 1L << (cells[i] - firstCell);
            changed = costs[i] >= least ? changed | bit : changed & ~bit;
        }
        return changed;
    }
}
