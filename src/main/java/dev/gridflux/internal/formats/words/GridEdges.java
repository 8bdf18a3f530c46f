package dev.gridflux.internal.formats.words;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks above and below the lines chosen as the grid for what could be read in two ways. */
final class GridEdges {
    private static final String REMEDY = "; put a blank line around the grid and its size above it, or "
            + SavedPuzzle.MARKER + " on a line between the grid and its list";

    private static final int LINES_LOOKED_AT = 3;
    private static final int RIVAL_LINES_LOOKED_AT = 1000;

    private final TextLines lines;
    private final Block grid;
    private final boolean expectsList;
    private final boolean square;
    private final List<Ambiguity> ambiguities = new ArrayList<>();

    private GridEdges(TextLines lines, Block grid, boolean expectsList) {
        this.lines = lines;
        this.grid = grid;
        this.expectsList = expectsList;
        square = grid.rows() == grid.columns();
    }

    /** The ambiguities that the search must settle. Throws for those that it could not. */
    static List<Ambiguity> inspect(TextLines lines, GridFinder.Choice choice, boolean expectsList) {
        Block grid = choice.grid();
        GridEdges edges = new GridEdges(lines, grid, expectsList);
        if (choice.size() == null) {
            edges.inspect(grid.first(), lines::before, true);
            edges.inspect(grid.last(), lines::after, false);
            if (grid.first().isPacked()) {
                edges.inspectChoice(choice.rival());
            }
        } else if (choice.rival() != null
                && grid.first().isPacked()
                && choice.size().rowsFor(choice.rival().columns())
                        == choice.rival().rows()) {
            // The size fits both blocks, so it settles nothing.
            edges.inspectChoice(choice.rival());
        }
        return edges.ambiguities;
    }

    /** If the wrong block was taken for the grid, it holds no words, and least of all the rows of the right one. */
    private void inspectChoice(@Nullable Block rival) {
        String message = "the text can be read in two ways: the grid may start at " + lines.describe(grid.first())
                + ", though few words are in it, or "
                + (rival == null ? "elsewhere" : "at " + lines.describe(rival.first())) + REMEDY;
        if (rival != null) {
            TextLine last = lines.between(rival.first(), rival.last()).stream()
                    .limit(RIVAL_LINES_LOOKED_AT)
                    .reduce((one, next) -> next)
                    .orElseThrow();
            ambiguities.add(new Ambiguity(Ambiguity.Doubt.MAY_BE_ROWS, lines.between(rival.first(), last), message));
        } else if (grid.rows() == 1 || (grid.rows() == 2 && !grid.fillsParagraph())) {
            ambiguities.add(new Ambiguity(Ambiguity.Doubt.MAY_BE_NO_LIST, lines, message));
        }
    }

    private void inspect(TextLine edge, TextLines.Direction outwards, boolean above) {
        TextLine next = outwards.next(edge);
        if (next == null || lines.isHeading(next)) {
            return;
        }
        boolean touches = (above ? edge.gapAbove() : edge.gapBelow()) <= grid.spacing() && !lines.isRule(next);
        if (touches && lines.isRule(edge) && !square) {
            throw twoWays(edge, "a row of filler cells or as a rule");
        }
        if (edge.isPacked()) {
            inspectPacked(edge, next, outwards, above, touches);
        } else if (touches && next.parts() == grid.columns() && next.characters() <= 2 * next.parts()) {
            throw twoWays(next, "a row or as words");
        }
    }

    private void inspectPacked(
            TextLine edge, TextLine next, TextLines.Direction outwards, boolean above, boolean touches) {
        List<TextLine> rowLike = Stream.iterate(next, line -> line != null && !lines.isHeading(line), outwards::next)
                .limit(LINES_LOOKED_AT)
                .filter(line ->
                        line.isShapedLike(edge) && line.letterCase().suits(edge.letterCase()) && !lines.isRule(line))
                .toList();
        boolean alone = rowLike.contains(next) && Block.of(next).fillsParagraph();
        if (rowLike.size() > 1 || (rowLike.size() == 1 && !square && (touches || alone))) {
            TextLine near = rowLike.get(0);
            TextLine far = rowLike.get(rowLike.size() - 1);
            mayBeRows(next, above, above ? lines.between(far, near) : lines.between(near, far));
        }
        if (!touches) {
            return;
        }
        boolean sameCase = next.letterCase().suits(edge.letterCase());
        int difference = Math.abs(next.characters() - grid.columns());
        boolean nearWidth = difference == 0 || (sameCase && difference <= (grid.columns() < 8 ? 1 : 2));
        boolean leftOver = !above && next.gapBelow() > grid.spacing() && next.gapBelow() != TextLine.EDGE;
        // A square grid is whole, unless more rows follow, or the line would vanish as a title.
        boolean mayGoOn = !square || !rowLike.isEmpty() || (above && sameCase && next.isPacked());
        if ((nearWidth && mayGoOn) || (sameCase && next.isPacked() && (leftOver || !expectsList))) {
            mayBeRows(next, above, lines.between(next, next));
        }
        boolean listSide = !above || grid.last().gapBelow() == TextLine.EDGE;
        if (expectsList && listSide && sameCase) {
            JobException refusal = twoWays(edge, "a row or as a word");
            if (grid.rows() == grid.columns() + 1) {
                throw refusal;
            }
            ambiguities.add(
                    new Ambiguity(Ambiguity.Doubt.MAY_BE_A_WORD, lines.between(edge, edge), refusal.getMessage()));
        }
    }

    private void mayBeRows(TextLine next, boolean above, TextLines suspects) {
        long row = above ? rowsUpTo(next) : grid.rows() + 1;
        String asRow = "row " + row + " of the grid"
                + (next.characters() == grid.columns()
                        ? ""
                        : ", with " + next.characters() + " cells in place of " + grid.columns() + ",");
        ambiguities.add(new Ambiguity(
                Ambiguity.Doubt.MAY_BE_ROWS,
                suspects,
                twoWays(next, asRow + " or as " + (above ? "a title or " : "") + "a word that is not in it")
                        .getMessage()));
    }

    private long rowsUpTo(TextLine line) {
        return 1
                + Stream.iterate(
                                lines.before(line),
                                other -> other != null && other.isShapedLike(grid.first()),
                                lines::before)
                        .count();
    }

    private JobException twoWays(TextLine line, String readings) {
        return Errors.invalid("input", lines.describe(line) + " can be read in two ways, as " + readings + REMEDY);
    }
}
