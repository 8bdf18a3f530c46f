package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.puzzle.Rejection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges one submitted route. Its cells are checked as they are read and are not kept. The first fault is held back
 * until all is read, because unreadable text outranks an illegal route.
 */
final class RouteChecker {
    static final List<String> MEMBERS = List.of("solvable", "length", "path", "start", "steps");

    private static final int NO_ROUTE = -1;

    private final EscapeQuery query;
    private final BitGrid grid;
    private int count;
    private int row;
    private int column;
    private @Nullable String fault;

    RouteChecker(EscapeQuery query) {
        this.query = query;
        grid = query.grid();
    }

    /** {@code length} is as submitted, and {@code shortest} is 0 if there is no route. */
    static void requireShortest(int length, int shortest) {
        if (shortest == 0) {
            if (length != NO_ROUTE) {
                throw Rejection.wrong("a route is claimed, but there is none");
            }
        } else if (length == NO_ROUTE) {
            throw Rejection.wrong("no route is claimed, but there is one of length " + shortest);
        } else if (length != shortest) {
            throw Rejection.wrong("the route has length " + length + ", but the shortest has " + shortest);
        }
    }

    /** Returns the length that is claimed, or -1 for no route. */
    int readText(NumberScanner tokens) {
        int length = tokens.nextInt("the number of cells");
        if (length < NO_ROUTE) {
            throw Rejection.malformed("the number of cells must be -1 or more, not " + length);
        }
        Supplier<String> rowName = () -> "the row of cell " + (count + 1);
        Supplier<String> columnName = () -> "the column of cell " + (count + 1);
        while (count < length) {
            visit(tokens.nextInt(rowName), tokens.nextInt(columnName));
        }
        return length;
    }

    /** As {@link #readText}. */
    int readObject(Fields result) {
        if (!result.required("solvable").bool()) {
            if (MEMBERS.stream().skip(1).anyMatch(name -> result.optional(name) != null)) {
                throw Rejection.malformed("solvable is false, but a length or a path is given");
            }
            return NO_ROUTE;
        }
        int length = result.required("length").integer(0, Integer.MAX_VALUE);
        boolean hasPath = result.optional("path") != null;
        boolean hasSteps = result.optional("start") != null || result.optional("steps") != null;
        if (hasPath && hasSteps) {
            throw Rejection.malformed("a route has either a path, or a start and steps");
        }
        if (hasSteps || (!hasPath && query.form() == PathForm.STEPS)) {
            readSteps(result.required("start"), result.required("steps").string(), length);
        } else if (hasPath || query.form() == PathForm.CELLS) {
            readCells(result.required("path"), length);
        }
        return length;
    }

    private void readCells(Field path, int length) {
        if (!path.value().isArray()) {
            throw path.expected("an array of [row, column]");
        }
        for (JsonValue element : path.value().elements()) {
            int[] cell = new Field("cell " + (count + 1), element).pair("[row, column]");
            visit(cell[0], cell[1]);
        }
        if (count != length) {
            throw Rejection.malformed("length is " + length + ", but path lists " + count);
        }
    }

    private void readSteps(Field start, String steps, int length) {
        int[] first = start.pair("[row, column]");
        visit(first[0], first[1]);
        for (int i = 0; i < steps.length(); i++) {
            Move move = Move.ofLetter(steps.charAt(i), query.specialMoves());
            if (move == null) {
                String known = Move.LETTERS.substring(
                        0, Move.STEPS.size() + query.specialMoves().size());
                throw Rejection.malformed(
                        "letter " + (i + 1) + " of steps is " + Errors.quote(Character.toString(steps.codePointAt(i)))
                                + ", but this job's moves are " + known);
            }
            visit(moved(row, move.south()), moved(column, move.east()));
        }
        if (count != length) {
            throw Rejection.malformed("length is " + length + ", but start and steps make " + count + " cells");
        }
    }

    /** A move may be as long as an int allows. */
    private static int moved(int from, int by) {
        return (int) Math.min(Integer.MAX_VALUE, (long) from + by);
    }

    /** Takes the next cell, counted from 1. */
    private void visit(int nextRow, int nextColumn) {
        count++;
        if (fault == null) {
            String flaw = flawOf(nextRow, nextColumn);
            row = nextRow;
            column = nextColumn;
            fault = flaw == null ? null : lastCell() + flaw;
        }
    }

    private @Nullable String flawOf(int nextRow, int nextColumn) {
        if (!grid.contains(nextRow - 1, nextColumn - 1)) {
            return " is outside the " + grid.rows() + "x" + grid.columns() + " field";
        }
        if (!grid.isFree(nextRow - 1, nextColumn - 1)) {
            return " is blocked";
        }
        if (count == 1) {
            return missOf(query.start(), nextRow, nextColumn, "start");
        }
        Move move = new Move(nextRow - row, nextColumn - column);
        boolean legal = Move.STEPS.contains(move) || query.specialMoves().contains(move);
        return legal ? null : " is not one move from (" + row + "," + column + "): no move goes " + move;
    }

    private @Nullable String missOf(Span wanted, int givenRow, int givenColumn, String name) {
        if (wanted.contains(grid.cell(givenRow - 1, givenColumn - 1))) {
            return null;
        }
        int wantedRow = grid.rowOf(wanted.from()) + 1;
        return wanted.equals(grid.row(wantedRow - 1))
                ? " is not in row " + wantedRow + ", the " + name
                : " is not the " + name + " (" + wantedRow + "," + (grid.columnOf(wanted.from()) + 1) + ")";
    }

    void requireLegal(int length) {
        if (length == 0) {
            throw Rejection.wrong("a route has at least one cell; the answer for no route is -1");
        }
        if (fault != null) {
            throw Rejection.wrong(fault);
        }
        String miss = count == 0 ? null : missOf(query.goal(), row, column, "goal");
        if (miss != null) {
            throw Rejection.wrong(lastCell() + " ends the route but" + miss);
        }
    }

    private String lastCell() {
        return "cell " + count + " (" + row + "," + column + ")";
    }
}
