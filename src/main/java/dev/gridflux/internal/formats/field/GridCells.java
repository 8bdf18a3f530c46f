package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.field.Legend.Meaning;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.grid.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a field of a grid's cells, as a {@link Legend} explains them. */
final class GridCells {
    /** So many fit the memory that a running job need not count. */
    private static final int MOST_GOALS = 4096;

    private final Grid grid;
    private final Legend legend;
    private final List<String> symbols;
    private final List<Meaning> meanings;
    private final BitGrid cells;

    private GridCells(Grid grid, Legend legend) {
        this.grid = grid;
        this.legend = legend;
        symbols = IntStream.range(0, grid.symbolCount()).mapToObj(grid::symbol).toList();
        meanings = legend.meaningsOf(symbols, grid.isSeparated());
        cells = new BitGrid(grid.rows(), grid.columns());
    }

    /** The field and its marks, with no moves; or an error for the first cell that has no meaning. */
    static EscapeInput toField(Grid grid, Legend legend, String memberName) {
        return new GridCells(grid, legend.forCellsOf(grid)).toField(memberName);
    }

    private EscapeInput toField(String memberName) {
        requireNamedWalls();
        Span start = null;
        List<Span> goals = new ArrayList<>();
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                int symbol = grid.symbolAt(row, column);
                int cell = cells.cell(row, column);
                Meaning meaning = meanings.get(symbol);
                String objection = switch (meaning) {
                    case UNKNOWN -> legend.objectionTo(symbols.get(symbol));
                    case START ->
                        start == null ? null : "the start (S or A) is already marked at " + nameOf(start.from());
                    case GOAL ->
                        goals.size() < MOST_GOALS ? null : "at most " + MOST_GOALS + " goals (E, G or B) can be marked";
                    default -> null;
                };
                if (objection != null) {
                    throw Errors.invalid(
                            memberName,
                            nameOf(cell) + " holds " + Errors.quote(symbols.get(symbol)) + ", but " + objection);
                }
                start = meaning == Meaning.START ? Span.of(cell) : start;
                if (meaning == Meaning.GOAL) {
                    goals.add(Span.of(cell));
                }
                cells.setFree(row, column, meaning == Meaning.BLOCKED ? 0 : 1);
            }
        }
        Terrain terrain = legend.costs().isEmpty() ? null : terrain();
        return new EscapeInput(cells, List.of(), start, List.copyOf(goals), false, terrain, listed(Meaning.BLOCKED));
    }

    /** A misspelt {@code blocked} would leave a mixed field empty. */
    private void requireNamedWalls() {
        NamedCells named = legend.named();
        if (named != null
                && legend.hasMarks()
                && !meanings.contains(Meaning.BLOCKED)
                && symbolsThatAre(Meaning.FREE)
                                .filter(symbol -> !legend.costs().containsKey(symbol))
                                .count()
                        > 1) {
            throw Errors.invalid(
                    "blocked",
                    "blocked is " + Errors.quote(String.join(",", named.whole()))
                            + ", but no cell is one of those; the field has " + Errors.quote(listed(Meaning.FREE)));
        }
    }

    private Terrain terrain() {
        int[] bySymbol = symbols.stream()
                .mapToInt(symbol -> legend.costs().getOrDefault(NamedCells.plain(symbol), 1))
                .toArray();
        byte[] byCell = new byte[cells.rows() * cells.stride()];
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                byCell[cells.cell(row, column)] = (byte) bySymbol[grid.symbolAt(row, column)];
            }
        }
        return Terrain.of(
                byCell,
                IntStream.range(0, bySymbol.length)
                        .filter(symbol -> meanings.get(symbol) != Meaning.BLOCKED)
                        .map(symbol -> bySymbol[symbol]));
    }

    private Stream<String> symbolsThatAre(Meaning wanted) {
        return IntStream.range(0, symbols.size())
                .filter(symbol -> meanings.get(symbol) == wanted)
                .mapToObj(symbols::get);
    }

    private String listed(Meaning wanted) {
        List<String> texts = symbolsThatAre(wanted).toList();
        return String.join(texts.stream().allMatch(Characters::isOne) ? "" : ",", texts);
    }

    private String nameOf(int cell) {
        return Rectangle.cell(cells.rowOf(cell), cells.columnOf(cell));
    }
}
