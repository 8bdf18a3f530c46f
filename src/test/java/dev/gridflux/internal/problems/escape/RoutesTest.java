package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Route;
import dev.gridflux.api.RouteQuery;
import dev.gridflux.api.RoutesJob;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    private static final String RING = "\"grid\":[\"OOO\",\"OXO\",\"OOO\"],";

    private static String answer(Operation<?> operation, String members) {
        String job = "{" + members + "}";
        assertThat(Trials.claimedBytes(operation, job)).isNotNegative();
        try {
            return Trials.json(Trials.solve(operation, job));
        } catch (JobException e) {
            return e.code() + " " + e.field().orElseThrow() + ": " + e.getMessage();
        }
    }

    @Test
    void theMostQueriesOnAMillionCellsFitTheBudgetOfASmallHeap() {
        String bits = new String(
                EscapeJob.of(Collections.nCopies(1000, "O".repeat(1000)))
                        .withBits()
                        .routes(Collections.nCopies(
                                RoutesQuery.MOST_QUERIES, RouteQuery.of(Cell.of(1, 1), Cell.of(9, 9))))
                        .toJson(),
                UTF_8);

        assertThat(Trials.claimedBytes(EscapeProblem.ROUTES, bits)).isLessThan(36 << 20);
    }

    private static RoutesQuery validate(RoutesJob job) {
        return Trials.validate(EscapeProblem.ROUTES, new String(job.toJson(), UTF_8));
    }

    private static List<RouteQuery> queries(SplittableRandom random, Case field, int count) {
        int height = field.rows().size();
        int width = field.rows().get(0).length();
        Supplier<Cell> end =
                () -> random.nextInt(8) == 0 ? null : Cell.of(1 + random.nextInt(height), 1 + random.nextInt(width));
        return Stream.generate(() -> RouteQuery.of(end.get(), end.get()))
                .limit(count)
                .toList();
    }

    private static Case between(Case field, RouteQuery query) {
        return new Case(
                field.rows(),
                field.jumps(),
                query.start().orElse(null),
                query.goal().orElse(null));
    }

    private static EscapeJob withoutEnds(Case field) {
        return between(field, RouteQuery.of(null, null)).job();
    }

    private static void assertAgreesWithAQueueSearch(SplittableRandom random, Case field, int count) {
        List<RouteQuery> queries = queries(random, field, count);
        RoutesJob job = withoutEnds(field).routes(queries);
        List<Route> routes = Trials.solve(
                EscapeProblem.ROUTES,
                random.nextBoolean() ? job : job.withBits().withSteps());
        assertThat(routes).hasSameSizeAs(queries);
        for (int i = 0; i < count; i++) {
            between(field, queries.get(i)).assertIsShortest(routes.get(i));
        }
    }

    @Test
    void everyRouteAgreesWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(31);
        for (int i = 0; i < 400; i++) {
            assertAgreesWithAQueueSearch(random, Case.random(random), Case.pick(random, 0, 1, 5, 30, 120));
        }
    }

    @Test
    void aMatrixOfDistancesAgreesWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(33);
        for (int i = 0; i < 60; i++) {
            Case field = Case.random(random);
            List<RouteQuery> ends = queries(random, field, 40);
            List<RouteQuery> matrix = ends.stream()
                    .limit(4)
                    .flatMap(from -> ends.stream()
                            .limit(1 + random.nextInt(ends.size()))
                            .map(to -> RouteQuery.of(
                                    from.start().orElse(null), to.goal().orElse(null))))
                    .toList();
            List<Route> whole =
                    Trials.solve(EscapeProblem.ROUTES, withoutEnds(field).routes(matrix));
            List<Route> lengths = Trials.solve(
                    EscapeProblem.ROUTES, withoutEnds(field).withPath(false).routes(matrix));
            for (int query = 0; query < matrix.size(); query++) {
                between(field, matrix.get(query)).assertIsShortest(whole.get(query));
                assertThat(lengths.get(query).length())
                        .isEqualTo(whole.get(query).length());
            }
        }
    }

    @Test
    void severalThreadsGiveWhatOneGives() {
        SplittableRandom random = new SplittableRandom(32);
        for (int i = 0; i < 20; i++) {
            Case field = Case.random(random, 90, 130);
            RoutesQuery query = validate(withoutEnds(field).routes(queries(random, field, 300)));
            assertThat(Trials.json(query.solveOn(new Trials.ParallelThread())))
                    .isEqualTo(Trials.json(query.solve(Deadlines.NEVER)));
        }
    }

    @Test
    void routesTakeTheFormThatPathAsksFor() {
        String queries = "\"queries\":[{\"start\":[2,1],\"goal\":[1,2]},{\"goal\":[2,2]}]";
        assertThat(answer(EscapeProblem.ROUTES, RING + queries + ",\"path\":false"))
                .isEqualTo(
                        "{\"routes\":[{\"solvable\":true,\"length\":3},{\"solvable\":false,\"reason\":\"goal_blocked\"}]}");
        assertThat(answer(EscapeProblem.ROUTES, RING + queries + ",\"path\":\"steps\""))
                .contains("\"length\":3,\"start\":[2,1],\"steps\":\"NE\"}");
        assertThat(Trials.text(Trials.solve(EscapeProblem.ROUTES, "{\"input\":\"3 3 OOO OXO OOO\"," + queries + "}")))
                .isEqualTo("3\n2 1\n1 1\n1 2\n-1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                          | queries must be an array
            [{},[1,1]]                  | query 2: a query must be an object
            [{"from":[1,1]}]            | query 1: 'from' is not a field of a query
            [{"goal":[1,1],"goal":[1,2]}] | query 1: goal is given twice
            [{"start":[1]}]             | query 1: start must be two whole numbers
            [{},{},{"goal":[4,1]}]      | query 3: goal (4,1) is outside the 3x3 field
            """)
    void aBadQueryIsNamed(String queries, String message) {
        assertThat(answer(EscapeProblem.ROUTES, RING + "\"queries\":" + queries))
                .startsWith("invalid_job queries: " + message);
    }

    @Test
    void queriesHaveALimit() {
        String most = RING + "\"path\":false,\"queries\":[{}" + ",{}".repeat(RoutesQuery.MOST_QUERIES - 1);
        assertThat(answer(EscapeProblem.ROUTES, most + "]")).startsWith("{\"routes\":[");
        assertThat(answer(EscapeProblem.ROUTES, most + ",{}]"))
                .startsWith("too_large queries: there are more than 100000");
    }

    @Test
    void aSearchStopsAtItsDeadline() {
        RoutesQuery query = validate(EscapeJob.of("OO").routes(List.of(RouteQuery.of(null, null))));
        assertThatThrownBy(() -> query.solve(() -> true)).matches(Deadlines::isTimeout);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "2 1 1 1 2 -1"              | accepted
            "4 1 1 2 1 1 1 1 2 -1"      | wrong: route 1: the route has length 4, but the shortest has 2
            "2 1 1 1 2 2 1 2 2 2"       | wrong: route 2: cell 2 (2,2) is blocked
            "2 1 1 3 3"                 | malformed: route 2:
            {"routes":[{"solvable":true,"length":2,"start":[1,1],"steps":"E"},{"solvable":false}]} | accepted
            {"routes":[{"solvable":false}]} | malformed: there are 1 routes for 2 queries
            """)
    void everyRouteIsJudged(String submission, String verdict) {
        String job = "{" + RING + "\"queries\":[{\"start\":[1,1],\"goal\":[1,2]},{\"goal\":[2,2]}],\"submission\":"
                + submission + "}";
        assertThat(Trials.text(Trials.solve(EscapeProblem.CHECK, job))).startsWith(verdict);
    }

    @Test
    void aPictureShowsTheFirstRoutes() {
        RoutesQuery query = validate(EscapeJob.of("O", "O").routes(Collections.nCopies(60, RouteQuery.of(null, null))));
        assertThat(query.draw(query.solve(Deadlines.NEVER))).contains("50 routes for the first 50 of 60 queries");
    }
}
