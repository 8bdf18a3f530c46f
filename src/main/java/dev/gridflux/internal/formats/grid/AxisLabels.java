package dev.gridflux.internal.formats.grid;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Row and column numbers around a grid. Numbers are labels if they count from 0 or 1 along a whole side, and go beyond
 * what the cells could be: any number beside letters, 2 beside zeros and ones, 10 beside other digits, and none where
 * the job names numbers. Row numbers that a colon or a bar sets apart, or that leave a corner empty, are labels beside any cells.
 */
final class AxisLabels {
    private static final int NONE = -1;
    private static final String GAP = Characters.SEPARATOR;
    private static final Pattern LEFT =
            Pattern.compile("^" + GAP + "*+(?<label>(?<number>\\d{1,8}+)(?<mark>[:.)]?)" + GAP + "++)");
    private static final Pattern RIGHT =
            Pattern.compile("(?<!" + GAP + ")(?<label>" + GAP + "++(?<number>\\d{1,8}+)(?<mark>))" + GAP + "*+$");
    private static final Pattern SIZE = Pattern.compile("[xX\u00d7]" + GAP + "++(?:[2-9]|\\d{2,}+)");

    private final List<String> lines;
    private final int largestCell;

    /** The lines that are not blank, and the index of each among all. */
    private final List<RowShape> rows = new ArrayList<>();

    private final List<Integer> indexes = new ArrayList<>();
    private boolean hasErased;

    /** {@code rest} is the row's line with spaces in place of its number. */
    private record Numbered(int number, String rest, RowShape cells, boolean setApart, boolean isBullet) {}

    private AxisLabels(List<String> lines, CellKind kind) {
        this.lines = lines;
        largestCell = kind == CellKind.LETTERS ? NONE : kind == CellKind.FIELD ? 1 : Integer.MAX_VALUE;
        for (int index = 0; index < lines.size(); index++) {
            RowShape row = new RowShape(lines.get(index));
            if (row.parts > 0) {
                rows.add(row);
                indexes.add(index);
            }
        }
    }

    /** Zeros and ones can number two rows, below a heading and its rule. That spares a matrix the passes. */
    static boolean mayBeIn(String text, CellKind kind) {
        return (text.indexOf('0') >= 0 || text.indexOf('1') >= 0)
                && (kind == CellKind.LETTERS
                        || "23456789".chars().anyMatch(c -> text.indexOf(c) >= 0)
                        || text.lines()
                                .filter(line -> !line.isBlank())
                                .skip(4)
                                .findAny()
                                .isEmpty());
    }

    static void erase(List<String> lines, CellKind kind) {
        AxisLabels labels = new AxisLabels(lines, kind);
        for (Pattern side : List.of(LEFT, RIGHT)) {
            labels.eraseRowNumbers(side);
            labels = labels.hasErased ? new AxisLabels(lines, kind) : labels;
        }
        labels.eraseColumnNumbers();
    }

    private void eraseRowNumbers(Pattern side) {
        for (int top = 0; top < rows.size(); ) {
            List<Numbered> run = new ArrayList<>();
            for (Numbered next; (next = numbered(top + run.size(), side)) != null; run.add(next)) {
                if (!run.isEmpty()
                        && next.number != run.get(0).number + (run.get(0).number > 1 ? -run.size() : run.size())) {
                    break;
                }
            }
            if (run.size() > 1) {
                eraseIfLabels(top, run);
            }
            top += Math.max(1, run.size());
        }
    }

    /** For rows whose numbers count up or down. */
    private void eraseIfLabels(int top, List<Numbered> run) {
        Numbered first = run.get(0);
        RowShape topRow = rows.get(top);
        int end = top + run.size();
        int heading = top - (top > 0 && isRule(rows.get(top - 1)) ? 2 : 1);
        boolean headed = namesColumns(heading, topRow, first.cells.width());
        boolean footed = namesColumns(end, topRow, first.cells.width());
        int last = run.get(run.size() - 1).number;
        boolean isSide = Math.min(first.number, last) <= 1
                && (headed || !isRowLike(top - 1, topRow))
                && (footed || !isRowLike(end, topRow));
        boolean alike = run.stream()
                .allMatch(row ->
                        first.cells.isPacked() ? row.cells.characters == first.cells.characters : row.cells.parts > 1);
        boolean isWordList = first.cells.isPacked() && first.isBullet && run.size() < rows.size() && !headed;
        boolean noCells = run.stream().allMatch(row -> Math.max(first.number, last) > largestBeside(row))
                || first.setApart
                || (headed && rows.get(heading).parts < topRow.parts);
        if (isSide && alike && noCells && !isWordList) {
            IntStream.range(top, end).forEach(row -> lines.set(indexes.get(row), run.get(row - top).rest));
            hasErased = true;
            blank(headed ? heading : top, top);
            blank(end, footed ? end + 1 : end);
        }
    }

    private boolean isRowLike(int index, RowShape row) {
        return index >= 0
                && index < rows.size()
                && rows.get(index).isSpaced()
                && rows.get(index).parts == row.parts
                && rows.get(index).characters <= row.characters + 1;
    }

