package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonKey;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cell of a field, counted from 1 at the top left. In JSON it is {@code [row, column]}, and as a key {@code "(row,column)"}. */
public final class Cell {
    private static final Pattern KEY = Pattern.compile("\\((-?\\d+),(-?\\d+)\\)");

    private final int row;
    private final int column;

    private Cell(int row, int column) {
        this.row = row;
        this.column = column;
    }

    public static Cell of(int row, int column) {
        return new Cell(row, column);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Cell fromJson(Object[] parts) {
        // If it were asked for numbers, Jackson would drop a fraction and take null for 0.
        if (parts.length == 2 && isWhole(parts[0]) && isWhole(parts[1])) {
            return of(((Number) parts[0]).intValue(), ((Number) parts[1]).intValue());
        }
        throw new IllegalArgumentException("a cell must be [row, column], not " + Arrays.toString(parts));
    }

    private static boolean isWhole(@Nullable Object part) {
        return part instanceof Number number && number.doubleValue() == number.intValue();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Cell fromKey(String key) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches()) {
            throw new IllegalArgumentException("a cell must be [row, column], or as a key (row,column), not " + key);
        }
        return of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @JsonValue
    int[] toJson() {
        return new int[] {row, column};
    }

    public int row() {
        return row;
    }

    public int column() {
        return column;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cell cell && row == cell.row && column == cell.column;
    }

    @Override
    public int hashCode() {
        return 65_599 * row + column;
    }

    @JsonKey
    @Override
    public String toString() {
        return "(" + row + "," + column + ")";
    }
}
