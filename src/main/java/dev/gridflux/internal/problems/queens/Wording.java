package dev.gridflux.internal.problems.queens;

/** Wording that messages and pictures share. */
final class Wording {
    private Wording() {}

    /** A cell as people count: "(row,column)", from 1 at the top left. */
    static String cell(int row, int column) {
        return "(" + (row + 1) + "," + (column + 1) + ")";
    }
}
