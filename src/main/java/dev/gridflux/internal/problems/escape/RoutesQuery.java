package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Workers;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.route.PackedWalk;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.search.ManyRoutes;
import dev.gridflux.internal.problems.escape.search.cheapest.CheapestRoutes;
import dev.gridflux.internal.problems.escape.search.cheapest.CheapestSearch;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A valid job that asks for many routes on one field: the operation {@code routes}. */
final class RoutesQuery implements Puzzle<RoutesAnswer> {
    static final int MOST_QUERIES = 100_000;

    private static final List<String> ENDS = List.of("start", "goal", "goals");

    /** Two spans, and the references to them. */
    private static final int BYTES_PER_QUERY = 64;

    /** Its cost, and its place among those that share a search. */
    private static final int MORE_BYTES_IF_WEIGHED = 128;

    private final EscapeQuery field;
    private final EndsList ends = new EndsList();
    private final boolean keepsWalks;

    RoutesQuery(Fields fields, Limits limits) {
        Field queries = fields.required("queries");
        if (!queries.value().isArray()) {
            throw queries.expected("an array of objects like {\"start\":[1,1],\"goal\":[2,3]}");
        }
        keepsWalks = keepsWalks(fields);
        boolean hasGoals = hasGoals(queries);
        int count = countQueries(queries);
        fields.claim(
                hasGoals ? (long) Places.BYTES_PER_LISTED_BYTE * queries.value().length() : 0);
        field = EscapeQuery.read(
                fields, limits, hasGoals, (weighs, hasCosts) -> work(count, keepsWalks, weighs, hasCosts));
        for (JsonValue query : queries.value().elements()) {
            if (ends.size() == MOST_QUERIES) {
                throw Errors.tooLarge(
                        "queries",
                        "there are more than " + MOST_QUERIES
                                + " queries, which is the most allowed; send them in several jobs");
            }
            try {
                ends.add(Places.ends(
                        Fields.of(new Field("a query", query), ENDS),
                        field.finder().field()));
            } catch (JobException fault) {
                throw queries.invalid("query " + (ends.size() + 1) + ": " + fault.getMessage());
            }
        }
    }

    /** The text format shows every cell, whatever {@code path} says. */
    private static boolean keepsWalks(Fields fields) {
        Field path = fields.optional("path");
        return path == null || !PathForm.isFalse(path) || fields.optional("input") != null;
    }

    private static boolean hasGoals(Field queries) {
        for (JsonValue query : queries.value().elements()) {
            if (JsonValue.findMember(query.bytes(), query.start(), query.end(), "goals") != null) {
                return true;
            }
        }
        return false;
    }

    private static EscapeReader.Work work(int count, boolean keepsWalks, boolean weighs, boolean hasCosts) {
        return (rows, columns, jumps) -> {
            long walks =
                    count * PackedWalk.bytesFor((long) rows * columns, Move.STEPS.size() * (weighs ? 2 : 1) + jumps);
            long search = CheapestSearch.bytes(rows, columns, hasCosts);
            return Math.max(
                            ManyRoutes.workingBytes(rows, columns, jumps),
                            weighs ? search * CheapestRoutes.threads(search) : 0)
                    + (long) count
                            * (BYTES_PER_QUERY + RoutesAnswer.BYTES_PER_ROUTE + (weighs ? MORE_BYTES_IF_WEIGHED : 0))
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
        RoutesAnswer answer = new RoutesAnswer(ends.size(), field.format(), keepsWalks);
        EscapeInput input = field.finder().field();
        int threads = CheapestRoutes.threads(
                CheapestSearch.bytes(input.grid().rows(), input.grid().columns(), input.costs() != null));
        field.finder()
                .routes(
                        ends,
                        field.avoided(),
                        threads,
                        !keepsWalks,
                        deadline,
                        workers,
                        (query, walk) -> answer.set(query, walk, field.costOf(walk)));
        BitGrid open = field.openField().grid();
        answer.explain(query -> {
            deadline.check();
            return NoRoute.of(ends.get(query), open::isFree);
        });
        return answer;
    }

    @Override
    public Optional<String> describe(RoutesAnswer answer) {
        return Optional.of(FieldReport.of(field.finder().field()) + "; " + ends.size()
                + (ends.size() == 1 ? " query" : " queries"));
    }

    @Override
    public void judge(Submission submission, Supplier<RoutesAnswer> best) {
        EscapeInput open = field.openField();
        new RoutesChecker(ends.size(), index -> new RouteChecker(open, ends.get(index), field.form()))
                .judge(submission, best);
    }

    @Override
    public String draw(RoutesAnswer answer) {
        if (!keepsWalks) {
            throw Errors.invalid("path", "path is false, so there are no routes to draw");
        }
        return RoutePicture.draw(field.openField(), ends.size(), answer::walk);
    }

    /** Holds no more than two spans for a query with one goal. */
    private static final class EndsList extends AbstractList<Ends> {
        private final List<Span> starts = new ArrayList<>();
        private final List<Span> goals = new ArrayList<>();
        private final Map<Integer, Ends> withSeveralGoals = new HashMap<>();

        @Override
        public boolean add(Ends query) {
            if (query.goals().size() > 1) {
                withSeveralGoals.put(size(), query);
            }
            starts.add(query.start());
            return goals.add(query.goal());
        }

        @Override
        public Ends get(int index) {
            return withSeveralGoals.getOrDefault(index, new Ends(starts.get(index), List.of(goals.get(index))));
        }

        @Override
        public int size() {
            return starts.size();
        }
    }
}
