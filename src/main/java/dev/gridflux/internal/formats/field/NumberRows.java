package dev.gridflux.internal.formats.field;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.GridField;
import dev.gridflux.internal.json.JsonValue;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a field whose cells are their own costs: rows of numbers as JSON, as a spreadsheet saves them, or as a program prints
 * them. Any number may be a cell, so none is taken for a heading.
 */
final class NumberRows {
    private static final int LONGEST_NUMBER = 64;
    private static final Pattern INFINITE = Pattern.compile("[+-]?(?:inf|infinity|\u221e)", Pattern.CASE_INSENSITIVE);

    private final String name;
    private final Fields fields;
    private final int maxCells;
    private char[] costs = new char[256];
    private int count;
    private int rows;
    private int columns;
    private long claimedBytes;
    private int longestText;

    private NumberRows(String name, Fields fields, Limits limits) {
        this.fields = fields;
        this.name = name;
        maxCells = limits.maxCells();
    }

    static boolean areAskedFor(Field costs) {
        return costs.word().equals("numbers");
    }

    /** The field with no moves. */
    static EscapeInput read(Field source, Fields fields, Limits limits) {
        NumberRows reader = new NumberRows(source.name(), fields, limits);
        reader.addAll(source);
        if (reader.rows == 0) {
            throw source.invalid("the grid has no cells");
        }
        reader.claim((1 + Character.SIZE) * BitGrid.bytesFor(reader.rows, reader.columns));
        BitGrid grid = new BitGrid(reader.rows, reader.columns);
        Terrain terrain = Terrain.fill(grid, reader.costs);
        EscapeInput field = new EscapeInput(grid, List.of(), null, List.of(), false, terrain, "");
        fields.release(reader.claimedBytes - field.bytes());
        return field;
    }

    private void claim(long bytes) {
        fields.claim(bytes);
        claimedBytes += bytes;
    }

    /** One text at a time is decoded. */
    private void claimToDecode(JsonValue text) {
        if (text.length() > longestText) {
            claim(EscapeReader.BYTES_PER_DECODED_BYTE * (text.length() - longestText));
            longestText = text.length();
        }
    }

    private void addAll(Field source) {
        if (source.value().isString()) {
            claimToDecode(source.value());
        }
        GridField grid = GridField.of(source);
        if (!grid.isArray()) {
            addLines(GeneralReader.requireNoDocument(requireNonNull(grid.text()), name));
            return;
        }
        for (JsonValue row : grid.rows()) {
            int before = rows;
            claimToDecode(row);
            addLines(row.isString() ? row.string() : row.isArray() ? row.toString() : "");
            if (!row.isString() && rows != before + 1) {
                throw invalid("row " + (before + 1) + " must be a string or an array of numbers, not " + row.excerpt());
            }
        }
    }

    /** A row ends with its line or, if it has brackets, with those. */
    private void addLines(String text) {
        for (int start = 0, at = 0, opening = -1; at <= text.length(); at++) {
            char c = at < text.length() ? text.charAt(at) : '\n';
            if (c == '[' || c == ']' || (Characters.isLineBreak(c) && (opening < 0 || at == text.length()))) {
                addRow(text, start, at, opening >= 0);
                start = at + 1;
                opening = c == '[' ? at : -1;
            }
        }
    }

    private void addRow(String text, int from, int to, boolean isBracketed) {
        int end = to;
        while (end > from && isGap(text.charAt(end - 1))) {
            end--;
        }
        char delimiter = 0;
        boolean awaitsCell = true;
        for (int at = from; at < end; ) {
            char c = text.charAt(at);
            int next = at + 1;
            if (Characters.isDelimiter(c) || (c == '\t' && !isBracketed && !awaitsCell && isCellAfter(text, at))) {
                if (awaitsCell || (delimiter != 0 && c != delimiter)) {
                    throw invalid(place()
                            + (awaitsCell
                                    ? " is empty; fill it, or remove the extra separator"
                                    : " follows another separator than the cells before; write whole numbers"));
                }
                delimiter = c;
                awaitsCell = true;
            } else if (c == '\t' && !isBracketed && awaitsCell && (delimiter == '\t' || at == from)) {
                throw invalid(place() + " is empty; fill it, or remove the extra tab");
            } else if (!isGap(c)) {
                while (next < end && !isGap(text.charAt(next))) {
                    next++;
                }
                boolean isAlone = !isBracketed && next == end && count == rows * columns;
                addCells(text, at, next, isAlone);
                awaitsCell = false;
            }
            at = next;
        }
        int width = count - rows * columns;
        if (width > 0 && rows > 0 && width != columns) {
            throw invalid("row " + (rows + 1) + " has " + Errors.counted(width, "cell") + ", but row 1 has " + columns);
        }
        columns = width > 0 ? width : columns;
        rows += width > 0 ? 1 : 0;
    }

    /** Otherwise the tab only pads a cell before its comma. */
    private static boolean isCellAfter(String text, int tab) {
        return !Characters.isDelimiter(text.charAt(tab + 1));
    }

    private static boolean isGap(char c) {
        return (c < '-' || c > '9') && (c == '"' || Characters.isSeparator(c));
    }

    private void addCells(String text, int from, int to, boolean isAlone) {
        int number = 0;
        int at = from;
        for (; at < to && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
            number = Math.min(Terrain.MOST_COST + 1, 10 * number + text.charAt(at) - '0');
        }
        if (at == to && isAlone) {
            IntStream.range(from, to).forEach(digit -> add(text.charAt(digit) - '0'));
        } else {
            add(at == to && number <= Terrain.MOST_COST ? number : costOf(text.substring(from, to)));
        }
    }

    private int costOf(String cell) {
        if (cell.equals("-1") || INFINITE.matcher(cell).matches()) {
            return 0;
        }
        double number;
        try {
            number = new BigDecimal(cell.length() > LONGEST_NUMBER ? "" : cell.replace('\u2212', '-')).doubleValue();
        } catch (NumberFormatException e) {
            throw invalid(place() + " holds " + Errors.quote(cell) + ", but a cell is a whole number, or inf");
        }
        if (number > Terrain.MOST_COST) {
            throw invalid(place() + " holds " + cell + ", but a cost is at most " + Terrain.MOST_COST
                    + "; scale all costs down, and write 0 for a blocked cell");
        }
        if (number > 0 && number != Math.rint(number)) {
            throw invalid(place() + " holds the fraction " + cell + "; scale all costs up to whole numbers, as by 10");
        }
        return (int) Math.max(0, number);
    }

    private void add(int cost) {
        if (count == maxCells) {
            throw Errors.tooLarge(name, "the grid has more than " + maxCells + " cells, the limit maxCells");
        }
        if (count == costs.length) {
            claim(3L * Character.BYTES * count / 2);
            costs = Arrays.copyOf(costs, 2 * count);
        }
        costs[count++] = (char) cost;
    }

    private String place() {
        return "row " + (rows + 1) + ", column " + (count - rows * columns + 1);
    }

    private JobException invalid(String message) {
        boolean mayBeOfHeading = message.startsWith("row 2 has") || message.startsWith("row 1, column 1");
        return Errors.invalid(
                name,
                message + (mayBeOfHeading ? ". Any number is a cost, so delete a heading, a size line or labels" : ""));
    }
}
