package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import java.util.ArrayList;
import java.util.BitSet;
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

    private enum LineKind {
        BLANK,
        BORDER,
        /** Single dashes between bars: Markdown's line below the first row, or a row of filler cells. */
        DASHES,
        ROW,
        OTHER
    }

    private record TableLine(int index, String text, LineKind kind) {}

    private Tables() {}

    static boolean isBorder(int c) {
        return "-=+:_".indexOf(c) >= 0 || (c >= 0x2500 && c <= 0x257F);
    }

    /** Leaves only the cells of each table. Only the {@code unquoted} lines can be part of one. */
    static void takeOff(List<String> lines, BitSet unquoted, String memberName, CellKind cells) {
        List<TableLine> run = new ArrayList<>();
        for (int from = 0, at = 0; at <= lines.size(); at++) {
            String text = unquoted.get(at) ? Characters.strip(lines.get(at)) : "";
            LineKind kind = unquoted.get(at) ? kindOf(text) : LineKind.OTHER;
            if (kind == LineKind.OTHER) {
                if (isTable(run, at - from == lines.size(), memberName)) {
                    run.forEach(line -> lines.set(line.index, isRow(line, run) ? cellsOf(line.text, cells) : ""));
                }
                run.clear();
                from = at + 1;
            } else if (kind != LineKind.BLANK) {
                run.add(new TableLine(at, text, kind));
            }
        }
    }

    /** {@code isAlone} says that the text has no other lines. */
    private static boolean isTable(List<TableLine> run, boolean isAlone, String memberName) {
        List<String> rows = run.stream()
                .filter(line -> line.kind == LineKind.ROW)
                .map(TableLine::text)
                .toList();
        if (rows.isEmpty()) {
            return false;
        }
        boolean isDrawn = run.stream().anyMatch(line -> line.kind == LineKind.BORDER)
                || rows.stream()
                        .anyMatch(row -> row.indexOf('|') < 0
                                || BAR.matcher(row).results().skip(1).findAny().isPresent());
        boolean isScattered = rows.stream().map(String::length).distinct().count() == 1
                && rows.stream().map(row -> row.indexOf('|')).distinct().count() > 1;
        if (!isDrawn && (rows.size() == 1 ? !isAlone : isScattered)) {
            return false;
        }
        if (run.size() > 1
                && run.get(1).kind == LineKind.DASHES
                && rows.stream().anyMatch(row -> row.contains("-"))) {
            throw Errors.invalid(
                    memberName,
                    "the table's second line can be read in two ways, as a row of filler cells or as Markdown's rule;"
                            + " write the rule as |---|---|");
        }
        return true;
    }

    private static boolean isRow(TableLine line, List<TableLine> table) {
        TableLine second = table.get(Math.min(1, table.size() - 1));
        if (line.kind != LineKind.ROW) {
            return line.kind == LineKind.DASHES && line.index != second.index;
        }
        // A Markdown table must have a heading, so one that wants none leaves it empty.
        return line.index >= second.index || second.kind == LineKind.ROW || !line.text.matches("[ |]*+");
    }

    private static LineKind kindOf(String line) {
        long bars = line.chars().filter(c -> Decorations.isBar((char) c)).count();
        if (!line.chars()
                .allMatch(c -> isBorder(c) || Decorations.isBar((char) c) || NumberScanner.isSpace((char) c))) {
            return bars > 0 ? LineKind.ROW : LineKind.OTHER;
        }
        long spaces = line.chars().filter(c -> NumberScanner.isSpace((char) c)).count();
        long dashes = line.chars().filter(c -> "-=:_".indexOf(c) >= 0).count();
        if (bars + spaces == line.length()) {
            return bars > 0 ? LineKind.ROW : LineKind.BLANK;
        }
        if (bars + spaces + dashes == line.length()) {
            return bars > 0 && dashes <= bars + (Decorations.isBar(line.charAt(0)) ? -1 : 1)
                    ? LineKind.DASHES
                    : LineKind.BORDER;
        }
        // A border with a gap is the wall of a maze.
        return spaces == 0 || 2 * spaces + 1 == line.length()
                ? LineKind.BORDER
                : bars > 0 ? LineKind.ROW : LineKind.OTHER;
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
