package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cells between bars, Markdown tables and boxes. A bar can also be a cell, so a whole run of rows, borders and blank
 * lines is looked at before any of it is changed. Borders become blank lines.
 */
final class Tables {
    static final String BARS = "|\u00a6\u2502\u2503\u2551\u2506\u2507\u250a\u250b\uff5c";

    private static final Pattern BAR = Pattern.compile("[" + BARS + "]");
    private static final Pattern OUTER_BAR = Pattern.compile("^" + BAR + "|" + BAR + "$");
    private static final Pattern BOLD = Pattern.compile("^\\*\\*(.+)\\*\\*$");

    private enum TableKind {
        BLANK,
        BORDER,
        /** Single dashes between bars: Markdown's line below the first row, or a row of filler cells. */
        DASHES,
        ROW,
        OTHER
    }

    private Tables() {}

    static boolean isBorder(int c) {
        return "-=+:_".indexOf(c) >= 0 || (c >= 0x2500 && c <= 0x257F);
    }

    static boolean mayHold(String line) {
        return kindOf(Characters.strip(line)) != TableKind.OTHER;
    }

    /** Leaves only the cells of these lines, if they are a table. {@code isAlone} says that the text has no others. */
    static void takeOff(List<String> run, boolean isAlone, String fieldName, CellKind cells) {
        List<String> lines = run.stream()
                .map(Characters::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        List<TableKind> kinds = lines.stream().map(Tables::kindOf).toList();
        List<String> rows =
                lines.stream().filter(line -> kindOf(line) == TableKind.ROW).toList();
        boolean isDrawn = kinds.contains(TableKind.BORDER)
                || rows.stream()
                        .anyMatch(row -> row.indexOf('|') < 0
                                || BAR.matcher(row).results().skip(1).findAny().isPresent());
        boolean isScattered = rows.stream().map(String::length).distinct().count() == 1
                && rows.stream().map(row -> row.indexOf('|')).distinct().count() > 1;
        if (rows.isEmpty() || (!isDrawn && (rows.size() == 1 ? !isAlone : isScattered))) {
            return;
        }
        TableKind second = kinds.size() > 1 ? kinds.get(1) : TableKind.OTHER;
        if (second == TableKind.DASHES && rows.stream().anyMatch(row -> row.contains("-"))) {
            throw Errors.invalid(
                    fieldName,
                    "the table's second line can be read in two ways, as a row of filler cells or as Markdown's rule;"
                            + " write the rule as |---|---|");
        }
        // A Markdown table must have a heading, so one that wants none leaves it empty.
        boolean hasEmptyHeading = (second == TableKind.BORDER || second == TableKind.DASHES)
                && lines.get(0).matches("[ |]*+");
        for (int at = 0, index = 0; at < run.size(); at++) {
            if (!Characters.strip(run.get(at)).isEmpty()) {
                boolean isRow = kinds.get(index) == TableKind.ROW
                        ? index > 0 || !hasEmptyHeading
                        : kinds.get(index) == TableKind.DASHES && index != 1;
                run.set(at, isRow ? cellsOf(lines.get(index), cells) : "");
                index++;
            }
        }
    }

    private static TableKind kindOf(String line) {
        long bars = line.chars().filter(c -> Decorations.isBar((char) c)).count();
        if (!line.chars()
                .allMatch(c -> isBorder(c) || Decorations.isBar((char) c) || NumberScanner.isSpace((char) c))) {
            return bars > 0 ? TableKind.ROW : TableKind.OTHER;
        }
        long spaces = line.chars().filter(c -> NumberScanner.isSpace((char) c)).count();
        long dashes = line.chars().filter(c -> "-=:_".indexOf(c) >= 0).count();
        if (bars + spaces == line.length()) {
            return bars > 0 ? TableKind.ROW : TableKind.BLANK;
        }
        if (bars + spaces + dashes == line.length()) {
            return bars > 0 && dashes <= bars + (Decorations.isBar(line.charAt(0)) ? -1 : 1)
                    ? TableKind.DASHES
                    : TableKind.BORDER;
        }
        // A border with a gap is the wall of a maze.
        return spaces == 0 || 2 * spaces + 1 == line.length()
                ? TableKind.BORDER
                : bars > 0 ? TableKind.ROW : TableKind.OTHER;
    }

    private static String cellsOf(String row, CellKind cells) {
        String inner = OUTER_BAR.matcher(row).replaceAll("");
        if (!BAR.matcher(inner).find()) {
            return inner;
        }
        StringBuilder joined = new StringBuilder();
        BAR.splitAsStream(inner).forEach(padded -> {
            String cell = Characters.strip(padded);
            boolean isBlank = cell.isEmpty() && !padded.isEmpty() && cells != CellKind.LETTERS;
            joined.append(Characters.CELL_BREAK)
                    .append(
                            isBlank
                                    ? CellKind.BLANK
                                    : cell.startsWith("**") ? BOLD.matcher(cell).replaceFirst("$1") : cell);
        });
        return joined.substring(Math.min(1, joined.length()));
    }
}
