package dev.gridflux.internal.formats.field;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * What lies between dark pixels, along a row or a column. That is the inside of a round maze, or of any without dents.
 */
final class Outline {
    private final IntSummaryStatistics[] darkColumns;
    private final IntSummaryStatistics[] darkRows;
    private final Pixels dark;

    @FunctionalInterface
    interface Pixels {
        boolean contain(int row, int column);
    }

    Outline(Pixels dark, int rows, int columns) {
        this.dark = dark;
        darkColumns = extents(rows, columns, dark);
        darkRows = extents(columns, rows, (column, row) -> dark.contain(row, column));
    }

    private static IntSummaryStatistics[] extents(int lines, int length, Pixels dark) {
        return IntStream.range(0, lines)
                .mapToObj(line -> IntStream.range(0, length)
                        .filter(at -> dark.contain(line, at))
                        .summaryStatistics())
                .toArray(IntSummaryStatistics[]::new);
    }

    boolean contains(int row, int column) {
        return row >= 0
                && row < darkColumns.length
                && column >= 0
                && column < darkRows.length
                && (spans(darkColumns[row], column) || spans(darkRows[column], row));
    }

    private static boolean spans(IntSummaryStatistics extent, int at) {
        return at >= extent.getMin() && at <= extent.getMax();
    }

    /** Whether three quarters of its edge are dark. Round scattered obstacles, most of the edge crosses free ground. */
    boolean isWall() {
        long balance = 0;
        for (int row = 0; row < darkColumns.length; row++) {
            for (int column = 0; column < darkRows.length; column++) {
                boolean isInner = contains(row - 1, column)
                        && contains(row + 1, column)
                        && contains(row, column - 1)
                        && contains(row, column + 1);
                balance += isInner || !contains(row, column) ? 0 : dark.contain(row, column) ? 1 : -3;
            }
        }
        return balance > 0;
    }
}
