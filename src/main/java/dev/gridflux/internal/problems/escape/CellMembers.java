package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.formats.field.Terrain;
import dev.gridflux.internal.json.CellChanges;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Ends;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Reads the cells that a job names, as numbers of its grid. */
final class CellMembers {
    /** For each byte of a list: a number, a span and the references to it. */
    static final int BYTES_PER_LISTED_BYTE = 8;

    private CellMembers() {}

    /** Refuses the goals that no grid would make right, so a job can be refused before its grid is read. */
    static void checkGoals(JobMembers members) {
        JobMember goals = members.optional("goals");
        if (goals != null && members.optional("goal") != null) {
            throw Errors.invalid("goals", "goals cannot be given together with goal");
        }
        if (goals != null
                && !(goals.value().isArray()
                        && goals.value().elements().iterator().hasNext())) {
            throw goals.expected("an array of at least one [row, column]");
        }
    }

    /** What {@code start}, {@code goal} and {@code goals} say. An end that is left out is as the field marks it, or a whole row. */
    static Ends ends(JobMembers members, RouteMap map) {
        BitGrid grid = map.grid();
        EscapeInput marked = marks(members, map.field());
        return new Ends(
                requireNonNullElse(marked.start(), grid.row(0)),
                marked.goals().isEmpty() ? List.of(grid.row(map.lastRow())) : marked.goals());
    }

    /** The field with the job's ends in place of its own marks. */
    static EscapeInput marks(JobMembers members, EscapeInput field) {
        Span start = EscapeMembers.START.read(members, field.grid());
        Span goal = EscapeMembers.GOAL.read(members, field.grid());
        List<Span> goals = goal != null ? List.of(goal) : EscapeMembers.GOALS.read(members, field.grid());
        return field.withEnds(start != null ? start : field.start(), requireNonNullElse(goals, field.goals()));
    }

    static List<Span> goals(JobMember list, BitGrid grid) {
        return IntStream.of(cells(list, grid)).mapToObj(Span::of).toList();
    }

    static int[] cells(JobMember list, BitGrid grid) {
        return entries(
                list,
                "[row, column]",
                (entry, numbers) -> numbers.accept(
                        cell(new JobMember("the cell", entry), grid).from()));
    }

    /** Pairs of a cell and its cost. */
    static int[] changes(JobMember list, BitGrid grid) {
        return entries(list, "[row, column, cost]", (entry, numbers) -> {
            JobMember change = new JobMember("the change", entry);
            int[] given = change.wholeNumbers(3, "three whole numbers, [row, column, cost]");
            if (given[2] < 0 || given[2] > Terrain.MOST_COST) {
                throw change.invalid("a cost is from 0, which blocks, to " + Terrain.MOST_COST + ", not " + given[2]);
            }
            numbers.accept(cell(change, given, grid).from());
            numbers.accept(given[2]);
        });
    }

    private static int[] entries(JobMember list, String shape, BiConsumer<JsonValue, IntConsumer> reader) {
        if (!list.value().isArray()) {
            throw list.expected("an array of " + shape);
        }
        IntStream.Builder numbers = IntStream.builder();
        int count = 0;
        for (JsonValue element : list.value().elements()) {
            if (count++ == CellChanges.MOST_IN_A_JOB) {
                throw Errors.tooLarge(
                        list.name(),
                        list.name() + " has more than " + CellChanges.MOST_IN_A_JOB
                                + " cells, which is the most allowed");
            }
            try {
                reader.accept(element, numbers);
            } catch (JobException fault) {
                throw list.invalid("entry " + count + " of " + list.name() + ": " + fault.getMessage());
            }
        }
        return numbers.build().toArray();
    }

    static Span cell(JobMember cell, BitGrid grid) {
        return cell(cell, cell.pair("[row, column]"), grid);
    }

    private static Span cell(JobMember cell, int[] position, BitGrid grid) {
        if (!grid.contains(position[0] - 1, position[1] - 1)) {
            throw cell.invalid(cell.name() + " (" + position[0] + "," + position[1] + ") is outside the " + grid.rows()
                    + "x" + grid.columns() + " field; it is [row, column], counted from 1");
        }
        return Span.of(grid.cell(position[0] - 1, position[1] - 1));
    }
}
