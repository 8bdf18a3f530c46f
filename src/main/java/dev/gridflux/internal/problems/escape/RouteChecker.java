package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.puzzle.Rejection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges one submitted route. Its cells are checked as they are read and are not kept. The first fault is held back
 * until all is read, because unreadable text outranks an illegal route.
 */
final class RouteChecker {
    static final List<String> MEMBERS =
            List.of("solvable", "reason", "length", "cost", "path", "start", "steps", "partial");

    private static final int NO_ROUTE = -1;

    /** A stated cost may be rounded to four decimals. */
    private static final double COST_TOLERANCE = 1e-4;

    private final RouteMap map;
    private final EscapeInput field;
    private final Ends ends;
    private final PathForm form;
    private final boolean takesNearest;
    private final BitGrid grid;
    private int count;
    private int row;
    private int column;
    private long straightCost;
    private long diagonalCost;
    private @Nullable String fault;

    RouteChecker(MapJob job, Ends ends) {
        map = job.map();
        takesNearest = job.takesNearest();
        field = map.field();
        this.ends = ends;
        form = job.form();
        grid = field.grid();
    }

    /**
     * What was submitted.
     *
     * @param length -1 for no route
     * @param stated the cost that it gives, if any
     * @param paid the cost of its cells, if it lists them
     * @param gap the square of how far from the goal those end, if that may be above 0
     * @param isPartial what it says of that, if it is an object
     */
    record Claim(
            int length,
            @Nullable Double stated,
            @Nullable Cost paid,
            @Nullable Long gap,
            @Nullable Boolean isPartial) {
        void requireBest(RouteSummary best) {
            int shortest = best.length();
            Cost least = best.cost();
            if (shortest == 0) {
                if (length != NO_ROUTE) {
                    throw Rejection.wrong("a route is claimed, but there is none");
                }
            } else if (length == NO_ROUTE) {
                throw Rejection.wrong("no route is claimed, but there is one of length " + shortest);
            } else if (gap != null && gap != best.gap()) {
                throw Rejection.wrong(
                        best.gap() == 0
                                ? "the route ends short of the goal, which can be reached"
                                : "a cell that is nearer to the goal can be reached");
            } else if (isPartial != null && isPartial != (best.gap() > 0)) {
                throw Rejection.wrong("partial must be " + !isPartial + ", since the goal can"
                        + (isPartial ? "" : "not") + " be reached");
            } else if (least == null && length != shortest) {
                throw Rejection.wrong("the route has length " + length + ", but the shortest has " + shortest);
            } else if (least != null && paid != null && !paid.equals(least)) {
                throw Rejection.wrong("the route costs " + paid + ", but the cheapest costs " + least);
            } else if (least != null && stated != null && !(Math.abs(stated - least.value()) <= COST_TOLERANCE)) {
                throw Rejection.wrong("the cost is given as " + stated + ", but the cheapest route costs " + least);
            }
        }
    }

    private Claim claim(int length, @Nullable Double stated, @Nullable Boolean isPartial) {
        return new Claim(
                length,
                stated,
                count == 0 || !map.isWeighted() ? null : new Cost(straightCost, diagonalCost),
                count == 0 || !takesNearest
                        ? null
                        : grid.squaredDistance(ends.goal().from(), row - 1, column - 1),
                isPartial);
    }

