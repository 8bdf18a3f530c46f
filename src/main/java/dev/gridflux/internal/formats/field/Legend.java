package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.CellPacker;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each character of a field means.
 *
 * @param free the free characters; null if the job names the blocked ones, which leaves all others free
 * @param hasMarks whether letters mark the start and the goal
 * @param costs of the characters that the job gives one; those are free, whatever else they might mean
 * @param summary says all this, in a message about any other character
 */
record Legend(String blocked, @Nullable String free, boolean hasMarks, String summary, Map<String, Integer> costs) {
    static final Legend USUAL = new Legend(
            CellPacker.BLOCKED_CELLS,
            CellPacker.FREE_CELLS + CellKind.BLANK,
            true,
            "a cell is free (O o 0 .) or blocked (X x #, or 1 among zeros); name other blocked characters with blocked");

    private static final Legend BINARY = new Legend(
            "1",
            "0",
            true,
            "a cell of a matrix is 0 (free) or 1 (blocked); name other blocked characters with blocked");

    private static final Legend MOVING_AI =
            new Legend("@OTW", ".GS", false, "a cell of a Moving AI map is free (. G S) or blocked (@ O T W)");

    private static final String CORNERS =
            "+\u250c\u2510\u2514\u2518\u251c\u2524\u252c\u2534\u253c\u2574\u2575\u2576\u2577";
    private static final String LINES = "-|\u2500\u2502" + CORNERS;
    private static final Pattern DRAWING = Pattern.compile("[" + LINES + "\\s\\uFEFF.SAEGB\\dNVW]*+");
    private static final Pattern GAP_IN_A_WALL = Pattern.compile(
            "[" + CORNERS + "][ .SAEGB]++[|\u2502" + CORNERS + "]|[|\u2502][ .SAEGB]++[" + CORNERS + "]");

    private static final int LONGEST_BLOCKED = 256;

    enum Meaning {
        FREE,
        BLOCKED,
        START,
        GOAL,
        UNKNOWN
    }

    private Legend(String blocked, @Nullable String free, boolean hasMarks, String summary) {
        this(blocked, free, hasMarks, summary, Map.of());
    }

    /** By the job's fields {@code blocked} and {@code costs}. */
    static Legend of(Fields fields) {
        Field blocked = fields.optional("blocked");
        Field costs = fields.optional("costs");
        Legend legend = blocked == null ? USUAL : named(blocked);
        return costs == null ? legend : legend.withCosts(legend.costs(costs));
    }

    private Legend withCosts(Map<String, Integer> byCharacter) {
        return new Legend(blocked, free, hasMarks, summary, byCharacter);
    }

    private Map<String, Integer> costs(Field field) {
        List<JsonValue.Member> members =
                field.value().isObject() ? field.value().members(LONGEST_BLOCKED + 1) : List.of();
        if (members.isEmpty() || members.size() > LONGEST_BLOCKED) {
            throw field.expected("an object with 1 to " + LONGEST_BLOCKED
                    + " characters and their costs, like {\"~\":5}, or \"numbers\"");
        }
        Map<String, Integer> byCharacter = new HashMap<>();
        for (JsonValue.Member member : members) {
            String cell = member.name();
            long cost = member.value().wholeNumber().orElse(0);
            if (cell.isEmpty() || !isOneCharacter(cell) || Characters.isSeparator(cell.charAt(0))) {
                throw field.invalid(Errors.quote(cell) + " in costs must be one character, and no space or separator");
            }
            if (cost < 1 || cost > 255) {
                throw field.invalid("the cost of " + Errors.quote(cell) + " must be a whole number from 1 to 255, not "
                        + member.value().excerpt());
            }
            if (byCharacter.put(cell, (int) cost) != null || (isNamed() && blocked.contains(cell))) {
                throw field.invalid(Errors.quote(cell) + " is given twice, in costs or also in blocked");
            }
        }
        return byCharacter;
    }

    private static boolean isOneCharacter(String cell) {
        return new Characters(cell).characterEnd(0, cell.length()) == cell.length();
    }

    /** Whether its characters may look like the bars or rules of a table. */
    boolean looksLikeDecoration() {
        return blocked.chars().anyMatch(c -> Decorations.isBar((char) c))
                || costs.keySet().stream().anyMatch(cell -> !Character.isLetterOrDigit(cell.codePointAt(0)));
    }

