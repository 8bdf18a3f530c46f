package dev.gridflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.Cell;
import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Result;
import dev.gridflux.api.Route;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

class KeptFieldsTest {
    /** Holds two of the four fields. */
    private static final SolverSettings SMALL = SolverSettings.defaults().withMemoryBytes(8 << 20);

    private static final ServerSettings SERVER = ServerSettings.defaults()
            .withTcpPort(0)
            .withHttpPort(0)
            .withSolver(SMALL)
            .withDrainTimeout(Duration.ofMillis(1));
    private static final int JOBS = 2000;
    private static final List<EscapeJob> FIELDS = IntStream.range(300, 304)
            .mapToObj(rows ->
                    EscapeJob.of(Collections.nCopies(rows, "O".repeat(300))).kept())
            .toList();

    /** Its route is as long as its field is high, so an answer from another field shows. */
    private static EscapeJob job(int field) {
        return FIELDS.get(field).withStart(1, 1);
    }

    private static void askAll(JobSolver solver, long seed, Runnable nowAndThen) {
        Random random = new Random(seed);
        List<Integer> fields = random.ints(JOBS / 20, 0, FIELDS.size())
                .boxed()
                .flatMap(field -> Collections.nCopies(20, field).stream())
                .toList();
        Set<Integer> moments = random.ints(3, 0, JOBS).boxed().collect(Collectors.toSet());
        Flux<EscapeJob> jobs = Flux.fromIterable(fields).map(KeptFieldsTest::job);
        Flux<Route> singly = jobs.flatMapSequential(solver::solve, 30);
        Flux<Route> streamed = solver.solve(jobs).map(Result::answer);
        for (Flux<Route> routes : List.of(singly, streamed)) {
            List<Integer> lengths = routes.publishOn(Schedulers.boundedElastic(), 8)
                    .index((index, route) -> {
                        if (moments.contains(index.intValue())) {
                            nowAndThen.run();
                        }
                        return route.length() - 300;
                    })
                    .collectList()
                    .block();
            assertThat(lengths).isEqualTo(fields);
        }
    }

