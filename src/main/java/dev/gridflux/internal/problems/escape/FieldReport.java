package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tells a person how a field was read, why it has no route, and which option may help. */
final class FieldReport {
    private FieldReport() {}

    static String of(EscapeInput field) {
        BitGrid grid = field.grid();
        long blocked = grid.cellCount()
                - LongStream.of(grid.words()).map(Long::bitCount).sum();
        return grid.rows() + "\u00d7" + grid.columns() + " field, " + Errors.counted(blocked, "cell") + " blocked"
                + (field.walls().isEmpty() || blocked == 0 ? "" : " (" + Errors.quote(field.walls()) + ")");
    }

    static String of(EscapeInput field, Ends ends, @Nullable NoRoute reason) {
        BitGrid grid = field.grid();
        String goal = ends.goals().size() > 1 ? "any of " + ends.goals().size() + " goals" : name(ends.goal(), grid);
        StringBuilder report = new StringBuilder(of(field) + ", from " + name(ends.start(), grid) + " to " + goal);
        if (reason != null) {
            report.append("\nNo route: ")
                    .append(
                            switch (reason) {
                                case START_BLOCKED -> name(ends.start(), grid) + " is blocked.";
                                case GOAL_BLOCKED -> goal + " is blocked.";
                                case UNREACHABLE -> "walls cut the goal off.";
                            });
        }
        int[] doors = reason == null || reason == NoRoute.UNREACHABLE || ends.areCells() ? new int[0] : doors(grid);
        if (doors.length > 1) {
            report.append(" For the openings in the outer wall, add --start ")
                    .append(position(doors[0], grid))
                    .append(" --goal ")
                    .append(position(doors[doors.length - 1], grid));
        }
        return report + (field.walls().equals("1") ? "\nIf the ones are the free cells, add --blocked 0" : "");
    }

    /** The free cells on the edge, from the top. */
    private static int[] doors(BitGrid grid) {
        return IntStream.range(0, grid.rows())
                .flatMap(row -> row == 0 || row == grid.rows() - 1
                        ? IntStream.range(grid.row(row).from(), grid.row(row).to())
                        : IntStream.of(grid.row(row).from(), grid.row(row).to() - 1)
                                .distinct())
                .filter(grid::isFree)
                .toArray();
    }

    private static String name(Span end, BitGrid grid) {
        return end.size() > 1 ? "row " + (grid.rowOf(end.from()) + 1) : "(" + position(end.from(), grid) + ")";
    }

    private static String position(int cell, BitGrid grid) {
        return (grid.rowOf(cell) + 1) + "," + (grid.columnOf(cell) + 1);
    }
}
