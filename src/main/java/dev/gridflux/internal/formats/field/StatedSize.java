package dev.gridflux.internal.formats.field;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.grid.Rectangle;

/** The size that a header in a job's {@code input} gives its field. */
record StatedSize(int rows, int columns) {
    private static final String MEMBER = "input";

    /** Looks at the first row alone first, so that a fault in it is not laid on the second. */
    EscapeInput read(String lines, Legend legend, Limits limits) {
        Rectangle.requireWithinLimit((long) rows * columns, MEMBER, limits);
        Characters characters = new Characters(lines);
        int first = characters.skipSeparators(0, lines.length());
        if (first == lines.length()) {
            throw Errors.invalid(MEMBER, "no rows follow the header, which gives " + rows);
        }
        int width = Grid.parse(lines, 0, characters.lineEnd(first, lines.length()), MEMBER, limits)
                .columns();
        if (width != columns) {
            throw Errors.invalid(
                    MEMBER,
                    "row 1 has width " + width + ", but the header gives " + columns
                            + "; the header is the number of rows, then of columns");
        }
        Grid grid = Grid.parse(lines, MEMBER, limits);
        EscapeInput field = GridCells.toField(grid, legend, MEMBER);
        if (grid.rows() != rows) {
            throw Errors.invalid(
                    MEMBER, "the field ends with row " + grid.rows() + ", but the header gives " + rows + " rows");
        }
        return field;
    }
}
