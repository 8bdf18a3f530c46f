package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.CellPacker;
import java.util.BitSet;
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
 * @param named null unless the job has {@code blocked}
 */
record Legend(
        String blocked,
        @Nullable String free,
        boolean hasMarks,
        String summary,
        Map<String, Integer> costs,
        @Nullable NamedCells named) {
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
    private static final Pattern DRAWING = Pattern.compile("[" + LINES + "\\s\\uFEFF.oSAEGB\\dNVW]*+");
    private static final Pattern GAP_IN_A_WALL = Pattern.compile(
            "[" + CORNERS + "][ .SAEGB]++[|\u2502" + CORNERS + "]|[|\u2502][ .SAEGB]++[" + CORNERS + "]");

    private static final Pattern POSTS = Pattern.compile("o--++o");

    enum Meaning {
        FREE,
        BLOCKED,
        START,
        GOAL,
        UNKNOWN
    }

    private Legend(String blocked, @Nullable String free, boolean hasMarks, String summary) {
        this(blocked, free, hasMarks, summary, Map.of(), null);
    }

    /** By the job's members {@code blocked} and {@code costs}. */
    static Legend of(JobMembers job) {
        JobMember blocked = job.optional("blocked");
        JobMember costs = job.optional("costs");
        NamedCells named = blocked == null ? null : NamedCells.read(blocked);
        String summary = "a cell is one character, or a number or word like those that blocked lists";
        Legend legend = named == null ? USUAL : new Legend(named.characters(), null, true, summary, Map.of(), named);
        return costs == null ? legend : legend.withCosts(legend.costs(costs));
    }

    private Legend withCosts(Map<String, Integer> byCharacter) {
        return new Legend(blocked, free, hasMarks, summary, byCharacter, named);
    }

    private Map<String, Integer> costs(JobMember given) {
        List<JsonValue.Member> members =
                given.value().isObject() ? given.value().members(NamedCells.MOST + 1) : List.of();
        if (members.isEmpty() || members.size() > NamedCells.MOST) {
            throw given.expected("an object with 1 to " + NamedCells.MOST
                    + " characters and their costs, like {\"~\":5}, or \"numbers\"");
        }
        Map<String, Integer> byCharacter = new HashMap<>();
        for (JsonValue.Member member : members) {
            String cell = member.name();
            long cost = member.value().wholeNumber().orElse(0);
            if (cell.isEmpty() || !Characters.isOne(cell) || Characters.isSeparator(cell.charAt(0))) {
                throw given.invalid(Errors.quote(cell) + " in costs must be one character, and no space or separator");
            }
            if (cost < 1 || cost > 255) {
                throw given.invalid("the cost of " + Errors.quote(cell) + " must be a whole number from 1 to 255, not "
                        + member.value().excerpt());
            }
            if (byCharacter.put(cell, (int) cost) != null
                    || (named != null && blocked.contains(cell) && !named.hasLongCell())) {
                throw given.invalid(Errors.quote(cell) + " is given twice, in costs or also in blocked");
            }
        }
        return byCharacter;
    }

    /** Whether its characters may look like the bars or rules of a table. */
    boolean looksLikeDecoration() {
        return blocked.chars().anyMatch(c -> Decorations.isBar((char) c))
                || costs.keySet().stream().anyMatch(cell -> !Character.isLetterOrDigit(cell.codePointAt(0)));
    }

    /** Whether the job gives a number a meaning, so that any number may be a cell. */
    boolean namesNumbers() {
        return (named != null && (named.hasKind(true) || blocked.chars().anyMatch(Character::isDigit)))
                || costs.keySet().stream().anyMatch(NamedCells::isNumber);
    }

    CellKind kind() {
        return namesNumbers() ? CellKind.NUMBERS : CellKind.FIELD;
    }

    boolean leavesOthersFree() {
        return free == null;
    }

    /** Lines and corners are walls if nothing else is, and a wall has a gap or round posts, which a table's border never has. */
    Legend forDrawnWalls(String text) {
        if (!equals(USUAL) || !DRAWING.matcher(text).matches()) {
            return this;
        }
        boolean isMaze =
                (text.indexOf('o') < 0 ? GAP_IN_A_WALL : POSTS).matcher(text).find();
        return isMaze ? new Legend(LINES + 'o', null, true, summary) : this;
    }

    Legend forMovingAi() {
        return (leavesOthersFree() ? new Legend(blocked, null, false, summary) : MOVING_AI).withCosts(costs);
    }

    Meaning meaningOf(String cell) {
        if (!Characters.isOne(cell)) {
            return Meaning.UNKNOWN;
        }
        if (blocked.contains(cell) && !costs.containsKey(cell)) {
            return Meaning.BLOCKED;
        }
        return ifNotBlocked(cell);
    }

    private Meaning ifNotBlocked(String cell) {
        if (costs.containsKey(cell)) {
            return Meaning.FREE;
        }
        if (cell.equals("0") && !leavesOthersFree() && costs.containsKey("1")) {
            return Meaning.UNKNOWN;
        }
        if (hasMarks && "SAEGB".contains(cell)) {
            return "SA".contains(cell) ? Meaning.START : Meaning.GOAL;
        }
        return free == null || free.contains(cell) ? Meaning.FREE : Meaning.UNKNOWN;
    }

    /** The meaning of each symbol. Where one has several characters, or could be a longer number, {@code blocked} names whole cells. */
    List<Meaning> meaningsOf(List<String> symbols, boolean areSeparated) {
        if (named == null || (symbols.stream().allMatch(Characters::isOne) && !(areSeparated && named.hasKind(true)))) {
            return symbols.stream().map(this::meaningOf).toList();
        }
        Meaning ofNumbers = named.hasKind(true) ? Meaning.FREE : Meaning.UNKNOWN;
        Meaning ofWords = named.hasKind(false) ? Meaning.FREE : Meaning.UNKNOWN;
        return symbols.stream()
                .map(NamedCells::plain)
                .map(cell -> named.whole().contains(cell)
                        ? Meaning.BLOCKED
                        : Characters.isOne(cell) ? ifNotBlocked(cell) : NamedCells.isNumber(cell) ? ofNumbers : ofWords)
                .toList();
    }

    /** Zeros and ones are a matrix, in which 1 is blocked. */
    Legend forCellsOf(Grid grid) {
        return equals(USUAL) && BINARY.unknownCells(grid) < unknownCells(grid) ? BINARY : this;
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

    /** Why this cell has no meaning, and what would give it one. */
    String objectionTo(String cell) {
        if (cell.equals("0")) {
            return "among costs that may be a wall or a free cell; add --blocked 0, or give it a cost, as in --costs 0=1";
        }
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return "a cell is one character" + Grid.ADVICE_FOR_BOOLEANS;
        }
        return NamedCells.isNumber(cell) && !leavesOthersFree()
                ? "no meaning is given to that number; add --costs numbers (\"costs\":\"numbers\") if each cell is"
                        + " its cost, or name the walls with --blocked"
                : summary;
    }
}
