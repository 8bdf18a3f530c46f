package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Changes;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every search that the router has, with and without tables, beside a plain Dijkstra. */
class RouterTest {
    private static final TaskThread THREAD = TaskThread.alone(Deadlines.NEVER);

    private static RouteMap mapOf(EscapeJob job) {
        return MapJob.readMap(Trials.fields(new String(job.toJson(), UTF_8)), Limits.defaults());
    }

    private static int number(Cell cell, BitGrid grid) {
        return grid.cell(cell.row() - 1, cell.column() - 1);
    }

    private record Query(List<Cell> starts, List<Cell> goals, Ends ends) {
        /** {@code places} are few, so that queries share their ends. */
        static Query of(Ground ground, BitGrid grid, List<Cell> places, Random random) {
            boolean fromRow = random.nextInt(8) == 0;
            int kind = random.nextInt(8);
            List<Cell> starts = fromRow ? ground.row(1) : List.of(places.get(random.nextInt(places.size())));
            List<Cell> goals =
                    kind == 0 ? ground.row(grid.rows()) : ground.cells(random, kind == 1 ? 2 + random.nextInt(80) : 1);
            goals = kind == 2 ? places.subList(0, 1) : goals;
            return new Query(
                    starts,
                    goals,
                    new Ends(
                            fromRow ? grid.row(0) : Span.of(number(starts.get(0), grid)),
                            kind == 0
                                    ? List.of(grid.row(grid.rows() - 1))
                                    : goals.stream()
                                            .map(goal -> Span.of(number(goal, grid)))
                                            .toList()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false,false,0",
        "false,false,3",
        "true,false,0",
        "true,false,2",
        "false,true,0",
        "false,true,2",
        "true,true,0",
        "true,true,2"
    })
    void everyRouteIsLegalAndCheapest(boolean diagonal, boolean terrain, int mostJumps) {
        for (int seed = 0; seed < Integer.getInteger("seeds", 25); seed++) {
            Random random = new Random(seed * 7919L);
            Ground ground = Ground.of(random, diagonal, terrain, mostJumps);
            RouteMap base = mapOf(ground.job());
            BitGrid grid = base.grid();
            Prepared tables =
                    Prepared.Plan.within(base, 1 << 24, Long.MAX_VALUE).make(THREAD);
            List<Cell> avoided = ground.cells(random, seed % 3 * 15);
            RouteMap map = base.seenWith(
                    Changes.of(
                            new int[0],
                            avoided.stream()
                                    .mapToInt(cell -> number(cell, grid))
                                    .toArray()),
                    1);
            List<Cell> places = ground.cells(random, seed % 2 == 0 ? 1 : 20);
            List<Query> queries = Stream.generate(() -> Query.of(ground, grid, places, random))
                    .limit(seed % 2 == 0 ? 60 : 20)
                    .toList();
            List<Double> least = queries.stream()
                    .map(query -> ground.least(query.starts, query.goals, new HashSet<>(avoided)))
                    .toList();

            for (Router router :
                    List.of(new Router(map, null, null), new Router(map, null, new FullStore(base, tables)))) {
                Router.Found[] together = new Router.Found[queries.size()];
                router.routes(
                        queries.stream().map(Query::ends).toList(),
                        THREAD,
                        (query, found, thread) -> together[query] = found);
                for (int i = 0; i < queries.size(); i++) {
                    Ends ends = queries.get(i).ends;
                    Router.Found alone = router.route(ends, THREAD);
                    assertThat(together[i].reason()).isEqualTo(alone.reason());
                    assertThat(List.of(legalCost(alone, map, ends), legalCost(together[i], map, ends)))
                            .as("seed %d, query %d", seed, i)
                            .usingElementComparator(
                                    (one, other) -> one.equals(other) || Math.abs(one - other) < 1e-7 ? 0 : 1)
                            .containsOnly(least.get(i));
                }
            }
        }
    }

    private static double legalCost(Router.Found found, RouteMap map, Ends ends) {
        Walk walk = found.walk();
        if (walk == null) {
            return Double.POSITIVE_INFINITY;
        }
        MapJob job = new MapJob(map, PathForm.STEPS, false, null, null);
        RouteChecker checker = new RouteChecker(job, ends);
        String result = Trials.json(new EscapeAnswer(walk, job.summaryOf(found, ends, THREAD), job.format()));
        checker.requireLegal(checker.readObject(Trials.fields(result)));
        return Cost.of(walk, map).value();
    }

    /** The most that a search of this job has in pages. */
    private static long pageBytes(EscapeJob job, int[] avoided, int startCell, int goalCell) {
        Trials.ParallelThread counting = new Trials.ParallelThread();
        new Router(mapOf(job).seenWith(Changes.of(new int[0], avoided), 1), null, null)
                .route(new Ends(Span.of(startCell), List.of(Span.of(goalCell))), counting);
        return counting.mostPageBytes;
    }

    static Stream<EscapeJob> largeFields() {
        EscapeJob open = EscapeJob.of(Collections.nCopies(2000, "O".repeat(2000)));
        EscapeJob mud =
                EscapeJob.of(Collections.nCopies(2000, "O~".repeat(1000))).withCosts(Map.of('~', 5));
        return Stream.of(
                open,
                open.withDiagonal(true),
                open.withMoves("2S 1E"),
                mud,
                mud.withDiagonal(true).withMoves("2S 1E"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("largeFields")
    void aShortRouteTakesLittleOfALargeMapAndSoDoesAGoalThatIsShutIn(EscapeJob field) {
        BitGrid grid = new BitGrid(2000, 2000);
        int goal = grid.cell(1900, 1900);
        int[] round = IntStream.range(0, 49)
                .filter(i -> i != 24)
                .map(i -> goal + grid.cell(i / 7 - 3, i % 7 - 3))
                .toArray();

        assertThat(pageBytes(field, new int[0], goal - grid.cell(9, 9), goal)).isBetween(1L, 2 * grid.bytes());
        assertThat(pageBytes(field, round, grid.cell(100, 100), goal)).isBetween(1L, 3 * grid.bytes());
    }

    @Test
    void queriesShareASearchByTheirStartOrTheirGoalIfThatPays() {
        BitGrid grid = new BitGrid(500, 500);
        List<Ends> queries = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            queries.add(new Ends(Span.of(0), List.of(Span.of(grid.cell(400, i)))));
            queries.add(new Ends(Span.of(grid.cell(300, i)), List.of(Span.of(7))));
            queries.add(new Ends(Span.of(9), List.of(Span.of(i == 0 ? grid.cell(499, 499) : 10 + i))));
        }

        QueryGroups groups = new QueryGroups(queries, grid, 12);

        assertThat(groups.sharedCount()).isEqualTo(2);
        assertThat(groups.count()).isEqualTo(22);
        assertThat(List.of(groups.sharesGoal(0), groups.sharesGoal(1))).containsExactly(false, true);
    }
}
