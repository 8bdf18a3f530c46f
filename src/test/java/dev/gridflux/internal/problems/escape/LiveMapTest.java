package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.Limits;
import dev.gridflux.api.Reach;
import dev.gridflux.api.Route;
import dev.gridflux.api.RouteQuery;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.json.HasMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.testing.Lines;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes, sizes, nearest cells, waypoints and reach in every combination, sent and kept with tables, beside the plain rules. */
class LiveMapTest {
    private static final TaskThread THREAD = TaskThread.alone(Deadlines.NEVER);
    private static final List<Move> JUMPS = List.of(new Move(2, -1), new Move(-3, 2), new Move(1, 1), new Move(0, 9));

    /** Solves a job with its own field if there is no store. */
    private record Solver(KeptStore store) {
        <A> A solve(Operation<?> operation, Job<A> job) {
            Members members = Members.ofJob((HasMembers) job);
            members = store == null
                    ? members
                    : members.filter(name -> !EscapeMembers.OF_THE_MAP.contains(name))
                            .with("kept", "it");
            JobMembers jobMembers = new JobMembers(
                    JsonValue.parse(members.toJson()).members(99), bytes -> {}, store == null ? KeptStore.NONE : store);
            String result = Trials.json(
                    operation.validator().apply(jobMembers, Limits.defaults()).solveOn(THREAD));
            return job.readResult(("{\"status\":\"ok\",\"result\":" + result + "}").getBytes(UTF_8))
                    .answer();
        }
    }

    /** Patches of one cost, walls that close yards, and rubble. */
    private static int[][] field(Random random, int dearest) {
        int[][] costs = new int[random.nextInt(5) == 0 ? 1 + random.nextInt(4) : 10 + random.nextInt(60)]
                [1 + random.nextInt(90)];
        int usual = 1 + random.nextInt(Math.min(dearest, 3));
        Stream.of(costs).forEach(row -> Arrays.fill(row, usual));
        for (int patch = random.nextInt(25); patch > 0; patch--) {
            int top = random.nextInt(costs.length);
            int left = random.nextInt(costs[0].length);
            int cost = random.nextBoolean() ? 0 : 1 + random.nextInt(dearest);
            int height = cost == 0 && patch % 2 == 0 ? 1 : 1 + random.nextInt(40);
            int width = cost == 0 && patch % 2 == 1 ? 1 : 1 + random.nextInt(40);
            for (int row = top; row < Math.min(costs.length, top + height); row++) {
                Arrays.fill(costs[row], left, Math.min(costs[0].length, left + width), cost);
            }
        }
        for (int left = costs.length * costs[0].length * List.of(0, 0, 3, 45).get(random.nextInt(4)) / 100;
                left > 0;
                left--) {
            costs[random.nextInt(costs.length)][random.nextInt(costs[0].length)] = 0;
        }
        return costs;
    }

    private static Cell anyCell(Random random, int[][] costs) {
        return Cell.of(1 + random.nextInt(costs.length), 1 + random.nextInt(costs[0].length));
    }

    @ParameterizedTest
    @CsvSource({"1,false", "1,true", "9,false", "9,true", "65535,false", "65535,true"})
    void everyAnswerFollowsTheRules(int dearest, boolean diagonal) {
        for (int seed = 0; seed < Integer.getInteger("seeds", 20); seed++) {
            Random random = new Random(seed * 7919L + dearest);
            int[][] costs = field(random, dearest);
            List<Move> jumps =
                    JUMPS.stream().filter(jump -> random.nextInt(9) == 0).toList();
            EscapeJob field = (dearest > 1
                            ? EscapeJob.ofCosts(costs)
                            : EscapeJob.of(Stream.of(costs)
                                    .map(row -> IntStream.of(row)
                                            .mapToObj(cost -> cost == 0 ? "X" : "O")
                                            .collect(Collectors.joining()))
                                    .toList()))
                    .withMoves(jumps.stream().map(Move::toString).toList())
                    .withDiagonal(diagonal);
            RouteMap base = MapJob.readMap(Trials.fields(new String(field.toJson(), UTF_8)), Limits.defaults());
            KeptStore store = new FullStore(
                    new KeptMap(base),
                    Prepared.Plan.within(base, 1 << 24, Long.MAX_VALUE).make(THREAD));
            for (int view = 0; view < 4; view++) {
                int[][] changed = Stream.of(costs).map(int[]::clone).toArray(int[][]::new);
                EscapeJob job = change(field, changed, random);
                PlainRules rules = new PlainRules(
                        changed, jumps, diagonal, List.of(1, 1, 1, 2, 3, 7).get(random.nextInt(6)));
                List<Solver> solvers = List.of(new Solver(null), new Solver(store));
                try {
                    checkRoutes(solvers, job.withSize(rules.size()), rules, random);
                    checkReach(solvers, job.withSize(rules.size()), rules, random);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("seed " + seed + ", view " + view + ": " + e, e);
                }
            }
        }
    }

