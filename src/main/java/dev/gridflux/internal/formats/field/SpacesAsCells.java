package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.RowShape;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Mazes drawn with spaces for their free cells. Tells them from cells with spaces between them, and makes each such
 * space a {@link CellKind#BLANK}, so that the reader of grids keeps it.
 */
final class SpacesAsCells {
    /** Memory is set aside by the size of the text, so padding may not make the field much larger than that. */
    private static final int MOST_PADDING = 4096;

    private static final Pattern LINE_BREAK = Pattern.compile("\\R\\uFEFF?");
    private static final Pattern SPACE = Pattern.compile("(?! )" + Characters.SPACE);

    private final List<MazeLine> lines;
    private final List<MazeLine> drawn;
    private final Legend legend;
    private final String memberName;
    private final boolean hasOnlyWallsAndMarks;

    /** Widths count characters as a reader does: up to the last that is no space, and all. */
    private record MazeLine(RowShape ink, int indent, int inkedWidth, int width) {
        static MazeLine of(String saved) {
            String line = SPACE.matcher(saved).replaceAll(" ");
            RowShape ink = new RowShape(line);
            int indent = line.indexOf(ink.text);
            int width =
                    ink.characters + (int) line.chars().filter(c -> c == ' ').count();
            return new MazeLine(ink, indent, width - (line.length() - indent - ink.text.length()), width);
        }
    }

    private SpacesAsCells(String text, Legend legend, String memberName) {
        this.legend = legend;
        this.memberName = memberName;
        lines = LINE_BREAK
                .splitAsStream(text.startsWith("\ufeff") ? text.substring(1) : text)
                .map(MazeLine::of)
                .toList();
        drawn = lines.stream().filter(line -> line.ink.parts > 0).toList();
        String allowed = legend.blocked() + "SAEGB";
        hasOnlyWallsAndMarks = text.chars().allMatch(c -> NumberScanner.isSpace((char) c) || allowed.indexOf(c) >= 0);
    }

    /**
     * The text itself, if its spaces are separators.
     *
     * @param exact whether spaces around the maze were written on purpose, as in the strings of an array
     * @param sized whether a size line stood above, which the spaces as separators did not fit
     */
    static String mark(
            String text, Legend legend, boolean exact, boolean sized, String memberName, JobMembers members) {
        // Whoever writes O or 0 for a free cell does not write a space for it too.
        String neverBesideSpaces = "\t,;01" + Characters.CELL_BREAK + (legend.leavesOthersFree() ? "" : "Oo");
        if (!holdsAny(text, " \u00a0")
                || holdsAny(text, neverBesideSpaces)
                || (legend.named() != null && legend.named().hasLongCell())) {
            return text;
        }
        long bytes = 2L * text.length()
                + Decorations.BYTES_PER_LINE
                        * LINE_BREAK.matcher(text).results().count();
        members.claim(bytes);
        SpacesAsCells maze = new SpacesAsCells(text, legend, memberName);
        String rows =
                !maze.drawn.isEmpty() && maze.areCells(sized) ? maze.marked(exact, text.length() + MOST_PADDING) : text;
        members.release(bytes);
        return rows;
    }

    private static boolean holdsAny(String text, String wanted) {
        return wanted.chars().anyMatch(c -> text.indexOf(c) >= 0);
    }

    private boolean areCells(boolean sized) {
        if (legend.blocked().indexOf(CellKind.BLANK) >= 0
                || !all(row -> row.ink.isPacked() || row.ink.parts == row.ink.characters)) {
            return true;
        }
        boolean aligned = all(row -> row.indent == drawn.get(0).indent);
        boolean even = all(row -> row.ink.characters == drawn.get(0).ink.characters);
        if (!hasOnlyWallsAndMarks) {
            return legend.leavesOthersFree() && !(aligned && even);
        }
        if (!even || legend.leavesOthersFree() || sized) {
            return true;
        }
        if (all(row -> !holdsAny(row.ink.text, "#SAEGB"))) {
            // Only X, whose free cell is O: a field that is all blocked.
            return false;
        }
        if (aligned && all(row -> row.ink.parts > 1 && row.inkedWidth - row.indent == 2 * row.ink.parts - 1)) {
            throw Errors.invalid(
                    memberName,
                    "the spaces can be read in two ways, as free cells or as separators; write free cells as '.', or"
                            + " name the walls with blocked");
        }
        return true;
    }

    /** Pads short rows, since editors drop the spaces at the end of a line. */
    private String marked(boolean exact, int mostPadding) {
        int indent = drawn.stream().mapToInt(MazeLine::indent).min().orElseThrow();
        int inkedWidth = drawn.stream().mapToInt(MazeLine::inkedWidth).max().orElseThrow();
        int width = drawn.get(0).width;
        // Spaces outside an outer wall are a margin, and must not open a way around the maze.
        int left = !exact && most(row -> row.indent == indent) ? indent : 0;
        int right = all(row -> row.width == width) && (exact || !most(row -> row.inkedWidth == inkedWidth))
                ? width
                : inkedWidth;
        int top = lines.indexOf(drawn.get(0));
        int bottom = lines.lastIndexOf(drawn.get(drawn.size() - 1));
        List<MazeLine> rows = IntStream.range(0, lines.size())
                .filter(at -> (at >= top && at <= bottom) || lines.get(at).width == right)
                .mapToObj(lines::get)
                .toList();
        StringBuilder marked = new StringBuilder();
        long padding = 0;
        for (int at = 0; at < rows.size(); at++) {
            MazeLine row = rows.get(at);
            if (row.width == 0) {
                throw Errors.invalid(
                        memberName,
                        "row " + (at + 1) + " is empty, which can be read in two ways, as free cells or as no row; fill"
                                + " it with spaces, or remove it");
            }
            padding += Math.max(0, right - row.width);
            if (padding > (hasOnlyWallsAndMarks ? mostPadding : 0)) {
                throw Errors.invalid(
                        memberName,
                        "with spaces read as free cells, row " + (at + 1) + " has " + (row.width - left)
                                + " cells, but another has " + (right - left)
                                + (hasOnlyWallsAndMarks ? "" : "; name the characters of the walls with --blocked"));
            }
            String whole = " ".repeat(row.indent) + row.ink.text + " ".repeat(right - row.inkedWidth);
            marked.append(whole.substring(left).replace(' ', CellKind.BLANK)).append('\n');
        }
        return marked.toString();
    }

    private boolean all(Predicate<MazeLine> holds) {
        return drawn.stream().allMatch(holds);
    }

    private boolean most(Predicate<MazeLine> holds) {
        return 2 * drawn.stream().filter(holds).count() > drawn.size();
    }
}
