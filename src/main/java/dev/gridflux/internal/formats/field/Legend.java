package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.notation.CellPacker;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each character of a field means.
 *
 * @param free the free characters; null if the job names the blocked ones, which leaves all others free
 * @param hasMarks whether letters mark the start and the goal
 * @param summary says all this, in a message about any other character
 */
record Legend(String blocked, @Nullable String free, boolean hasMarks, String summary) {
    static final Legend USUAL = new Legend(
            CellPacker.BLOCKED_CELLS,
            CellPacker.FREE_CELLS + CellKind.BLANK,
            true,
            "a cell is free (O o 0 .) or blocked (X x #, or 1 among zeros); name other blocked characters with blocked");

    private static final Legend BINARY = new Legend("1", "0", true, "");

    private static final Legend MOVING_AI =
            new Legend("@OTW", ".GS", false, "a cell of a Moving AI map is free (. G S) or blocked (@ O T W)");

    private static final int LONGEST_BLOCKED = 256;

    enum Meaning {
        FREE,
        BLOCKED,
        START,
        GOAL,
        UNKNOWN
    }

    /** By the job's field {@code blocked}, which a spreadsheet may have made a number. */
    static Legend of(Fields fields) {
        Field field = fields.optional("blocked");
        if (field == null) {
            return USUAL;
        }
        String named = field.value().isNumber() ? Integer.toString(field.integer(0, 9)) : field.string();
        boolean separated = !named.equals(" ") && named.chars().anyMatch(c -> Characters.isSeparator((char) c));
        if (named.isEmpty() || named.length() > LONGEST_BLOCKED || separated) {
            throw field.expected("1 to " + LONGEST_BLOCKED + " characters with nothing between them, like \"#@\"");
        }
        return new Legend(named.replace(' ', CellKind.BLANK), null, true, "a cell is one character");
    }

    /** Whether the job names the blocked characters. */
    boolean isNamed() {
        return free == null;
    }

    Legend forMovingAi() {
        return isNamed() ? new Legend(blocked, null, false, summary) : MOVING_AI;
    }

    Meaning meaningOf(String cell) {
        if (new Characters(cell).characterEnd(0, cell.length()) < cell.length()) {
            return Meaning.UNKNOWN;
        }
        if (blocked.contains(cell)) {
            return Meaning.BLOCKED;
        }
        if (hasMarks && "SAEGB".contains(cell)) {
            return "SA".contains(cell) ? Meaning.START : Meaning.GOAL;
        }
        return free == null || free.contains(cell) ? Meaning.FREE : Meaning.UNKNOWN;
    }

    /** The field and its marks, with no moves; or an error for the first cell that has no meaning. */
    EscapeInput read(Grid grid, String fieldName) {
        Legend legend = equals(USUAL) && BINARY.explains(grid) ? BINARY : this;
        Meaning[] meanings = new Meaning[grid.symbolCount()];
        Arrays.setAll(meanings, symbol -> legend.meaningOf(grid.symbol(symbol)));
        BitGrid cells = new BitGrid(grid.rows(), grid.columns());
        Map<Meaning, Span> marks = new EnumMap<>(Meaning.class);
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                Meaning meaning = meanings[grid.symbolAt(row, column)];
                if (meaning == Meaning.UNKNOWN) {
                    throw fault(grid, row, column, fieldName, summary);
                }
                if (meaning == Meaning.START || meaning == Meaning.GOAL) {
                    int cell = cells.cell(row, column);
                    Span first = marks.put(meaning, new Span(cell, cell + 1));
                    if (first != null) {
                        throw fault(grid, row, column, fieldName, alreadyMarked(meaning, cells, first.from()));
                    }
                }
                cells.setFree(row, column, meaning == Meaning.BLOCKED ? 0 : 1);
            }
        }
        return new EscapeInput(cells, List.of(), marks.get(Meaning.START), marks.get(Meaning.GOAL));
    }

    private boolean explains(Grid grid) {
        return IntStream.range(0, grid.symbolCount())
                .allMatch(symbol -> meaningOf(grid.symbol(symbol)) != Meaning.UNKNOWN);
    }

    private static String alreadyMarked(Meaning end, BitGrid cells, int cell) {
        return (end == Meaning.START ? "the start (S or A)" : "the goal (E, G or B)") + " is already marked at row "
                + (cells.rowOf(cell) + 1) + ", column " + (cells.columnOf(cell) + 1);
    }

    private static JobException fault(Grid grid, int row, int column, String fieldName, String objection) {
        return Errors.invalid(
                fieldName,
                "row " + (row + 1) + ", column " + (column + 1) + " holds "
                        + Errors.quote(grid.symbol(grid.symbolAt(row, column))) + ", but " + objection);
    }
}