    @Test
    void aLocalSolverHidesEvictions() {
        try (JobSolver solver = Gridflux.local(SMALL)) {
            askAll(solver, 1, () -> {});
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aRemoteSolverHidesEvictionsAndRestarts(long seed) {
        JobServer[] servers = {Gridflux.serve(SERVER), Gridflux.serve(SERVER)};
        Random random = new Random(seed);
        List<URI> addresses = List.of(servers[0].tcpUri(), servers[1].tcpUri());
        try (JobSolver solver =
                Gridflux.connect(addresses, ClientSettings.defaults().withRetryFor(Duration.ofSeconds(30)))) {
            askAll(solver, seed, () -> {
                int which = random.nextInt(2);
                servers[which].close();
                servers[which] =
                        Gridflux.serve(SERVER.withTcpPort(addresses.get(which).getPort()));
            });
        } finally {
            Stream.of(servers).forEach(JobServer::close);
        }
    }

    @Test
    void jobsThatMissTheirFieldTogetherAreEachSolvedOnce() {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        try (JobServer server = Gridflux.serve(SERVER.withSolver(SMALL.withMeterRegistry(meters)));
                JobSolver solver = Gridflux.connect(server.tcpUri())) {
            Flux.range(0, 500).flatMap(n -> solver.solve(job(0)), 500).blockLast();

            assertThat(meters.get("gridflux.jobs")
                            .tags("problem", "escape", "outcome", "ok")
                            .counter()
                            .count())
                    .isEqualTo(500);
            assertThat(meters.get("gridflux.kept.fields").gauge().value()).isOne();
        }
    }

    @Test
    void aFieldThatCannotBeKeptFailsItsJobsWithTheCause() {
        try (JobSolver solver = Gridflux.local(SMALL)) {
            assertThatThrownBy(() -> solver.solve(EscapeJob.of("O?").kept()).block())
                    .hasMessageContaining("column 2 holds '?'");
            assertThatThrownBy(() -> solver.solve(EscapeJob.of(Collections.nCopies(920, "O~".repeat(505)))
                                    .withCosts(Map.of('~', 2))
                                    .kept())
                            .block())
                    .hasMessageContaining("can be kept");
        }
    }

    private record Change(int row, int column, int cost) {}

    @Test
    void theManualsExample() {
        List<String> rows = List.of("OOO", "OOO", "OOO");
        Flux<Change> changes = Flux.just(new Change(1, 2, 0), new Change(2, 2, 0));
        Flux<Cell> requests = Flux.just(Cell.of(1, 3));
        try (JobSolver solver = Gridflux.local()) {
            Flux<EscapeJob> maps = changes.scan(
                    EscapeJob.of(rows).kept(), (map, next) -> map.withCell(next.row(), next.column(), next.cost()));
            Flux<Result<Route>> routes = requests.withLatestFrom(
                            maps, (goal, map) -> map.withStart(1, 1).withGoal(goal.row(), goal.column()))
                    .transform(solver::solve);

            assertThat(routes.blockLast().answer().path())
                    .contains(Cell.of(3, 2))
                    .hasSize(7);
        }
    }

    /** Each change makes a cell of a corridor dearer, so a route's cost tells which changes it has seen. */
    @Test
    void everyVersionOfAChangingFieldStaysValidThroughFoldsAndEvictions() {
        List<EscapeJob> versions = new ArrayList<>(
                List.of(EscapeJob.of("O".repeat(301)).kept().withStart(1, 1).withGoal(1, 301)));
        for (int change = 0; change < 3000; change++) {
            versions.add(versions.get(change).withCell(1, 2 + change % 300, 2 + change / 300));
        }
        List<Integer> asked =
                new Random(36).ints(400, 0, versions.size()).boxed().toList();
        try (JobServer server = Gridflux.serve(SERVER);
                JobSolver remote = Gridflux.connect(server.tcpUri());
                JobSolver local = Gridflux.local(SMALL)) {
            for (JobSolver solver : List.of(remote, local)) {
                Flux<Integer> seen = Flux.fromIterable(asked)
                        .flatMapSequential(
                                version -> solver.solve(job(version % 4)).then(solver.solve(versions.get(version))), 8)
                        .map(route -> (int) route.cost() - 300);

                assertThat(seen.collectList().block()).isEqualTo(asked);
            }
        }
    }

    @Test
    void aKeptFieldTakesMoreChangesThanOneJobMay() {
        EscapeJob field =
                EscapeJob.of(Collections.nCopies(400, "X".repeat(300))).kept();
        for (int cell = 0; cell < 120_000; cell++) {
            field = field.withCell(1 + cell / 300, 1 + cell % 300, 1);
        }
        try (JobSolver solver = Gridflux.local()) {
            assertThat(solver.solve(field.withStart(1, 1).reach()).block().count())
                    .isEqualTo(120_000);
        }
    }

    @Test
    void aChangeToTheFieldMakesItAnother() {
        EscapeJob walled = EscapeJob.of("O", "X", "O").kept();
        try (JobSolver solver = Gridflux.local(SMALL)) {
            assertThat(solver.solve(walled).block().isSolvable()).isFalse();
            assertThat(solver.solve(walled.withMoves("2S")).block().length()).isEqualTo(2);
        }
    }

    @Test
    void aLargeMapIsUsableInASmallBudgetAndGetsTablesOnceItsQueriesHavePaid() {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        SolverSettings small =
                SolverSettings.defaults().withMemoryBytes(64 << 20).withMeterRegistry(meters);
        EscapeJob large = EscapeJob.ofBits(4096, 4096, new byte[4096 * 512])
                .withDiagonal(true)
                .kept();
        EscapeJob mud = EscapeJob.of(Collections.nCopies(300, "O~~".repeat(100)))
                .withCosts(Map.of('~', 5))
                .kept()
                .withStart(1, 1)
                .withGoal(300, 300);
        try (JobServer server = Gridflux.serve(
                        ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withSolver(small));
                JobSolver remote = Gridflux.connect(server.tcpUri())) {
            assertThat(remote.solve(large.withStart(1, 1).withGoal(3, 3))
                            .block()
                            .length())
                    .isEqualTo(3);
            double cost = remote.solve(mud).block().cost();
            double cells = meters.get("gridflux.kept.bytes").gauge().value();

            await().pollInterval(Duration.ofMillis(1)).until(() -> {
                assertThat(remote.solve(mud).block().cost()).isEqualTo(cost);
                return meters.get("gridflux.kept.bytes").gauge().value() > cells + 1_000_000;
            });
            assertThat(cells).isLessThan(2_400_000);
        }
    }
}
