package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mazes drawn with spaces for their free cells. Tells them from cells with spaces between them, and makes each such
 * space a {@link CellKind#BLANK}, so that the reader of grids keeps it.
 */
final class SpacesAsCells {
    /** Memory is set aside by the size of the text, so padding may not make the field much larger than that. */
    private static final int MOST_PADDING = 4096;

    private final String text;
    private final Characters characters;
    private final Legend legend;
    private final String fieldName;

    /** A line. Its widths count characters as a reader does: all of them, and those up to the last that is no space. */
    private record InkedRow(int start, int end, int width, int inkedWidth, int indent, int parts, int inked) {
        boolean isBlank() {
            return inked == 0;
        }

        boolean isPackedOrSeparated() {
            return parts == 1 || parts == inked;
        }
    }

    private SpacesAsCells(String text, Legend legend, String fieldName) {
        this.text = text;
        this.legend = legend;
        this.fieldName = fieldName;
        characters = new Characters(text);
    }

    /**
     * The text itself, if its spaces are separators.
     *
     * @param exact whether spaces around the maze were written on purpose, as in the strings of an array
     * @param sized whether a size line stood above, which the spaces as separators did not fit
     */
    static String mark(String text, Legend legend, boolean exact, boolean sized, String fieldName) {
        SpacesAsCells maze = new SpacesAsCells(text, legend, fieldName);
        return maze.areCells(sized) ? maze.marked(exact) : text;
    }

    private boolean areCells(boolean sized) {
        if (text.indexOf(' ') < 0 && text.indexOf('\u00a0') < 0) {
            return false;
        }
        // Whoever writes O or 0 for a free cell does not write a space for it too.
        String neverBesideSpaces = "\t,;01" + Characters.CELL_BREAK + (legend.isNamed() ? "" : "Oo");
        if (holdsAny(neverBesideSpaces)
                || (legend.named() != null && legend.named().hasLongCell())
                || inkedRows().findAny().isEmpty()) {
            return false;
        }
        InkedRow first = inkedRows().findFirst().orElseThrow();
        if (legend.blocked().indexOf(CellKind.BLANK) >= 0 || !inkedRows().allMatch(InkedRow::isPackedOrSeparated)) {
            return true;
        }
        boolean aligned = inkedRows().allMatch(row -> row.indent == first.indent);
        boolean even = inkedRows().allMatch(row -> row.inked == first.inked);
        if (!holdsOnlyWallsAndMarks()) {
            return legend.isNamed() && !(aligned && even);
        }
        if (!even || legend.isNamed() || sized) {
            return true;
        }
        if (!holdsAny("#SAEGB")) {
            // Only X, whose free cell is O: a field that is all blocked.
            return false;
        }
        if (aligned && inkedRows().allMatch(row -> row.parts > 1 && row.inkedWidth - row.indent == 2 * row.parts - 1)) {
            throw Errors.invalid(
                    fieldName,
                    "the spaces can be read in two ways, as free cells or as separators; write free cells as '.', or"
                            + " name the walls with blocked");
        }
        return true;
    }

    private String marked(boolean exact) {
        InkedRow first = inkedRows().findFirst().orElseThrow();
        int lastEnd = inkedRows().mapToInt(InkedRow::end).max().orElseThrow();
        int indent = inkedRows().mapToInt(InkedRow::indent).min().orElseThrow();
        int inkedWidth = inkedRows().mapToInt(InkedRow::inkedWidth).max().orElseThrow();
        // Spaces outside an outer wall are a margin, and must not open a way around the maze.
        int left = !exact && isWall(row -> row.indent == indent) ? indent : 0;
        boolean rectangle = inkedRows().allMatch(row -> row.width == first.width);
        int right = rectangle && (exact || !isWall(row -> row.inkedWidth == inkedWidth)) ? first.width : inkedWidth;
        boolean mayBeTrimmed = holdsOnlyWallsAndMarks();
        StringBuilder marked = new StringBuilder(text.length());
        long padding = 0;
        int number = 0;
        for (InkedRow row = rowAt(0); row != null; row = rowAfter(row)) {
            if ((row.start < first.start || row.end > lastEnd) && row.width != right) {
                continue;
            }
            number++;
            if (row.width == 0) {
                throw Errors.invalid(
                        fieldName,
                        "row " + number + " is empty, which can be read in two ways, as free cells or as no row; fill"
                                + " it with spaces, or remove it");
            }
            padding += Math.max(0, right - row.width);
            if (padding > (mayBeTrimmed ? text.length() + MOST_PADDING : 0)) {
                throw ragged(number, row.width - left, right - left);
            }
            append(row, left, right, marked);
        }
        return marked.toString();
    }

    /** Pads the row, since editors drop the spaces at the end of a line. */
    private void append(InkedRow row, int left, int right, StringBuilder marked) {
        int at = row.start;
        for (int column = 0; column < right; column++) {
            int end = at < row.end ? characters.characterEnd(at, row.end) : at;
            if (column >= left && (at == end || NumberScanner.isSpace(text.charAt(at)))) {
                marked.append(CellKind.BLANK);
            } else if (column >= left) {
                marked.append(text, at, end);
            }
            at = end;
        }
        marked.append('\n');
    }

    private boolean isWall(Predicate<InkedRow> reachesIt) {
        return 2 * inkedRows().filter(reachesIt).count() > inkedRows().count();
    }

    private boolean holdsAny(String wanted) {
        return wanted.chars().anyMatch(c -> text.indexOf(c) >= 0);
    }

    private boolean holdsOnlyWallsAndMarks() {
        String allowed = legend.blocked() + "SAEGB";
        return text.chars().allMatch(c -> NumberScanner.isSpace((char) c) || allowed.indexOf(c) >= 0);
    }

    private Stream<InkedRow> inkedRows() {
        return Stream.iterate(rowAt(0), Objects::nonNull, this::rowAfter).filter(row -> !row.isBlank());
    }

    private @Nullable InkedRow rowAfter(InkedRow row) {
        return rowAt(Characters.nextLine(text, row.end));
    }

    private @Nullable InkedRow rowAt(int index) {
        int start = text.startsWith("\ufeff", index) ? index + 1 : index;
        if (start >= text.length()) {
            return null;
        }
        int end = characters.lineEnd(start, text.length());
        int width = 0;
        int inkedWidth = 0;
        int indent = 0;
        int parts = 0;
        int inked = 0;
        for (int at = start; at < end; at = characters.characterEnd(at, end), width++) {
            if (!NumberScanner.isSpace(text.charAt(at))) {
                indent = inked == 0 ? width : indent;
                parts += inked == 0 || inkedWidth < width ? 1 : 0;
                inked++;
                inkedWidth = width + 1;
            }
        }
        return new InkedRow(start, end, width, inkedWidth, indent, parts, inked);
    }

    private JobException ragged(int number, int cells, int columns) {
        return Errors.invalid(
                fieldName,
                "with spaces read as free cells, row " + number + " has " + cells + " cells, but another has "
                        + columns);
    }
}
