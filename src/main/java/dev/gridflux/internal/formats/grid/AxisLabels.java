package dev.gridflux.internal.formats.grid;

import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Row and column numbers around a grid. Numbers are labels if they count from 0 or 1 along a whole side, and go beyond
 * what the cells could be: any number beside letters, 2 beside zeros and ones, 10 beside other digits, and none where
 * the job names numbers. Row numbers that a colon or a bar sets apart, or that leave a corner empty, are labels beside any cells.
 */
final class AxisLabels {
    private static final int NONE = -1;
    private static final int MOST_DIGITS = 8;

    private final StringBuilder text;
    private final Characters characters;
    private final int largestCell;

    /** A line without the separators at its ends, or a part of one. */
    private record Row(int start, int end, int parts, int length) {
        boolean isSpaced() {
            return parts > 1 && length < 2 * parts;
        }

        int width() {
            return parts == 1 ? length : parts;
        }
    }

    /** A row's number, which takes {@code [start, end)} with its gap, and its other cells. */
    private record Numbered(int number, int start, int end, Row cells, boolean setApart, boolean isBullet) {}

    private AxisLabels(StringBuilder text, CellKind kind) {
        this.text = text;
        characters = new Characters(text);
        largestCell = kind == CellKind.LETTERS ? NONE : kind == CellKind.FIELD ? 1 : Integer.MAX_VALUE;
    }

    /** Puts spaces in place of the labels. */
    static void erase(StringBuilder text, CellKind kind) {
        AxisLabels labels = new AxisLabels(text, kind);
        if (kind != CellKind.LETTERS && !labels.holds(0, text.length(), c -> c > '1' && c <= '9') && labels.isTall()) {
            return;
        }
        labels.eraseRowNumbers(true);
        labels.eraseRowNumbers(false);
        labels.eraseColumnNumbers();
    }

    /** Whether there are more lines than 0 and 1 can number, with a heading and its rule. Spares a matrix the passes. */
    private boolean isTall() {
        return Stream.iterate(rowFrom(0), Objects::nonNull, row -> rowFrom(row.end))
                .skip(4)
                .findAny()
                .isPresent();
    }

    private void eraseRowNumbers(boolean left) {
        Row above = null;
        Row overRule = null;
        for (Row row = rowFrom(0); row != null; row = rowFrom(above.end)) {
            Numbered first = numbered(row, left);
            Row last = first == null ? row : eraseRun(row, first, left, above, overRule);
            overRule = above;
            above = last;
        }
    }

    /** Erases the numbers of the rows that count on from {@code top}, if they are labels. Returns the last such row. */
    private Row eraseRun(Row top, Numbered first, boolean left, @Nullable Row above, @Nullable Row overRule) {
        Row bottom = top;
        Numbered last = first;
        int step = first.number > 1 ? -1 : 1;
        int largest = largestBeside(first);
        boolean alike = true;
        Row below = rowFrom(top.end);
        for (; below != null; below = rowFrom(below.end)) {
            Numbered next = numbered(below, left);
            if (next == null || next.number != last.number + step) {
                break;
            }
            largest = Math.max(largest, largestBeside(next));
            alike &= first.cells.parts > 1 ? next.cells.parts > 1 : next.cells.length == first.cells.length;
            bottom = below;
            last = next;
        }
        Row heading = above != null && isRule(above) ? overRule : above;
        boolean headed = heading != null && namesColumns(heading, first.cells.width()) && !isMatrixRow(heading, top);
        boolean footed = below != null && namesColumns(below, first.cells.width()) && !isMatrixRow(below, top);
        boolean isSide = !bottom.equals(top)
                && Math.min(first.number, last.number) <= 1
                && (headed || !isRowLike(above, top))
                && (footed || !isRowLike(below, top));
        boolean isWordList = first.cells.parts == 1 && first.isBullet && (above != null || below != null) && !headed;
        boolean noCells = Math.max(first.number, last.number) > largest
                || first.setApart
                || (headed && heading != null && heading.parts < top.parts);
        if (isSide && alike && noCells && !isWordList) {
            for (Row row = top; row != null && row.start <= bottom.start; row = rowFrom(row.end)) {
                Numbered label = numbered(row, left);
                if (label != null) {
                    erase(label.start, label.end);
                }
            }
            if (headed && heading != null) {
                erase(heading.start, top.start);
            }
            if (footed && below != null) {
                erase(below.start, below.end);
            }
        }
        return bottom;
    }

    /** Numbers that could be cells and fill the whole width are cells, though they may count. */
    private boolean isMatrixRow(Row row, Row other) {
        return largestCell != NONE
                && row.parts == other.parts
                && !holds(
                        row.start,
                        row.end,
                        c -> (c < '0' || c > '9' || c - '0' > largestCell) && !Characters.isSeparator((char) c));
    }

    private static boolean isRowLike(@Nullable Row other, Row row) {
        return other != null && other.isSpaced() && other.parts == row.parts && other.length <= row.length + 1;
    }