    private @Nullable Numbered numbered(int index, Pattern side) {
        String line = index < rows.size() && rows.get(index).parts > 1 ? lines.get(indexes.get(index)) : "";
        Matcher label = side.matcher(line).useTransparentBounds(true);
        // A search from the start of a long row would take a look at every gap.
        if (!label.region(side.equals(LEFT) ? 0 : Math.max(0, line.length() - 256), line.length())
                .find()) {
            return null;
        }
        String rest = line.substring(0, label.start("label"))
                + " ".repeat(label.group("label").length())
                + line.substring(label.end("label"));
        RowShape cells = new RowShape(rest);
        RowShape row = rows.get(index);
        if (cells.characters < 2
                || !(cells.isPacked() || cells.isSpaced())
                || SIZE.matcher(cells.text).matches()
                || counts(row, row.parts, false)) {
            return null;
        }
        String mark = label.group("mark");
        boolean barred = side.equals(LEFT)
                && label.group("label").indexOf(Characters.CELL_BREAK) >= 0
                && cells.text.indexOf(Characters.CELL_BREAK) < 0;
        return new Numbered(
                Integer.parseInt(label.group("number")),
                rest,
                cells,
                mark.equals(":") || barred,
                mark.equals(".") || mark.equals(")"));
    }

    /** Numbers above or below rows that have none of their own. */
    private void eraseColumnNumbers() {
        for (int top = 0, end; top < rows.size(); top = end) {
            RowShape topRow = rows.get(top);
            boolean headed = topRow.isSpaced() && counts(topRow, topRow.parts, false);
            int second = top + (headed && top + 1 < rows.size() && isRule(rows.get(top + 1)) ? 2 : 1);
            end = second;
            while (topRow.isSpaced()
                    && end < rows.size()
                    && rows.get(end).isSpaced()
                    && rows.get(end).parts == topRow.parts) {
                end++;
            }
            RowShape bottom = rows.get(end - 1);
            boolean footed = counts(bottom, bottom.parts, false);
            if (end - second > 1 && (headed || footed)) {
                int largest = rows.subList(headed ? second : top, footed ? end - 1 : end).stream()
                        .mapToInt(row -> largestIn(row.text, true))
                        .max()
                        .orElse(largestCell);
                blank(end - 1, footed && lastNumber(bottom) > largest ? end : end - 1);
                blank(top, headed && lastNumber(topRow) > largest ? second : top);
            }
        }
    }

    /** Beside row numbers, columns may also have letters or packed digits, and the corner any text. */
    private boolean namesColumns(int index, RowShape numberedRow, int columns) {
        if (index < 0 || index >= rows.size()) {
            return false;
        }
        RowShape row = rows.get(index);
        if (row.isPacked() && row.characters == columns) {
            int first = row.text.charAt(0) - '0';
            return first <= 1
                    && IntStream.range(0, columns)
                            .allMatch(column -> row.text.charAt(column) - '0' == (first + column) % 10);
        }
        // Numbers that could be cells and fill the whole width are cells, though they may count.
        boolean isOfCells = row.parts == numberedRow.parts
                && row.eachPart().allMatch(part -> number(part) >= 0 && number(part) <= largestCell);
        return (row.parts == columns || row.parts == columns + 1)
                && !isOfCells
                && (counts(row, columns, false) || counts(row, columns, true));
    }

    /** Whether the row's last {@code columns} parts count up: from 0 or 1, perhaps by last digits alone, or from A. */
    private static boolean counts(RowShape row, int columns, boolean byLetters) {
        Iterator<String> parts = row.eachPart().iterator();
        String part = row.parts == columns ? "" : parts.next();
        for (int column = 0, first = 0; column < columns; column++) {
            part = parts.next();
            first = column == 0 && number(part) == 1 ? 1 : first;
            if (byLetters
                    ? part.length() > 1 || Character.toUpperCase(part.charAt(0)) != 'A' + column
                    : number(part) != first + column && number(part) != (first + column) % 10) {
                return false;
            }
        }
        return true;
    }

    private static int lastNumber(RowShape row) {
        return number(row.eachPart().reduce("", (one, next) -> next));
    }

    /** A row may have its number at both ends. */
    private int largestBeside(Numbered row) {
        boolean isRepeated =
                largestCell < Integer.MAX_VALUE && row.cells.parts > 2 && lastNumber(row.cells) == row.number;
        return largestIn(
                isRepeated ? row.cells.text.replaceFirst("(?<!\\d)\\d++$", "") : row.cells.text, row.cells.parts > 1);
    }

    /** The largest number that a cell like these could be. */
    private int largestIn(String cells, boolean areSeparated) {
        int largest = largestCell;
        for (int at = 0; at < cells.length(); at++) {
            char c = cells.charAt(at);
            if (c >= '0' && c <= '9') {
                boolean longer = areSeparated && at > 0 && Character.isDigit(cells.charAt(at - 1));
                largest = Math.max(largest, longer ? Integer.MAX_VALUE : c > '1' ? 9 : 1);
            }
        }
        return largest;
    }

    private static int number(String part) {
        return !part.isEmpty() && part.length() <= 8 && part.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(part)
                : NONE;
    }

    private static boolean isRule(RowShape row) {
        return row.isPacked() && row.text.chars().allMatch(Tables::isBorder);
    }

    private void blank(int from, int to) {
        IntStream.range(from, to).forEach(row -> lines.set(indexes.get(row), ""));
    }
}