    /** Changes the job and the costs alike: a few cells, a few doors, or a road. */
    private static EscapeJob change(EscapeJob field, int[][] costs, Random random) {
        EscapeJob job = field;
        int kind = random.nextInt(4);
        Cell first = anyCell(random, costs);
        for (int i = 0, count = List.of(0, 3, 30, 100).get(random.nextInt(4)); i < count; i++) {
            Cell cell = kind == 0
                    ? Cell.of(first.row(), 1 + (first.column() + i) % costs[0].length)
                    : anyCell(random, costs);
            int cost = kind < 2 ? 1 : List.of(0, 1, 0, 7).get(random.nextInt(2 * kind - 2));
            job = job.withCell(cell.row(), cell.column(), cost);
            costs[cell.row() - 1][cell.column() - 1] = cost;
        }
        List<Cell> avoided = random.nextBoolean() ? List.of(first) : List.of();
        avoided.forEach(cell -> costs[cell.row() - 1][cell.column() - 1] = 0);
        return job.withAvoid(avoided);
    }

    private static void checkRoutes(List<Solver> solvers, EscapeJob job, PlainRules rules, Random random) {
        Cell start = anyCell(random, rules.costs());
        Map<Cell, Double> reached = rules.distances(List.of(start), false);
        List<Cell> goals =
                Stream.generate(() -> anyCell(random, rules.costs())).limit(14).toList();
        boolean nearest = random.nextInt(3) > 0;
        EscapeJob field = job.withNearest(nearest).withSteps();
        int lastRow = rules.costs().length - rules.size() + 1;
        double across = rules
                .distances(
                        IntStream.rangeClosed(1, rules.costs()[0].length)
                                .mapToObj(column -> Cell.of(1, column))
                                .toList(),
                        false)
                .entrySet()
                .stream()
                .filter(end -> end.getKey().row() == lastRow)
                .mapToDouble(Map.Entry::getValue)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        for (Solver solver : solvers) {
            assertThat(solver.solve(EscapeProblem.SOLVE, job).cost()).isCloseTo(across, within(1e-5));
            List<Route> together = solver.solve(
                    EscapeProblem.ROUTES,
                    field.routes(goals.stream()
                            .map(goal -> RouteQuery.of(start, goal))
                            .toList()));
            for (int i = 0; i < goals.size(); i++) {
                Cell goal = goals.get(i);
                EscapeJob one = field.withStart(start.row(), start.column()).withGoal(goal.row(), goal.column());
                Route alone = solver.solve(EscapeProblem.SOLVE, one);
                for (Route route : List.of(alone, together.get(i))) {
                    assertThat(route.isSolvable()).isEqualTo(nearest ? !reached.isEmpty() : reached.containsKey(goal));
                    if (route.isSolvable()) {
                        checkEnd(route, goal, reached);
                        assertThat(solver.solve(EscapeProblem.CHECK, one.check(text(route, one)))
                                        .toString())
                                .containsIgnoringCase("accepted");
                    }
                }
                checkWaypoints(solver.solve(EscapeProblem.SOLVE, one.withWaypoints()), alone, rules);
            }
        }
    }

    private static String text(Route route, EscapeJob job) {
        RouteMap map = MapJob.read(Trials.fields(new String(job.toJson(), UTF_8)), Limits.defaults())
                .map();
        return route.length()
                + (map.isWeighted() ? " " + route.cost() : "")
                + route.path().stream()
                        .map(cell -> " " + cell.row() + " " + cell.column())
                        .collect(Collectors.joining());
    }

    private static void checkEnd(Route route, Cell goal, Map<Cell, Double> reached) {
        Comparator<Cell> byGap = Comparator.comparingDouble(
                cell -> Math.pow(cell.row() - goal.row(), 2) + Math.pow(cell.column() - goal.column(), 2));
        Cell best = Collections.min(reached.keySet(), byGap.thenComparing(reached::get));
        Cell end = route.path().get(route.length() - 1);
        assertThat(end).usingComparator(byGap).isEqualTo(best);
        assertThat(route.cost()).isCloseTo(reached.get(best), within(1e-5)).isCloseTo(reached.get(end), within(1e-5));
        assertThat(route.isPartial()).isEqualTo(!end.equals(goal));
    }

    private static void checkWaypoints(Route straightened, Route route, PlainRules rules) {
        assertThat(straightened.cost()).isEqualTo(route.cost());
        List<Integer> places =
                straightened.waypoints().stream().map(route.path()::indexOf).toList();
        if (route.isSolvable()) {
            assertThat(places).isSorted().doesNotHaveDuplicates().startsWith(0).endsWith(route.length() - 1);
        }
        for (int i = 1; i < places.size(); i++) {
            List<Cell> stretch = route.path().subList(places.get(i - 1), places.get(i) + 1);
            if (stretch.size() > 2) {
                assertThat(stretch).map(rules::price).containsOnly(rules.price(stretch.get(0)));
                assertThat(IntStream.range(1, stretch.size()))
                        .allMatch(at -> Math.abs(stretch.get(at).row()
                                                - stretch.get(at - 1).row())
                                        < 2
                                && Math.abs(stretch.get(at).column()
                                                - stretch.get(at - 1).column())
                                        < 2);
                assertThat(rules.isClear(stretch.get(0), stretch.get(stretch.size() - 1)))
                        .isTrue();
            }
        }
    }

