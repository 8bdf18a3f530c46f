package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Workers;
import dev.gridflux.internal.problems.escape.route.PackedWalk;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.search.ManyRoutes;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A valid job that asks for many routes on one field: the operation {@code routes}. */
final class RoutesQuery implements Puzzle<RoutesAnswer> {
    static final int MOST_QUERIES = 100_000;

    private static final List<String> ENDS = List.of("start", "goal");

    /** Two spans, and the references to them. */
    private static final int BYTES_PER_QUERY = 64;

    private final EscapeQuery field;
    private final List<Span> starts = new ArrayList<>();
    private final List<Span> goals = new ArrayList<>();
    private final boolean keepsWalks;

    RoutesQuery(Fields fields, Limits limits) {
        Field queries = fields.required("queries");
        if (!queries.value().isArray()) {
            throw queries.expected("an array of objects like {\"start\":[1,1],\"goal\":[2,3]}");
        }
        keepsWalks = keepsWalks(fields);
        field = EscapeQuery.onField(fields, limits, work(countQueries(queries), keepsWalks));
        for (JsonValue query : queries.value().elements()) {
            if (starts.size() == MOST_QUERIES) {
                throw Errors.tooLarge(
                        "queries",
                        "there are more than " + MOST_QUERIES
                                + " queries, which is the most allowed; send them in several jobs");
            }
            try {
                Fields ends = Fields.of(new Field("a query", query), ENDS);
                EscapeQuery read = field.withEnds(ends.optional("start"), ends.optional("goal"));
                starts.add(read.start());
                goals.add(read.goal());
            } catch (JobException fault) {
                throw queries.invalid("query " + (starts.size() + 1) + ": " + fault.getMessage());
            }
        }
    }

    /** The text format shows every cell, whatever {@code path} says. */
    private static boolean keepsWalks(Fields fields) {
        Field path = fields.optional("path");
        return path == null || !PathForm.isFalse(path) || fields.optional("input") != null;
    }

    private static EscapeReader.Work work(int count, boolean keepsWalks) {
        return (rows, columns, jumps) -> {
            long walks = count * PackedWalk.bytesFor((long) rows * columns, Move.STEPS.size() + jumps);
            return ManyRoutes.workingBytes(rows, columns, jumps)
                    + (long) count * (BYTES_PER_QUERY + RoutesAnswer.BYTES_PER_ROUTE)
                    + (keepsWalks ? Math.min(walks, RoutesAnswer.MOST_WALK_BYTES) : 0);
        };
    }

    /** Each query that is valid has one opening brace. */
    private static int countQueries(Field queries) {
        JsonValue json = queries.value();
        int count = 0;
        for (int at = json.start();
                count < MOST_QUERIES && (at = Bytes.indexOf(json.bytes(), at + 1, json.end(), '{')) >= 0; ) {
            count++;
        }
        return count;
    }

    @Override
    public boolean isSearch() {
        return true;
    }

    @Override
    public RoutesAnswer solve(Deadline deadline) {
        return solve(deadline, Workers.callerAlone(deadline));
    }

    @Override
    public RoutesAnswer solve(Deadline deadline, Workers workers) {
        RoutesAnswer answer = new RoutesAnswer(starts.size(), field.format(), keepsWalks);
        new ManyRoutes(field.grid(), field.usableMoves(), starts, goals, answer::set).solve(deadline, workers);
        return answer;
    }

    @Override
    public void judge(Submission submission, Supplier<RoutesAnswer> best) {
        RoutesChecker checker =
                new RoutesChecker(starts.size(), index -> field.between(starts.get(index), goals.get(index)));
        checker.judge(submission, best);
    }

    @Override
    public String draw(RoutesAnswer answer) {
        if (!keepsWalks) {
            throw Errors.invalid("path", "path is false, so there are no routes to draw");
        }
        return RoutePicture.draw(field.grid(), starts.size(), answer::walk);
    }
}
