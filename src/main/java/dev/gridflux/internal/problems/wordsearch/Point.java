package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.grid.Grid;

/** A cell as a job names it. */
record Point(int x, int y) {
    static Point of(Field field) {
        int[] pair = field.pair("[x, y]");
        return new Point(pair[0], pair[1]);
    }

    void checkInside(Grid grid, String name, String fieldName) {
        if (x < 0 || x >= grid.columns() || y < 0 || y >= grid.rows()) {
            throw Errors.invalid(
                    fieldName, name + " " + this + " is outside the " + grid.columns() + "x" + grid.rows() + " grid");
        }
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }
}
