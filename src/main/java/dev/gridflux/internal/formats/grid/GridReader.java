package dev.gridflux.internal.formats.grid;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.json.JsonValue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The general reader. A row with a separator between two of its characters is separated, and any other is packed.
 *
 * <p>Whatever would move a cell to another column without making the grid ragged is refused: an empty cell in a
 * spreadsheet's export, or a packed row among rows whose cells are longer than a character.
 */
final class GridReader {
    private final String memberName;
    private final Rectangle shape;
    private final Symbols symbols = new Symbols();
    private final byte[] low;
    private byte @Nullable [] high;

    private int leadingCommas;
    private int tabsPerGap;
    // Numbered from 1, so that 0 is none.
    private int packedRow;
    private int longCellRow;
    private String raggedAdvice = "";

    private GridReader(String memberName, int mostCells, Limits limits) {
        this.memberName = memberName;
        shape = new Rectangle(memberName, limits);
        low = new byte[Math.min(mostCells, limits.maxCells())];
    }

    static Grid parse(String text, int from, int to, String memberName, Limits limits) {
        GridReader reader = new GridReader(memberName, to - from, limits);
        reader.addLines(text, from, to);
        return reader.finish();
    }

    /** Reads an array in which some rows are arrays of cells. */
    static Grid read(JobMember member, CellKind kind, Limits limits) {
        GridReader reader = new GridReader(member.name(), member.value().length(), limits);
        for (JsonValue row : member.value().elements()) {
            if (row.isString()) {
                String text = row.string();
                reader.addLines(text, 0, text.length());
            } else if (row.isArray()) {
                reader.addCells(row, kind);
            } else {
                throw member.invalid(
                        reader.shape.row() + " must be a string or an array of cells, not " + row.excerpt());
            }
        }
        return reader.finish();
    }

    private void addLines(String text, int from, int to) {
        Characters characters = new Characters(text);
        for (int start = from; start < to; ) {
            int end = characters.lineEnd(start, to);
            int first = characters.skipSeparators(start, end);
            if (first < end) {
                checkIndentation(text, start, first);
                int firstEnd = characters.partEnd(first, end);
                if (characters.skipSeparators(firstEnd, end) == end) {
                    addPacked(text, characters, first, firstEnd);
                } else {
                    addSeparated(text, characters, first, end);
                }
                endRow();
            }
            start = end + 1;
        }
    }

    private void addPacked(String text, Characters characters, int from, int to) {
        for (int at = from; at < to; ) {
            int end = characters.characterEnd(at, to);
            add(text, at, end);
            at = end;
        }
        if (packedRow == 0) {
            packedRow = shape.rows() + 1;
        }
    }

    private void addSeparated(String text, Characters characters, int from, int to) {
        for (int at = from; at < to; ) {
            int end = characters.partEnd(at, to);
            add(text, at, end);
            if (longCellRow == 0 && characters.characterEnd(at, end) < end) {
                longCellRow = shape.rows() + 1;
                raggedAdvice = "; row " + longCellRow + " is read as cells between its separators";
            }
            at = characters.skipSeparators(end, to);
            if (at < to && (at - end > 1 || text.charAt(end) == '\t')) {
                checkGap(text, end, at);
            }
        }
    }

    private void addCells(JsonValue row, CellKind kind) {
        boolean shortens = Decimals.areShortenedIn(row);
        for (JsonValue cell : row.elements()) {
            if (!cell.isString() && !cell.isNumber()) {
                throw shape.invalid(shape.cell() + " must be a string or a number, not " + cell.excerpt()
                        + (cell.isBoolean() ? Grid.ADVICE_FOR_BOOLEANS : ""));
            }
            String text = cell.isString() ? cell.string() : cell.toString();
            if (kind != CellKind.LETTERS && text.equals(" ")) {
                text = String.valueOf(CellKind.BLANK);
            }
            Characters characters = new Characters(text);
            int start = characters.skipSeparators(0, text.length());
            int end = characters.partEnd(start, text.length());
            if (start == end || characters.skipSeparators(end, text.length()) < text.length()) {
                throw shape.invalid(shape.cell() + " must be one cell, without spaces, commas or semicolons, not "
                        + Errors.quote(text));
            }
            add(text, start, shortens && Decimals.isWhole(text.substring(start, end)) ? start + 1 : end);
        }
        if (shape.cellsInRow() == 0) {
            throw shape.invalid(shape.row() + " has no cells");
        }
        endRow();
    }

    private void checkIndentation(String text, int from, int to) {
        int commas = count(text, from, to, c -> Characters.isDelimiter((char) c));
        if (shape.rows() > 0 && commas != leadingCommas) {
            throw shape.emptyCell(Rectangle.cell(commas > leadingCommas ? shape.rows() : 0, 0));
        }
        leadingCommas = commas;
    }

    private void checkGap(String text, int from, int to) {
        if (count(text, from, to, c -> Characters.isDelimiter((char) c)) > 1) {
            throw shape.emptyCell(shape.cell());
        }
        int tabs = count(text, from, to, c -> c == '\t');
        if (tabsPerGap == 0) {
            tabsPerGap = tabs;
        } else if (tabs != 0 && tabs != tabsPerGap) {
            throw shape.invalid(shape.cell() + " follows " + counted(tabs, "tab") + " but earlier cells follow "
                    + tabsPerGap + ", which can be read as an empty cell or as alignment; put one tab between cells");
        }
    }

    private static int count(String text, int from, int to, IntPredicate isWanted) {
        int found = 0;
        for (int at = from; at < to; at++) {
            found += isWanted.test(text.charAt(at)) ? 1 : 0;
        }
        return found;
    }

    private void add(String text, int from, int to) {
        if (to - from > Grid.MAX_CELL_CHARS) {
            throw shape.invalid(
                    shape.cell() + " holds " + Errors.quote(text.substring(from, from + Grid.MAX_CELL_CHARS))
                            + ", but a cell has at most " + Grid.MAX_CELL_CHARS
                            + " characters; a packed row must have no separator inside");
        }
        int cell = shape.addCell();
        int symbol = symbols.numberOf(text, from, to);
        if (symbol > 0xFF) {
            if (symbol == Grid.MAX_SYMBOLS) {
                throw Errors.tooLarge(
                        memberName, "the grid has more than " + Grid.MAX_SYMBOLS + " different cells, the limit");
            }
            if (high == null) {
                high = new byte[low.length];
            }
            high[cell] = (byte) (symbol >> 8);
        }
        low[cell] = (byte) symbol;
    }

    private void endRow() {
        shape.endRow(raggedAdvice);
        if (packedRow != 0 && longCellRow != 0) {
            throw shape.invalid(
                    "row " + packedRow + " can be read in two ways, as one cell or as packed cells, since row "
                            + longCellRow + " has a cell of several characters; separate the cells of every row");
        }
    }

    private Grid finish() {
        shape.requireCells();
        int count = shape.rows() * shape.columns();
        return new Grid(
                shape.rows(),
                shape.columns(),
                Grid.trimmed(low, count),
                high == null ? null : Grid.trimmed(high, count),
                symbols.toArray(),
                packedRow == 0);
    }
}
