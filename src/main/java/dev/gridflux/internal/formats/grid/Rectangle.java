package dev.gridflux.internal.formats.grid;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;

/** Counts the cells that a reader meets, row by row, and refuses a grid that is ragged, empty or too large. */
public final class Rectangle {
    private final String memberName;
    private final Limits limits;
    private int cells;
    private int rows;
    private int columns;

    public Rectangle(String memberName, Limits limits) {
        this.memberName = memberName;
        this.limits = limits;
    }

    public static void requireWithinLimit(long cells, String memberName, Limits limits) {
        if (cells > limits.maxCells()) {
            throw Errors.tooLarge(
                    memberName, "the grid has more than " + limits.maxCells() + " cells, the limit maxCells");
        }
    }

    /** Returns the cell's index. */
    public int addCell() {
        requireWithinLimit(cells + 1L, memberName, limits);
        return cells++;
    }

    /** {@code advice} ends the message if the row is ragged. */
    public void endRow(String advice) {
        if (rows > 0 && cellsInRow() != columns) {
            throw invalid(row() + " has " + counted(cellsInRow(), "cell") + ", but row 1 has " + columns + advice);
        }
        columns = cellsInRow();
        rows++;
    }

    public void requireCells() {
        if (rows == 0) {
            throw invalid("the grid has no cells");
        }
    }

    /** Those that have ended. */
    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public int cellsInRow() {
        return cells - rows * columns;
    }

    /** Names the row that is being read. */
    public String row() {
        return "row " + (rows + 1);
    }

    /** Names the cell that comes next. */
    public String cell() {
        return cell(rows, cellsInRow());
    }

    /** Names a cell that is counted from 0. */
    public static String cell(int row, int column) {
        return "row " + (row + 1) + ", column " + (column + 1);
    }

    public JobException emptyCell(String cell) {
        return invalid(cell + " is empty; fill it, or remove the extra separator");
    }

    public JobException invalid(String message) {
        return Errors.invalid(memberName, message);
    }
}
