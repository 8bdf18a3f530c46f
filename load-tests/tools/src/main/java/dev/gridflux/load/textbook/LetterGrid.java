package dev.gridflux.load.textbook;

import java.util.List;
import java.util.Locale;

/** A word search as an array of characters. */
public final class LetterGrid {
    private final char[][] cells;

    public LetterGrid(List<String> rows) {
        cells = rows.stream().map(row -> row.replace(" ", "").toCharArray()).toArray(char[][]::new);
    }

    /** The letters between two cells, each {@code [x, y]} from the bottom left. */
    public String read(List<Integer> from, List<Integer> to) {
        int right = to.get(0) - from.get(0);
        int up = to.get(1) - from.get(1);
        StringBuilder word = new StringBuilder();
        for (int i = 0; i <= Math.max(Math.abs(right), Math.abs(up)); i++) {
            int y = from.get(1) + i * Integer.signum(up);
            word.append(cells[cells.length - 1 - y][from.get(0) + i * Integer.signum(right)]);
        }
        return word.toString();
    }

    /** Scans a grid of capitals for one word, and stops at its first place. */
    public boolean contains(String word) {
        char[] letters = word.toUpperCase(Locale.ROOT).toCharArray();
        for (int row = 0; row < cells.length; row++) {
            for (int column = 0; column < cells[row].length; column++) {
                if (cells[row][column] == letters[0] && startsAt(letters, row, column)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean startsAt(char[] letters, int row, int column) {
        for (int down = -1; down <= 1; down++) {
            for (int right = -1; right <= 1; right++) {
                int matched = 1;
                while (matched < letters.length
                        && at(row + matched * down, column + matched * right) == letters[matched]) {
                    matched++;
                }
                if (matched == letters.length && (down != 0 || right != 0)) {
                    return true;
                }
            }
        }
        return false;
    }

    private char at(int row, int column) {
        return row >= 0 && row < cells.length && column >= 0 && column < cells[row].length ? cells[row][column] : ' ';
    }
}