    private static void checkReach(List<Solver> solvers, EscapeJob job, PlainRules rules, Random random) {
        boolean inward = random.nextBoolean();
        List<Cell> ends = Stream.generate(() -> anyCell(random, rules.costs()))
                .limit(inward ? 3 : 1)
                .toList();
        double most = random.nextBoolean() ? Double.POSITIVE_INFINITY : random.nextInt(60);
        Map<Cell, Double> reached = rules.distances(ends, inward);
        reached.values().removeIf(cost -> cost > most + 1e-7);
        EscapeJob ended = inward
                ? job.withGoals(ends)
                : job.withStart(ends.get(0).row(), ends.get(0).column());
        for (Solver solver : solvers) {
            Reach reach = solver.solve(
                    EscapeProblem.REACH, ended.reach().withMaxCost(most).withDistances(true));
            assertThat(reach.cells().collect(Collectors.toSet()))
                    .isEqualTo(reached.keySet())
                    .hasSize(reach.count());
            reached.forEach((cell, cost) -> {
                char letter = reach.step(cell.row(), cell.column());
                assertThat(reach.distance(cell.row(), cell.column())).isCloseTo(cost, within(1e-4));
                assertThat(letter == '*').isEqualTo(cost == 0);
                if (cost > 0) {
                    PlainRules.Way way = rules.way(inward ? cell : rules.before(cell, letter), letter);
                    assertThat(reached.get(inward ? way.to() : way.from()) + way.cost())
                            .isCloseTo(cost, within(1e-5));
                }
            });
        }
    }

    private static String job(String members) {
        return Lines.json("{'problem':'escape'," + members + "}");
    }

    private static String name(String members) {
        return Problems.keptName(job("'op':'keep'," + members).getBytes(UTF_8));
    }

    @Test
    void aChangedFieldHasTheNameOfTheSameOneSentWhole() {
        String base = "'kept':" + job("'op':'keep','grid':['OXO','OOO']");
        assertThat(name(base + ",'set':[[1,2,9],[1,2,1],[2,2,0]]")).isEqualTo(name("'grid':['OOO','OXO']"));
        assertThat(name(base + ",'set':[[1,1,5]]"))
                .isEqualTo(name("'grid':['~XO','OOO'],'costs':{'~':5}"))
                .isEqualTo(name("'grid':['501','111'],'costs':'numbers'"));
        assertThat(name(base + ",'set':[[1,1,261]]"))
                .isEqualTo(name("'grid':[[261,0,1],[1,1,1]],'costs':'numbers'"))
                .isNotEqualTo(name(base + ",'set':[[1,1,5]]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'set':[[3,1,1]]              | entry 1 of set: the change (3,1) is outside the 2x2
            'set':[[1,1,1],[1,1,65536]]  | entry 2 of set: a cost is from 0
            'set':[[1,1]]                | three whole numbers
            'size':65                    | size must be a whole number from 1 to 64
            'nearest':true               | nearest needs one goal
            """)
    void aBadValueIsRefusedWithItsMember(String member, String message) {
        assertThatThrownBy(() -> Trials.validate(EscapeProblem.SOLVE, job("'grid':['OO','OO']," + member)))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'length':2,'path':[[1,1],[1,2]],'partial':true | accepted
            'length':2,'path':[[1,1],[1,2]]                | partial must be true
            'length':1,'path':[[1,1]],'partial':true       | nearer to the goal
            'length':3,'path':[[1,1],[1,2],[1,3]]          | is blocked
            """)
    void checkJudgesWhereAPartialRouteEnds(String route, String verdict) {
        String job = job(
                "'grid':['OOOO','OOOO'],'set':[[2,4,0]],'size':2,'nearest':true,'start':[1,1],'goal':[1,4],'submission':{'solvable':true,"
                        + route + "}");
        assertThat(Trials.json(Trials.solve(EscapeProblem.CHECK, job))).contains(verdict);
    }

    @Test
    void picturesShowWaypointsAndTheCostsOfAReach() {
        String field = "'grid':['OOOO','OXOO','OOOO'],'start':[1,1]";
        EscapeQuery route = Trials.validate(EscapeProblem.SOLVE, job(field + ",'goal':[1,4],'path':'waypoints'"));
        ReachQuery reach = Trials.validate(EscapeProblem.REACH, job(field + ",'maxCost':2"));

        assertThat(route.draw(route.solve(Deadlines.NEVER))).contains("class=\"waypoints\" d=\"M16 16L112 16\"");
        assertThat(reach.draw(reach.solve(Deadlines.NEVER)))
                .contains("5 cells in reach, from 0 (yellow) to 2.00", "data:image/png");
    }
}