    private @Nullable Numbered numbered(Row row, boolean left) {
        if (row.parts < 2) {
            return null;
        }
        int start = left ? row.start : characters.partStart(row.start, row.end);
        int end = characters.partEnd(start, row.end);
        char mark = text.charAt(end - 1);
        int number = number(start, left && ":.)".indexOf(mark) >= 0 ? end - 1 : end);
        if (number == NONE) {
            return null;
        }
        Row cells = left
                ? measure(characters.skipSeparators(end, row.end), row.end)
                : measure(row.start, characters.skipSeparatorsBack(row.start, start));
        boolean isSizeLine = cells.parts == 2
                && left
                && "xX\u00d7".indexOf(text.charAt(cells.start)) >= 0
                && largestIn(cells) > Math.max(1, largestCell);
        if (cells.length < 2 || (cells.parts > 1 && !cells.isSpaced()) || isSizeLine || counts(row, row.parts, '0')) {
            return null;
        }
        boolean barred = left
                && holds(end, cells.start, c -> c == Characters.CELL_BREAK)
                && !holds(cells.start, cells.end, c -> c == Characters.CELL_BREAK);
        return new Numbered(
                number,
                left ? start : cells.end,
                left ? cells.start : end,
                cells,
                mark == ':' || barred,
                mark == '.' || mark == ')');
    }

    /** Numbers above or below rows that have none of their own. */
    private void eraseColumnNumbers() {
        for (Row top = rowFrom(0); top != null; ) {
            Row bottom = top;
            int rows = 1;
            int largest = NONE;
            Row next = rowFrom(top.end);
            boolean headed = top.isSpaced() && counts(top, top.parts, '0');
            if (headed && next != null && isRule(next)) {
                next = rowFrom(next.end);
            }
            int firstRow = next == null ? top.end : next.start;
            for (;
                    top.isSpaced() && next != null && next.isSpaced() && next.parts == top.parts;
                    next = rowFrom(next.end)) {
                largest = Math.max(largest, rows == 1 && headed ? NONE : largestIn(bottom));
                bottom = next;
                rows++;
            }
            boolean footed = rows > 2 && counts(bottom, bottom.parts, '0');
            largest = Math.max(largest, footed ? NONE : largestIn(bottom));
            if (footed && lastNumber(bottom) > largest) {
                erase(bottom.start, bottom.end);
            }
            if (headed && rows > 2 && lastNumber(top) > largest) {
                erase(top.start, characters.skipSeparatorsBack(top.start, firstRow));
            }
            top = next;
        }
    }

    /** Beside row numbers, columns may also have letters or packed digits, and the corner any text. */
    private boolean namesColumns(Row row, int columns) {
        if (row.parts == 1 && row.length == columns) {
            int first = text.charAt(row.start) - '0';
            int column = 0;
            while (column < columns && text.charAt(row.start + column) - '0' == (first + column) % 10) {
                column++;
            }
            return first <= 1 && column == columns;
        }
        return row.parts >= columns
                && row.parts <= columns + 1
                && (counts(row, columns, '0') || counts(row, columns, 'A'));
    }

    /** Whether the row's last {@code columns} parts count up: from 0 or 1, perhaps by last digits alone, or from A. */
    private boolean counts(Row row, int columns, char from) {
        int at = row.parts == columns
                ? row.start
                : characters.skipSeparators(characters.partEnd(row.start, row.end), row.end);
        int first = number(at, characters.partEnd(at, row.end)) == 1 ? 1 : 0;
        for (int column = 0; column < columns; column++) {
            int end = characters.partEnd(at, row.end);
            int number = number(at, end);
            boolean next = from == 'A'
                    ? end == at + 1 && Character.toUpperCase(text.charAt(at)) == from + column
                    : number == first + column || number == (first + column) % 10;
            if (!next) {
                return false;
            }
            at = characters.skipSeparators(end, row.end);
        }
        return true;
    }

    private int lastNumber(Row row) {
        return number(characters.partStart(row.start, row.end), row.end);
    }

    /** A row may have its number at both ends. */
    private int largestBeside(Numbered row) {
        Row cells = row.cells;
        boolean repeated = cells.parts > 2 && lastNumber(cells) == row.number;
        return largestIn(repeated ? measure(cells.start, characters.partStart(cells.start, cells.end)) : cells);
    }

    /** The largest number that a cell like those of this row could be. */
    private int largestIn(Row row) {
        int largest = largestCell;
        for (int at = row.start; at < row.end; at++) {
            char c = text.charAt(at);
            if (c >= '0' && c <= '9') {
                boolean longer = row.parts > 1 && at > row.start && Character.isDigit(text.charAt(at - 1));
                largest = Math.max(largest, longer ? Integer.MAX_VALUE : c > '1' ? 9 : 1);
            }
        }
        return largest;
    }

    private int number(int from, int to) {
        boolean digits = from < to && to - from <= MOST_DIGITS && !holds(from, to, c -> c < '0' || c > '9');
        return digits ? Integer.parseInt(text, from, to, 10) : NONE;
    }

    private boolean isRule(Row row) {
        return row.parts == 1 && !holds(row.start, row.end, c -> !Tables.isBorder((char) c));
    }

    private boolean holds(int from, int to, IntPredicate wanted) {
        int at = from;
        while (at < to && !wanted.test(text.charAt(at))) {
            at++;
        }
        return at < to;
    }

    private @Nullable Row rowFrom(int index) {
        int start = characters.skipSeparators(index, text.length());
        return start == text.length()
                ? null
                : measure(start, characters.skipSeparatorsBack(start, characters.lineEnd(start, text.length())));
    }

    private Row measure(int start, int end) {
        int parts = 0;
        int length = 0;
        for (int at = start; at < end; at = characters.skipSeparators(at, end)) {
            parts++;
            for (int partEnd = characters.partEnd(at, end); at < partEnd; at = characters.characterEnd(at, partEnd)) {
                length++;
            }
        }
        return new Row(start, end, parts, length);
    }

    private void erase(int from, int to) {
        for (int at = from; at < to; at++) {
            if (!Characters.isLineBreak(text.charAt(at))) {
                text.setCharAt(at, ' ');
            }
        }
    }
}