    /** A spreadsheet may have made the field a number. */
    private static Legend named(Field field) {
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

    /** Lines and corners are walls if nothing else is, and a wall has a gap, which a table's border never has. */
    Legend forDrawnWalls(String text) {
        boolean isMaze = equals(USUAL)
                && DRAWING.matcher(text).matches()
                && GAP_IN_A_WALL.matcher(text).find();
        return isMaze ? new Legend(LINES, null, true, summary) : this;
    }

    Legend forMovingAi() {
        return (isNamed() ? new Legend(blocked, null, false, summary) : MOVING_AI).withCosts(costs);
    }

    Meaning meaningOf(String cell) {
        if (!isOneCharacter(cell)) {
            return Meaning.UNKNOWN;
        }
        if (costs.containsKey(cell)) {
            return Meaning.FREE;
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
        Legend legend = equals(USUAL) && BINARY.unknownCells(grid) < unknownCells(grid) ? BINARY : this;
        Meaning[] meanings = new Meaning[grid.symbolCount()];
        Arrays.setAll(meanings, symbol -> legend.meaningOf(grid.symbol(symbol)));
        String walls = String.join("", symbols(grid, meanings, Meaning.BLOCKED));
        List<String> others = symbols(grid, meanings, Meaning.FREE).stream()
                .filter(cell -> !costs.containsKey(cell))
                .toList();
        if (isNamed() && hasMarks && walls.isEmpty() && others.size() > 1) {
            throw Errors.invalid(
                    "blocked",
                    "blocked is " + Errors.quote(blocked) + ", but no cell is one of those; the field has "
                            + Errors.quote(String.join("", others)));
        }
        BitGrid cells = new BitGrid(grid.rows(), grid.columns());
        Map<Meaning, Span> marks = new EnumMap<>(Meaning.class);
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                Meaning meaning = meanings[grid.symbolAt(row, column)];
                if (meaning == Meaning.UNKNOWN) {
                    throw fault(grid, row, column, fieldName, legend.summary);
                }
                if (meaning == Meaning.START || meaning == Meaning.GOAL) {
                    int cell = cells.cell(row, column);
                    Span first = marks.put(meaning, Span.of(cell));
                    if (first != null) {
                        throw fault(grid, row, column, fieldName, alreadyMarked(meaning, cells, first.from()));
                    }
                }
                cells.setFree(row, column, meaning == Meaning.BLOCKED ? 0 : 1);
            }
        }
        return new EscapeInput(
                cells,
                List.of(),
                marks.get(Meaning.START),
                marks.get(Meaning.GOAL),
                false,
                costs.isEmpty() ? null : terrainOf(grid, meanings, cells),
                walls);
    }

    private Terrain terrainOf(Grid grid, Meaning[] meanings, BitGrid cells) {
        int[] bySymbol = new int[grid.symbolCount()];
        Arrays.setAll(bySymbol, symbol -> costs.getOrDefault(grid.symbol(symbol), 1));
        byte[] byCell = new byte[cells.rows() * cells.stride()];
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                byCell[cells.cell(row, column)] = (byte) bySymbol[grid.symbolAt(row, column)];
            }
        }
        return Terrain.of(
                byCell,
                IntStream.range(0, meanings.length)
                        .filter(symbol -> meanings[symbol] != Meaning.BLOCKED)
                        .map(symbol -> bySymbol[symbol]));
    }

    private long unknownCells(Grid grid) {
        BitSet unknown = new BitSet();
        IntStream.range(0, grid.symbolCount())
                .forEach(symbol -> unknown.set(symbol, meaningOf(grid.symbol(symbol)) == Meaning.UNKNOWN));
        return unknown.isEmpty()
                ? 0
                : IntStream.range(0, grid.rows() * grid.columns())
                        .filter(cell -> unknown.get(grid.symbolAt(cell)))
                        .count();
    }

    private static List<String> symbols(Grid grid, Meaning[] meanings, Meaning wanted) {
        return IntStream.range(0, meanings.length)
                .filter(symbol -> meanings[symbol] == wanted)
                .mapToObj(grid::symbol)
                .toList();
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