    private static double cost(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            throw Rejection.malformed("the cost must be a number, not " + Errors.quote(text));
        }
    }

    Claim readText(NumberScanner tokens) {
        int length = tokens.nextInt("the number of cells");
        if (length < NO_ROUTE) {
            throw Rejection.malformed("the number of cells must be -1 or more, not " + length);
        }
        Double stated = map.isWeighted() && length > 0 ? cost(tokens.next("the cost")) : null;
        Supplier<String> rowName = () -> "the row of cell " + (count + 1);
        Supplier<String> columnName = () -> "the column of cell " + (count + 1);
        while (count < length) {
            visit(tokens.nextInt(rowName), tokens.nextInt(columnName), false);
        }
        return claim(length, stated, null);
    }

    Claim readObject(JobMembers result) {
        if (!result.required("solvable").bool()) {
            if (MEMBERS.stream().skip(2).anyMatch(name -> result.optional(name) != null)) {
                throw Rejection.malformed("solvable is false, but a length or a path is given");
            }
            return claim(NO_ROUTE, null, null);
        }
        int length = result.required("length").integer(0, Integer.MAX_VALUE);
        boolean hasPath = result.optional("path") != null;
        boolean hasSteps = result.optional("start") != null || result.optional("steps") != null;
        if (hasPath && hasSteps) {
            throw Rejection.malformed("a route has either a path, or a start and steps");
        }
        if (hasSteps || (!hasPath && form == PathForm.STEPS)) {
            readSteps(result.required("start"), result.required("steps").string(), length);
        } else if (hasPath || form == PathForm.CELLS) {
            readCells(result.required("path"), length);
        }
        JobMember stated = map.isWeighted() && count == 0 ? result.required("cost") : result.optional("cost");
        if (stated != null && !map.isWeighted()) {
            throw Rejection.malformed("a cost is given, but the job has neither diagonal nor costs");
        }
        JobMember partial = result.optional("partial");
        return claim(length, stated == null ? null : cost(stated.value().excerpt()), partial != null && partial.bool());
    }

    private void readCells(JobMember path, int length) {
        if (!path.value().isArray()) {
            throw path.expected("an array of [row, column]");
        }
        for (JsonValue element : path.value().elements()) {
            int[] cell = new JobMember("cell " + (count + 1), element).pair("[row, column]");
            visit(cell[0], cell[1], false);
        }
        if (count != length) {
            throw Rejection.malformed("length is " + length + ", but path lists " + count);
        }
    }

    private void readSteps(JobMember start, String steps, int length) {
        int[] first = start.pair("[row, column]");
        visit(first[0], first[1], false);
        for (int i = 0; i < steps.length(); i++) {
            Move move = Move.ofLetter(steps.charAt(i), field.specialMoves());
            boolean isDiagonal = Move.DIAGONAL_LETTERS.indexOf(steps.charAt(i)) >= 0;
            if (move == null || (isDiagonal && !field.diagonal())) {
                String known = Move.LETTERS.substring(
                                0, Move.STEPS.size() + field.specialMoves().size())
                        + (field.diagonal() ? Move.DIAGONAL_LETTERS : "");
                throw Rejection.malformed(
                        "letter " + (i + 1) + " of steps is " + Errors.quote(Character.toString(steps.codePointAt(i)))
                                + ", but this job's moves are " + known);
            }
            visit(moved(row, move.south()), moved(column, move.east()), isDiagonal);
        }
        if (count != length) {
            throw Rejection.malformed("length is " + length + ", but start and steps make " + count + " cells");
        }
    }

    /** A move may be as long as an int allows. */
    private static int moved(int from, int by) {
        return (int) Math.min(Integer.MAX_VALUE, (long) from + by);
    }

    /** Takes the next cell, counted from 1. A special move is preferred to the same diagonal step, unless the letter is the step's. */
    private void visit(int nextRow, int nextColumn, boolean byDiagonal) {
        count++;
        if (fault == null) {
            String flaw = enter(nextRow, nextColumn, byDiagonal);
            row = nextRow;
            column = nextColumn;
            fault = flaw == null ? null : lastCell() + flaw;
        }
    }

    /** Pays for the cell, or returns what is wrong with it. */
    private @Nullable String enter(int nextRow, int nextColumn, boolean byDiagonal) {
        if (!grid.contains(nextRow - 1, nextColumn - 1)) {
            return " is outside the " + grid.rows() + "x" + grid.columns() + " field";
        }
        if (!isFree(nextRow, nextColumn)) {
            return " is blocked";
        }
        if (count == 1) {
            return missOf(ends.start(), nextRow, nextColumn, "start");
        }
        Move move = new Move(nextRow - row, nextColumn - column);
        int price = map.costOf(grid.cell(nextRow - 1, nextColumn - 1));
        if (!byDiagonal && (Move.STEPS.contains(move) || field.specialMoves().contains(move))) {
            straightCost += price;
            return null;
        }
        if (!field.diagonal() || !Move.DIAGONALS.contains(move)) {
            return " is not one move from (" + row + "," + column + "): no move goes " + move;
        }
        diagonalCost += price;
        return isFree(row, nextColumn) && isFree(nextRow, column)
                ? null
                : " is reached from (" + row + "," + column + ") by cutting the corner of a blocked cell";
    }

    private boolean isFree(int givenRow, int givenColumn) {
        return map.isFree(grid.cell(givenRow - 1, givenColumn - 1));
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

    void requireLegal(Claim claim) {
        if (claim.length == 0) {
            throw Rejection.wrong("a route has at least one cell; the answer for no route is -1");
        }
        if (fault != null) {
            throw Rejection.wrong(fault);
        }
        boolean arrives = count == 0
                || takesNearest
                || ends.goals().stream().anyMatch(goal -> goal.contains(grid.cell(row - 1, column - 1)));
        String miss = arrives
                ? null
                : ends.goals().size() > 1 ? " is none of the goals" : missOf(ends.goal(), row, column, "goal");
        if (miss != null) {
            throw Rejection.wrong(lastCell() + " ends the route but" + miss);
        }
    }

    private String lastCell() {
        return "cell " + count + " (" + row + "," + column + ")";
    }
}
