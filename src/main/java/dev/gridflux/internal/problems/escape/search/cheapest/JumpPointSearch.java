package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.Arrays;

/**
 * Jump point search (Harabor and Grastien), for diagonal steps where all cells cost the same.
 *
 * <p>Of the many equal routes it follows only those that go diagonally first, and then straight. Such a route turns only just
 * past the corner of a wall. So the search runs from corner to corner, 64 cells at a time, and only those wait in the frontier.
 */
final class JumpPointSearch extends CheapestSearch {
    private final Rays rows;
    private final Rays columns;

    /** For each stop, the stop before it. A start has itself. */
    private final int[] previous;

    JumpPointSearch(EscapeInput field) {
        super(field);
        rows = new Rays(grid.rows(), grid.columns());
        columns = new Rays(grid.columns(), grid.rows());
        previous = new int[grid.rows() * grid.stride()];
        long[] square = new long[64];
        for (int top = 0; top < grid.rows(); top += 64) {
            for (int left = 0; left < grid.columns(); left += 64) {
                for (int i = 0; i < 64; i++) {
                    square[i] = grid.freeFrom(top + i, left);
                    rows.fill(top + i, left, square[i]);
                }
                Bits.transpose(square);
                for (int i = 0; i < 64; i++) {
                    columns.fill(left + i, top, square[i]);
                }
            }
        }
        rows.findStops();
        columns.findStops();
    }

    @Override
    boolean isFree(int cell) {
        return isFree(grid.rowOf(cell), grid.columnOf(cell));
    }

    private boolean isFree(int row, int column) {
        return rows.isFree(rows.bit(row, column));
    }

    @Override
    void setFree(int cell, boolean free) {
        rows.setFree(rows.bit(grid.rowOf(cell), grid.columnOf(cell)), free);
        columns.setFree(columns.bit(grid.columnOf(cell), grid.rowOf(cell)), free);
    }

    @Override
    void setGoal(int cell, boolean isGoal) {
        rows.setGoal(rows.bit(grid.rowOf(cell), grid.columnOf(cell)), isGoal);
        columns.setGoal(columns.bit(grid.columnOf(cell), grid.rowOf(cell)), isGoal);
    }

    @Override
    void setStart(int cell) {
        previous[cell] = cell;
    }

    @Override
    void expand(int cell, int row, int column, long cost) {
        int down = row - grid.rowOf(previous[cell]);
        int across = column - grid.columnOf(previous[cell]);
        // The direction of the last step.
        int south = Math.abs(down) < Math.abs(across) ? 0 : Integer.signum(down);
        int east = Math.abs(across) < Math.abs(down) ? 0 : Integer.signum(across);
        for (int side = -1; side <= 1; side += 2) {
            if (south == 0 && east == 0) {
                runAlongRow(cell, row, column, side, cost);
                runAlongColumn(cell, row, column, side, cost);
                runDiagonally(cell, row, column, side, 1, cost);
                runDiagonally(cell, row, column, side, -1, cost);
            } else if (south == 0 && !isFree(row + side, column - east)) {
                runAlongColumn(cell, row, column, side, cost);
                runDiagonally(cell, row, column, side, east, cost);
            } else if (east == 0 && !isFree(row - south, column + side)) {
                runAlongRow(cell, row, column, side, cost);
                runDiagonally(cell, row, column, south, side, cost);
            }
        }
        if (east != 0) {
            runAlongRow(cell, row, column, east, cost);
        }
        if (south != 0) {
            runAlongColumn(cell, row, column, south, cost);
        }
        if (south != 0 && east != 0) {
            runDiagonally(cell, row, column, south, east, cost);
        }
    }

    private void runAlongRow(int origin, int row, int column, int east, long cost) {
        int length = rows.run(rows.bit(row, column), east);
        if (length > 0) {
            stop(origin, row, column + east * length, cost + length * Cost.STRAIGHT);
        }
    }

    private void runAlongColumn(int origin, int row, int column, int south, long cost) {
        int length = columns.run(columns.bit(column, row), south);
        if (length > 0) {
            stop(origin, row + south * length, column, cost + length * Cost.STRAIGHT);
        }
    }

    private void runDiagonally(int origin, int fromRow, int fromColumn, int south, int east, long fromCost) {
        int row = fromRow;
        int column = fromColumn;
        long cost = fromCost;
        int down = south * rows.stride();
        for (int bit = rows.bit(row, column);
                rows.isFree(bit + east) && rows.isFree(bit + down) && rows.isFree(bit + down + east);
                bit += down + east) {
            row += south;
            column += east;
            cost += Cost.DIAGONAL;
            work++;
            if (isGoal(grid.cell(row, column))) {
                stop(origin, row, column, cost);
                return;
            }
            runAlongRow(origin, row, column, east, cost);
            runAlongColumn(origin, row, column, south, cost);
        }
    }

    private void stop(int origin, int row, int column, long cost) {
        int cell = grid.cell(row, column);
        if (reach(cell, row, column, cost)) {
            previous[cell] = origin;
        }
    }

    @Override
    Walk walkTo(int goal) {
        int count = 0;
        int first = goal;
        for (; previous[first] != first; first = previous[first]) {
            Move leg = legTo(first);
            count += Math.max(Math.abs(leg.south()), Math.abs(leg.east()));
        }
        byte[] taken = new byte[count];
        for (int cell = goal; cell != first; cell = previous[cell]) {
            Move leg = legTo(cell);
            int down = Math.abs(leg.south());
            int across = Math.abs(leg.east());
            int south = Integer.signum(leg.south());
            int east = Integer.signum(leg.east());
            int straightFrom = count - Math.abs(down - across);
            Arrays.fill(taken, straightFrom, count, (byte)
                    moves.indexOf(down > across ? new Move(south, 0) : new Move(0, east)));
            count -= Math.max(down, across);
            Arrays.fill(taken, count, straightFrom, (byte) moves.indexOf(new Move(south, east)));
        }
        return new Walk(grid.rowOf(first), grid.columnOf(first), moves, stepCount, taken);
    }

    private Move legTo(int cell) {
        return new Move(
                grid.rowOf(cell) - grid.rowOf(previous[cell]), grid.columnOf(cell) - grid.columnOf(previous[cell]));
    }
}
