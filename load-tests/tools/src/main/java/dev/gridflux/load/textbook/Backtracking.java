package dev.gridflux.load.textbook;

/**
 * Tries a queen, a pawn and nothing on each cell in turn, with one more pawn allowed after each failure. A line is
 * attacked while the last piece placed on it is a queen.
 */
public final class Backtracking {
    private final int size;

    private Backtracking(int size) {
        this.size = size;
    }

    /** The fewest pawns, or -1 if the queens do not fit. */
    public static int fewestPawns(int queens, int size) {
        int side = (size + 1) / 2;
        if (queens > side * side) {
            return -1;
        }
        Backtracking search = new Backtracking(size);
        int pawns = Math.max(0, queens - size);
        while (!search.place(0, 0, queens, pawns, 0, 0, 0, 0)) {
            pawns++;
        }
        return pawns;
    }

    /** The last four arguments have a bit for each attacked line. */
    private boolean place(
            int row, int column, int queens, int pawns, long rows, long columns, long falling, long rising) {
        if (queens == 0) {
            return true;
        }
        if (column == size) {
            return row + 1 < size && place(row + 1, 0, queens, pawns, 0, columns, falling, rising);
        }
        if (queens > size - row - Long.bitCount(rows) + pawns) {
            return false;
        }
        long down = 1L << column;
        long fall = 1L << (row - column + size - 1);
        long rise = 1L << (row + column);
        boolean attacked = (rows | (columns & down) | (falling & fall) | (rising & rise)) != 0;
        boolean found = attacked
                ? pawns > 0
                        && place(
                                row, column + 1, queens, pawns - 1, 0, columns & ~down, falling & ~fall, rising & ~rise)
                : place(row, column + 1, queens - 1, pawns, 1, columns | down, falling | fall, rising | rise);
        return found || place(row, column + 1, queens, pawns, rows, columns, falling, rising);
    }
}
