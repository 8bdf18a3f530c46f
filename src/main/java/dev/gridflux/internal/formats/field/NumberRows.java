package dev.gridflux.internal.formats.field;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.GridMember;
import dev.gridflux.internal.formats.grid.Rectangle;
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
    private static final String ABOUT_HEADINGS = ". Any number is a cost, so delete a heading, a size line or labels";
    private static final Pattern INFINITE = Pattern.compile("[+-]?(?:inf|infinity|\u221e)", Pattern.CASE_INSENSITIVE);

    private final String name;
    private final JobMembers members;
    private final Rectangle shape;
    private char[] costs = new char[256];
    private long claimedBytes;
    private int longestText;

    private NumberRows(String name, JobMembers members, Limits limits) {
        this.members = members;
        this.name = name;
        shape = new Rectangle(name, limits);
    }

    static boolean areAskedFor(JobMember costs) {
        return costs.word().equals("numbers");
    }

    /** The field with no moves. */
    static EscapeInput read(JobMember source, JobMembers members, Limits limits) {
        NumberRows reader = new NumberRows(source.name(), members, limits);
        reader.addAll(source);
        Rectangle shape = reader.shape;
        shape.requireCells();
        reader.claim((1 + Character.SIZE) * BitGrid.bytesFor(shape.rows(), shape.columns()));
        BitGrid grid = new BitGrid(shape.rows(), shape.columns());
        Terrain terrain = Terrain.fill(grid, reader.costs);
        EscapeInput field = new EscapeInput(grid, List.of(), null, List.of(), false, terrain, "");
        members.release(reader.claimedBytes - field.bytes());
        return field;
    }

    private void claim(long bytes) {
        members.claim(bytes);
        claimedBytes += bytes;
    }

    /** One text at a time is decoded. */
    private void claimToDecode(JsonValue text) {
        if (text.length() > longestText) {
            claim(EscapeReader.BYTES_PER_DECODED_BYTE * (text.length() - longestText));
            longestText = text.length();
        }
    }

    private void addAll(JobMember source) {
        if (source.value().isString()) {
            claimToDecode(source.value());
        }
        GridMember grid = GridMember.of(source);
        if (!grid.isArray()) {
            addLines(GeneralReader.requireNoDocument(requireNonNull(grid.text()), name));
            return;
        }
        for (JsonValue row : grid.rows()) {
            int before = shape.rows();
            claimToDecode(row);
            addLines(row.isString() ? row.string() : row.isArray() ? row.toString() : "");
            if (!row.isString() && shape.rows() != before + 1) {
                throw shape.invalid(
                        "row " + (before + 1) + " must be a string or an array of numbers, not " + row.excerpt());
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
                if (awaitsCell) {
                    throw shape.emptyCell(shape.cell());
                }
                if (delimiter != 0 && c != delimiter) {
                    throw shape.invalid(
                            shape.cell() + " follows another separator than the cells before; write whole numbers");
                }
                delimiter = c;
                awaitsCell = true;
            } else if (c == '\t' && !isBracketed && awaitsCell && (delimiter == '\t' || at == from)) {
                throw shape.emptyCell(shape.cell());
            } else if (!isGap(c)) {
                while (next < end && !isGap(text.charAt(next))) {
                    next++;
                }
                boolean isAlone = !isBracketed && next == end && shape.cellsInRow() == 0;
                addCells(text, at, next, isAlone);
                awaitsCell = false;
            }
            at = next;
        }
        if (shape.cellsInRow() > 0) {
            shape.endRow(shape.rows() == 1 ? ABOUT_HEADINGS : "");
        }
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
            throw shape.invalid(shape.cell() + " holds " + Errors.quote(cell) + ", but a cell is a whole number, or inf"
                    + (shape.rows() == 0 ? ABOUT_HEADINGS : ""));
        }
        if (number > Terrain.MOST_COST) {
            throw shape.invalid(shape.cell() + " holds " + cell + ", but a cost is at most " + Terrain.MOST_COST
                    + "; scale all costs down, and write 0 for a blocked cell");
        }
        if (number > 0 && number != Math.rint(number)) {
            throw shape.invalid(
                    shape.cell() + " holds the fraction " + cell + "; scale all costs up to whole numbers, as by 10");
        }
        return (int) Math.max(0, number);
    }

    private void add(int cost) {
        int count = shape.addCell();
        if (count == costs.length) {
            claim(3L * Character.BYTES * count / 2);
            costs = Arrays.copyOf(costs, 2 * count);
        }
        costs[count] = (char) cost;
    }
}
