package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gridflux.Gridflux;
import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Route;
import dev.gridflux.api.RouteQuery;
import dev.gridflux.api.Verdict;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Lines;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Diagonals, terrain, goals and avoided cells, on fields that are sent and kept, beside a plain Dijkstra. */
class CheapestRoutesTest {
    private static JobSolver solver;

    @BeforeAll
    static void open() {
        solver = Gridflux.local();
    }

    @AfterAll
    static void close() {
        solver.close();
    }

    @ParameterizedTest
    @CsvSource({"false,false,0", "false,false,2", "true,false,0", "true,false,2", "false,true,1", "true,true,1"})
    void everyRouteIsLegalAndCheapestWhateverWasAskedBefore(boolean diagonal, boolean terrain, int mostJumps) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Ground ground = Ground.of(random, diagonal, terrain, mostJumps);
            EscapeJob kept = ground.job().kept();
            Route first = solver.solve(kept).block();
            for (int query = 0; query < 10; query++) {
                List<Cell> starts = query == 0 ? ground.row(1) : ground.cells(random, 1);
                List<Cell> goals =
                        query == 1 ? ground.row(ground.rows().size()) : ground.cells(random, query % 3 == 0 ? 4 : 1);
                List<Cell> avoided = ground.cells(random, query % 2 * 20);
                double least = ground.least(starts, goals, new HashSet<>(avoided));
                for (EscapeJob field : List.of(ground.job(), kept)) {
                    EscapeJob job = query == 0
                            ? field
                            : field.withStart(starts.get(0).row(), starts.get(0).column());
                    job = (query == 1 ? job : job.withGoals(goals)).withAvoid(avoided);
                    Route route = solver.solve(job).block();
                    assertThat(route.cost())
                            .as("seed %d, query %d", seed, query)
                            .isCloseTo(least, within(1e-7));
                    assertThat(solver.solve(job.check(text(route, diagonal || terrain)))
                                    .block()
                                    .reason())
                            .isEmpty();
                }
            }
            assertThat(solver.solve(kept).block().cost()).isEqualTo(first.cost());
        }
    }

    private static String text(Route route, boolean weighted) {
        return !route.isSolvable()
                ? "-1"
                : route.path().stream()
                        .map(cell -> cell.row() + " " + cell.column())
                        .collect(Collectors.joining(
                                "\n", route.length() + (weighted ? " " + route.cost() : "") + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource({"true,false,0", "true,true,1"})
    void queriesThatShareAStartGetTheirOwnCheapestRoutes(boolean diagonal, boolean terrain, int mostJumps) {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            Ground ground = Ground.of(random, diagonal, terrain, mostJumps);
            List<Cell> places = ground.cells(random, 4);
            List<Cell> avoided = ground.cells(random, 5);
            List<RouteQuery> queries = places.stream()
                    .flatMap(from -> places.stream().map(to -> RouteQuery.of(from, to)))
                    .toList();

            List<Route> routes = solver.solve(
                            ground.job().kept().withAvoid(avoided).routes(queries))
                    .block();

            for (int i = 0; i < queries.size(); i++) {
                double least =
                        ground.least(List.of(places.get(i / 4)), List.of(places.get(i % 4)), new HashSet<>(avoided));
                assertThat(routes.get(i).cost()).as("seed %d", seed).isCloseTo(least, within(1e-7));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'costs':{'~':0}                   | costs
            'costs':{'~':256}                 | costs
            'costs':{'~~':2}                  | costs
            'costs':{'~':2},'blocked':'~'     | costs
            'costs':[]                        | costs
            'diagonal':2                      | diagonal
            'goals':[]                        | goals
            'goals':[[1,1]],'goal':[1,1]      | goals
            'avoid':[[1,3]]                   | avoid
            'avoid':[1,1]                     | avoid
            'kept':'a'                        | grid
            """)
    void aWrongValueIsNamed(String members, String field) {
        assertThatThrownBy(() -> Trials.solve(EscapeProblem.SOLVE, Lines.json("{'grid':['OO']," + members + "}")))
                .isInstanceOfSatisfying(
                        JobException.class, error -> assertThat(error.field()).contains(field));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 2.41421 1 1 1 2 2 3 | ''
            3 2.41421 1 1 2 2 2 3 | cutting the corner
            4 3 1 1 1 2 2 2 2 3   | the route costs 3, but
            3 2 1 1 1 2 2 3       | the cost is given as 2.0
            """)
    void theCheckerGoesByCost(String submission, String reason) {
        Verdict verdict = solver.solve(EscapeJob.of("OOO", "XOO")
                        .withDiagonal(true)
                        .withStart(1, 1)
                        .withGoal(2, 3)
                        .check(submission))
                .block();

        assertThat(verdict.reason().orElse("")).contains(reason);
        assertThat(verdict.reason().isEmpty()).isEqualTo(reason.isEmpty());
    }

    @Test
    void everyFormOfAFieldHasOneNameAndAnyOtherFieldAnother() {
        EscapeJob rows = EscapeJob.of("OXO", "OOO");

        assertThat(Stream.of(rows.withBits(), EscapeJob.ofText(". # .\n. . .")).map(CheapestRoutesTest::name))
                .containsOnly(name(rows));
        assertThat(Stream.of(
                                rows,
                                rows.withMoves("1S 1E"),
                                rows.withDiagonal(true),
                                rows.withCosts(Map.of('O', 2)),
                                rows.withCosts(Map.of('O', 3)),
                                EscapeJob.of("OX", "OO", "OO"),
                                EscapeJob.of("SXO", "OOO"))
                        .map(CheapestRoutesTest::name))
                .doesNotHaveDuplicates();
    }

    @Test
    void namesAreThoseOfTheFirstReleaseThatKeptFields() {
        EscapeJob plain = EscapeJob.of("OXO", "OOO").withMoves("1S 2E");
        EscapeJob terrain =
                EscapeJob.of("OX~", "wOO").withCosts(Map.of('~', 200, 'w', 2)).withDiagonal(true);

        assertThat(name(plain)).isEqualTo("1a19961127b7ded6e6d5d6927d0c37d1dcedf5b3a3f77bdf86ad546cdb2dac1a");
        assertThat(name(terrain)).isEqualTo("82dfddae88c2aaf03d7dc9a3e94905fd055b89650dee576af65d8655261a14be");
        assertThat(name(EscapeJob.of("O X ~", "w O O")
                        .withCosts(Map.of('~', 200, 'w', 2))
                        .withDiagonal(true)))
                .isEqualTo(name(terrain));
    }

    @Test
    void whatReadGivesIsTheSameField() {
        String field = Lines.json("{'grid':['O~','XO'],'costs':{'~':9},'diagonal':true}");
        String read = Trials.json(Trials.solve(EscapeProblem.READ, field));

        assertThat(Trials.json(Trials.solve(EscapeProblem.KEEP, read)))
                .isEqualTo(Trials.json(Trials.solve(EscapeProblem.KEEP, field)));
    }

    private static String name(EscapeJob job) {
        return Problems.keptName(("{\"op\":\"keep\"," + new String(job.toJson(), UTF_8).substring(1)).getBytes(UTF_8));
    }
}
