package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;

/**
 * Cells between bars, Markdown tables and boxes. A bar can also be a cell, so a whole run of rows, borders and blank
 * lines is looked at before any of it is changed. Borders become blank lines.
 */
final class Tables {
    private enum TableKind {
        BLANK,
        BORDER,
        /** Single dashes between bars: Markdown's line below the first row, or a row of filler cells. */
        DASHES,
        ROW,
        OTHER
    }

    private final String text;
    private final Characters characters;
    private final StringBuilder plain;
    private final String fieldName;
    private final CellKind cells;

    private int runEnd;
    private boolean isTable;
    private boolean hasFillers;
    private int linesAppended;

    Tables(String text, StringBuilder plain, String fieldName, CellKind cells) {
        this.text = text;
        this.plain = plain;
        this.fieldName = fieldName;
        this.cells = cells;
        characters = new Characters(text);
    }

    static boolean isBar(char c) {
        return c == '|' || (c > 0x7F && "\u00a6\u2502\u2503\u2551\u2506\u2507\u250a\u250b\uff5c".indexOf(c) >= 0);
    }

    static boolean isBorder(char c) {
        return "-=+:_".indexOf(c) >= 0 || (c >= 0x2500 && c <= 0x257F);
    }

    /** Appends the line's cells, if it is part of a table. */
    boolean append(int from, int to) {
        TableKind kind = kindOf(from, to);
        if (kind == TableKind.BLANK || kind == TableKind.OTHER) {
            return false;
        }
        if (from >= runEnd) {
            survey(from);
        }
        if (!isTable) {
            return false;
        }
        boolean underFirstRow = ++linesAppended == 2;
        if (kind == TableKind.DASHES && underFirstRow && hasFillers) {
            throw Errors.invalid(
                    fieldName,
                    "the table's second line can be read in two ways, as a row of filler cells or as Markdown's rule;"
                            + " write the rule as |---|---|");
        }
        if (kind == TableKind.ROW || (kind == TableKind.DASHES && !underFirstRow)) {
            appendCells(from, to);
        }
        return true;
    }

    private void survey(int from) {
        int rows = 0;
        int firstLength = 0;
        int firstBar = 0;
        boolean drawn = false;
        boolean rectangular = true;
        boolean aligned = true;
        hasFillers = false;
        linesAppended = 0;
        for (runEnd = from; runEnd < text.length(); ) {
            int end = characters.lineEnd(runEnd, text.length());
            TableKind kind = kindOf(runEnd, end);
            if (kind == TableKind.OTHER) {
                break;
            }
            if (kind == TableKind.ROW) {
                int start = skipSpace(runEnd, end);
                int bar = nextBar(start, end);
                if (rows++ == 0) {
                    firstLength = end - start;
                    firstBar = bar - start;
                }
                rectangular &= end - start == firstLength;
                aligned &= bar - start == firstBar;
                hasFillers |= holds(start, end, '-');
                drawn |= text.charAt(bar) != '|' || nextBar(bar + 1, end) < end;
            }
            drawn |= kind == TableKind.BORDER;
            runEnd = end + 1;
        }
        boolean alone = from == 0 && runEnd >= text.length();
        boolean scattered = rectangular && !aligned && !drawn;
        isTable = rows == 1 ? drawn || alone : rows > 1 && !scattered;
    }

    private TableKind kindOf(int from, int to) {
        int start = skipSpace(from, to);
        int end = skipSpaceBack(start, to);
        int bars = 0;
        int dashes = 0;
        int corners = 0;
        int spaces = 0;
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            if (isBar(c)) {
                bars++;
            } else if (NumberScanner.isSpace(c)) {
                spaces++;
            } else if (!isBorder(c)) {
                return nextBar(start, end) < end ? TableKind.ROW : TableKind.OTHER;
            } else if (c == '+' || c > 0x7F) {
                corners++;
            } else {
                dashes++;
            }
        }
        if (dashes + corners == 0) {
            return bars > 0 ? TableKind.ROW : TableKind.BLANK;
        }
        if (corners == 0) {
            return bars > 0 && dashes <= bars + (isBar(text.charAt(start)) ? -1 : 1)
                    ? TableKind.DASHES
                    : TableKind.BORDER;
        }
        // A border with a gap is the wall of a maze.
        return spaces == 0 || 2 * spaces + 1 == end - start
                ? TableKind.BORDER
                : bars > 0 ? TableKind.ROW : TableKind.OTHER;
    }

    private void appendCells(int from, int to) {
        int start = skipSpace(from, to);
        int end = skipSpaceBack(start, to);
        start += isBar(text.charAt(start)) ? 1 : 0;
        end -= end > start && isBar(text.charAt(end - 1)) ? 1 : 0;
        if (nextBar(start, end) == end) {
            plain.append(text, start, end);
        } else if (!isEmptyHeading(start, end, to)) {
            for (int at = start; at <= end; at = nextBar(at, end) + 1) {
                if (at > start) {
                    plain.append(Characters.CELL_BREAK);
                }
                appendCell(at, nextBar(at, end));
            }
        }
    }

    /** A Markdown table must have a heading, so one that wants none leaves it empty. */
    private boolean isEmptyHeading(int start, int end, int lineEnd) {
        int next = skipSpace(lineEnd, text.length());
        TableKind below = kindOf(next, characters.lineEnd(next, text.length()));
        return linesAppended == 1
                && (below == TableKind.BORDER || below == TableKind.DASHES)
                && text.subSequence(start, end).chars().allMatch(c -> c == ' ' || c == '|');
    }

    private void appendCell(int from, int to) {
        int start = skipSpace(from, to);
        int end = skipSpaceBack(start, to);
        boolean bold = end - start > 4 && text.startsWith("**", start) && text.startsWith("**", end - 2);
        if (start == end && from < to && cells != CellKind.LETTERS) {
            plain.append(CellKind.BLANK);
        } else {
            plain.append(text, bold ? start + 2 : start, bold ? end - 2 : end);
        }
    }

    private boolean holds(int from, int to, char wanted) {
        int at = from;
        while (at < to && text.charAt(at) != wanted) {
            at++;
        }
        return at < to;
    }

    private int nextBar(int from, int to) {
        int at = from;
        while (at < to && !isBar(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private int skipSpace(int from, int to) {
        int at = from;
        while (at < to && NumberScanner.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private int skipSpaceBack(int from, int to) {
        int at = to;
        while (at > from && NumberScanner.isSpace(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }
}
