package dev.gridflux.internal.formats.field;

import java.util.Arrays;

/** The cells that a job changes, each once and sorted by their numbers. A cost of 0 blocks. It is immutable. */
public final class Changes {
    public static final Changes NONE = new Changes(new int[0], new char[0], 0);

    private final int[] cells;
    private final char[] costs;
    private final int dearestGiven;

    private Changes(int[] cells, char[] costs, int dearestGiven) {
        this.cells = cells;
        this.costs = costs;
        this.dearestGiven = dearestGiven;
    }

    /** {@code entries} are pairs of a cell and its cost, of which a later one wins. The {@code blocked} cells win over all. */
    public static Changes of(int[] entries, int[] blocked) {
        int given = entries.length / 2;
        long[] keys = new long[given + blocked.length];
        int dearest = 0;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (long) (i < given ? entries[2 * i] : blocked[i - given]) << 32 | i;
            dearest = Math.max(dearest, i < given ? entries[2 * i + 1] : 0);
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
        return new Changes(Arrays.copyOf(cells, count), Arrays.copyOf(costs, count), dearest);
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
        return dearestGiven > 1;
    }

    /** The index of a cell. If it has none, that is negative, as from a binary search. */
    public int indexOf(int cell) {
        return Arrays.binarySearch(cells, cell);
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
