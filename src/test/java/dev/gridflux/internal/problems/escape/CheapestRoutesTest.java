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
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.testing.Lines;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Diagonals, terrain, goals and avoided cells, on fields that are sent and kept, beside a plain Dijkstra. */
class CheapestRoutesTest {
    private static final Map<Character, Integer> COSTS = Map.of('~', 255, 'w', 3);
    private static JobSolver solver;

    @BeforeAll
    static void open() {
        solver = Gridflux.local();
    }

    @AfterAll
    static void close() {
        solver.close();
    }

    private record Ground(List<String> rows, List<Move> jumps, boolean diagonal, boolean terrain) {
        static Ground of(Random random, boolean diagonal, boolean terrain, int mostJumps) {
            int width = 1 + random.nextInt(random.nextBoolean() ? 8 : 150);
            int density = random.nextInt(45);
            List<String> rows = Stream.generate(() -> random.ints(width, 0, 100)
                            .mapToObj(n -> n < density ? "X" : terrain ? "" + "OO~w".charAt(n % 4) : "O")
                            .collect(Collectors.joining()))
                    .limit(1 + random.nextInt(80))
                    .toList();
            List<Move> jumps = Stream.generate(() -> new Move(random.nextInt(-3, 4), random.nextInt(1, 4)))
                    .limit(random.nextInt(mostJumps + 1))
                    .toList();
            return new Ground(rows, jumps, diagonal, terrain);
        }

        EscapeJob job() {
            EscapeJob job = EscapeJob.of(rows)
                    .withMoves(jumps.stream().map(Move::toString).toList())
                    .withDiagonal(diagonal);
            return terrain ? job.withCosts(COSTS) : job;
        }

        List<Cell> cells(Random random, int count) {
            return Stream.generate(() -> Cell.of(
                            1 + random.nextInt(rows.size()),
                            1 + random.nextInt(rows.get(0).length())))
                    .limit(count)
                    .toList();
        }

        List<Cell> row(int row) {
            return IntStream.rangeClosed(1, rows.get(0).length())
                    .mapToObj(column -> Cell.of(row, column))
                    .toList();
        }

        int price(int row, int column, Set<Cell> avoided) {
            boolean inside = row >= 1
                    && row <= rows.size()
                    && column >= 1
                    && column <= rows.get(0).length();
            char cell = inside && !avoided.contains(Cell.of(row, column))
                    ? rows.get(row - 1).charAt(column - 1)
                    : 'X';
            return cell == 'X' ? 0 : COSTS.getOrDefault(cell, 1);
        }

        double least(List<Cell> starts, List<Cell> goals, Set<Cell> avoided) {
            PriorityQueue<Map.Entry<Cell, Double>> queue = new PriorityQueue<>(Map.Entry.comparingByValue());
            starts.stream()
                    .filter(cell -> price(cell.row(), cell.column(), avoided) > 0)
                    .forEach(cell -> queue.add(Map.entry(cell, 0.0)));
            Set<Cell> settled = new HashSet<>();
            List<Move> moves = Stream.of(Move.STEPS, jumps, diagonal ? Move.DIAGONALS : List.<Move>of())
                    .flatMap(List::stream)
                    .toList();
            while (!queue.isEmpty()) {
                Map.Entry<Cell, Double> next = queue.remove();
                Cell cell = next.getKey();
                if (goals.contains(cell)) {
                    return next.getValue();
                }
                for (Move move : settled.add(cell) ? moves : List.<Move>of()) {
                    int row = cell.row() + move.south();
                    int column = cell.column() + move.east();
                    boolean straight = Move.STEPS.contains(move) || jumps.contains(move);
                    int price = price(row, column, avoided);
                    if (price > 0
                            && (straight
                                    || price(row, cell.column(), avoided) * price(cell.row(), column, avoided) > 0)) {
                        queue.add(Map.entry(
                                Cell.of(row, column), next.getValue() + price * (straight ? 1 : Math.sqrt(2))));
                    }
                }
            }
            return Double.POSITIVE_INFINITY;
        }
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
                        query == 1 ? ground.row(ground.rows.size()) : ground.cells(random, query % 3 == 0 ? 4 : 1);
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
            assertThat(solver.solve(kept).block()).isEqualTo(first);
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

    @Test
    void unitsOrderTheClosestCostsAsTheRootDoes() {
        // Each convergent of the root lies on the other side of it.
        for (long straight = 1, diagonal = 1, side = 1; diagonal < Cost.STRAIGHT; side = -side) {
            assertThat(Long.signum(diagonal * Cost.DIAGONAL - straight * Cost.STRAIGHT))
                    .isEqualTo(side);
            straight += 2 * diagonal;
            diagonal = straight - diagonal;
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

    private static String name(EscapeJob job) {
        return Problems.keptName(("{\"op\":\"keep\"," + new String(job.toJson(), UTF_8).substring(1)).getBytes(UTF_8));
    }
}
