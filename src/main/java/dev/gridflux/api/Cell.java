package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cell of a field, counted from 1 at the top left. In JSON it is {@code [row, column]}. */
public final class Cell {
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
    static Cell fromJson(double[] numbers) {
        // Jackson would drop a fraction if it were asked for whole numbers.
        if (numbers.length != 2 || numbers[0] != (int) numbers[0] || numbers[1] != (int) numbers[1]) {
            throw new IllegalArgumentException("a cell must be [row, column], not " + Arrays.toString(numbers));
        }
        return of((int) numbers[0], (int) numbers[1]);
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

    @Override
    public String toString() {
        return "(" + row + "," + column + ")";
    }
}
