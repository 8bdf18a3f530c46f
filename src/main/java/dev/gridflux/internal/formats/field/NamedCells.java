package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.json.JsonValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A job's {@code blocked}.
 *
 * @param characters what it blocks in a field of single characters
 * @param whole what it blocks in any other field, each in its {@link #plain} form
 */
record NamedCells(String characters, Set<String> whole) {
    static final int MOST = 256;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(?!0\\d)\\d{1,18}+(?:\\.\\d*+)?(?:[eE][+-]?\\d{1,2})?");

    /** Characters, or a list of whole cells. A spreadsheet may have made either a number. */
    static NamedCells read(JobMember member) {
        JsonValue value = member.value();
        List<String> cells = new ArrayList<>();
        for (JsonValue cell : value.length() > 12 * MOST
                ? List.<JsonValue>of()
                : value.isArray() ? value.elements() : List.of(value)) {
            String text = cell.isString() ? cell.string() : cell.isNumber() ? plain(cell.toString()) : "";
            cells.addAll(List.of((text.equals(" ") ? String.valueOf(CellKind.BLANK) : text).split(", ?", -1)));
        }
        String all = String.join("", cells);
        if (all.isEmpty()
                || cells.contains("")
                || all.length() > MOST
                || all.chars().anyMatch(c -> Characters.isSeparator((char) c))) {
            throw member.expected("1 to " + MOST
                    + " characters with nothing between them, like \"#@\", or whole cells, like [\"17\",\"-1\"]");
        }
        boolean isList = value.isArray() || cells.size() > 1;
        return new NamedCells(
                isList
                        ? String.join(
                                "", cells.stream().filter(Characters::isOne).toList())
                        : all,
                new LinkedHashSet<>(cells.stream().map(NamedCells::plain).toList()));
    }

    /** A number without what does not change it, such as {@code .0}; and any other cell as it is. */
    static String plain(String cell) {
        return isNumber(cell) ? new BigDecimal(cell).stripTrailingZeros().toPlainString() : cell;
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    /** Whether it names a number, or else a word. Only then can a long cell of that kind be free, and no fault. */
    boolean hasKind(boolean ofNumbers) {
        return whole.stream().anyMatch(cell -> ofNumbers ? isNumber(cell) : !isNumber(cell) && !Characters.isOne(cell));
    }

    /** Whether it names a cell that no maze drawn with spaces has. */
    boolean hasLongCell() {
        return whole.stream().anyMatch(cell -> cell.length() > 1 && (isNumber(cell) || !characters.contains(cell)));
    }
}
