package dev.gridflux.internal.formats.words;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.words.Ambiguity.Doubt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Looks above and below the lines chosen as the grid for what could be read in two ways. */
final class GridEdges {
    private static final String REMEDY = "; put a blank line around the grid and its size above it, or "
            + SavedPuzzle.MARKER + " on a line between the grid and its list";
    private static final int LINES_LOOKED_AT = 3;
    private static final int RIVAL_LINES_LOOKED_AT = 1000;

    private final Block grid;
    private final boolean expectsList;
    private final boolean square;
    private final List<Ambiguity> ambiguities = new ArrayList<>();

    private GridEdges(Block grid, boolean expectsList) {
        this.grid = grid;
        this.expectsList = expectsList;
        square = grid.rows() == grid.columns();
    }

    /** The ambiguities that the search must settle. Throws for those that it could not. */
    static List<Ambiguity> inspect(GridFinder.Choice choice, boolean expectsList) {
        GridEdges edges = new GridEdges(choice.grid(), expectsList);
        if (choice.size() == null) {
            edges.inspect(choice.grid().first(), true);
            edges.inspect(choice.grid().last(), false);
        }
        // A size that fits both blocks settles nothing.
        if (choice.grid().first().isPacked()
                && (choice.size() == null
                        || (choice.rival() != null && choice.size().fits(choice.rival())))) {
            edges.inspectChoice(choice.rival());
        }
        return edges.ambiguities;
    }

    /** If the wrong block was taken for the grid, it holds no words, and least of all the rows of the right one. */
    private void inspectChoice(@Nullable Block rival) {
        String message = "the text can be read in two ways: the grid may start at " + grid.first()
                + ", though few words are in it, or " + (rival == null ? "elsewhere" : "at " + rival.first()) + REMEDY;
        if (rival != null) {
            // A line that both blocks have would be found in either, so it does not speak for the smaller.
            Set<String> shared = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            grid.lines().stream().filter(row -> rival.rows() > grid.rows()).forEach(row -> shared.add(row.text));
            List<TextLine> rows = rival.lines().stream()
                    .filter(line -> !shared.contains(line.text))
                    .limit(RIVAL_LINES_LOOKED_AT)
                    .toList();
            ambiguities.add(new Ambiguity(Doubt.MAY_BE_ROWS, rows, message));
        } else if (grid.rows() == 1 || (grid.rows() == 2 && !grid.fillsParagraph())) {
            ambiguities.add(new Ambiguity(Doubt.MAY_BE_NO_LIST, List.of(), message));
        }
    }

    private void inspect(TextLine edge, boolean above) {
        TextLine next = edge.beside(above);
        if (next == null || next.isHeading()) {
            return;
        }
        boolean touches = edge.gap(above) <= grid.spacing() && !next.isRule();
        if (touches && edge.isRule() && !square) {
            throw Errors.invalid("input", twoWays(edge, "a row of filler cells or as a rule"));
        }
        if (edge.isPacked()) {
            inspectPacked(edge, next, above, touches);
        } else if (touches && next.parts == grid.columns() && next.characters <= 2 * next.parts) {
            throw Errors.invalid("input", twoWays(next, "a row or as words"));
        }
    }

    private void inspectPacked(TextLine edge, TextLine next, boolean above, boolean touches) {
        List<TextLine> rowLike = edge.outwards(above)
                .limit(LINES_LOOKED_AT)
                .takeWhile(line -> !line.isHeading())
                .filter(line -> line.isShapedLike(edge) && line.letterCase.suits(edge.letterCase) && !line.isRule())
                .toList();
        boolean alone = rowLike.contains(next) && new Block(next, next).fillsParagraph();
        if (rowLike.size() > 1 || (rowLike.size() == 1 && !square && (touches || alone))) {
            mayBeRows(next, above, Block.of(rowLike).lines());
        }
        if (!touches) {
            return;
        }
        boolean sameCase = next.letterCase.suits(edge.letterCase);
        // In a double-spaced grid, this line is nearer to the list than to the other rows.
        if (expectsList && sameCase && edge.gap(above) < grid.spacing()) {
            throw Errors.invalid("input", twoWays(edge, "a row or as a word"));
        }
        int difference = Math.abs(next.characters - grid.columns());
        boolean nearWidth = difference == 0 || (sameCase && difference <= (grid.columns() < 8 ? 1 : 2));
        boolean leftOver = !above && next.gapBelow() > grid.spacing() && next.gapBelow() != TextLine.EDGE;
        // A square grid is whole, unless more rows follow, or the line would vanish as a title.
        boolean mayGoOn = !square || !rowLike.isEmpty() || (above && sameCase && next.isPacked());
        if ((nearWidth && mayGoOn) || (sameCase && next.isPacked() && (leftOver || !expectsList))) {
            mayBeRows(next, above, List.of(next));
        }
        if (expectsList && sameCase && (!above || grid.last().below() == null)) {
            Ambiguity ambiguity =
                    new Ambiguity(Doubt.MAY_BE_A_WORD, List.of(edge), twoWays(edge, "a row or as a word"));
            if (grid.rows() == grid.columns() + 1) {
                throw ambiguity.refusal();
            }
            ambiguities.add(ambiguity);
        }
    }

    private void mayBeRows(TextLine next, boolean above, List<TextLine> suspects) {
        long row = 1
                + (above
                        ? next.outwards(true)
                                .takeWhile(grid.first()::isShapedLike)
                                .count()
                        : grid.rows());
        String asRow = "row " + row + " of the grid"
                + (next.characters == grid.columns()
                        ? ""
                        : ", with " + next.characters + " cells in place of " + grid.columns() + ",");
        String readings = asRow + " or as " + (above ? "a title or " : "") + "a word that is not in it";
        ambiguities.add(new Ambiguity(Doubt.MAY_BE_ROWS, suspects, twoWays(next, readings)));
    }

    private static String twoWays(TextLine line, String readings) {
        return line + " can be read in two ways, as " + readings + REMEDY;
    }
}
