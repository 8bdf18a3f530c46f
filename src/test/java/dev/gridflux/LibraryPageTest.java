package dev.gridflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.Cell;
import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import dev.gridflux.api.Route;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.util.context.Context;

/** Runs samples of docs/library.md. */
class LibraryPageTest {
    private record Order(String customer, int queens) {}

    private record Quote(String customer, boolean possible) {}

    @Test
    void carryingYourOwnObjectPastTwoServersOfWhichOneIsGone() {
        ServerSettings freePorts = ServerSettings.defaults().withTcpPort(0).withHttpPort(0);
        Flux<Order> orders = Flux.just(new Order("a", 9), new Order("b", 17));
        try (JobServer gone = Gridflux.serve(freePorts);
                JobServer server = Gridflux.serve(freePorts)) {
            URI first = gone.tcpUri();
            URI second = server.webSocketUri();
            gone.close();

            ClientSettings settings = ClientSettings.defaults().withRetryFor(Duration.ofMinutes(1));
            try (JobSolver solver = Gridflux.connect(List.of(first, second), settings)) {
                Flux<Quote> quotes = solver.solveEach(
                        orders,
                        order -> QueensJob.of(order.queens(), 8),
                        (order, result) ->
                                new Quote(order.customer(), result.answer().isSolvable()));

                assertThat(quotes.toIterable()).containsExactly(new Quote("a", true), new Quote("b", false));
            }
        }
    }

    private record Couriers(JobSolver solver) {
        Mono<Route> routeTo(int row, int column) {
            return solver.solve(EscapeJob.of(".#.").withStart(1, 1).withGoal(row, column))
                    .timeout(Duration.ofSeconds(2));
        }
    }

    @Test
    void aUnitTestInVirtualTime() {
        Couriers couriers = new Couriers(Gridflux.immediate());

        StepVerifier.withVirtualTime(() -> couriers.routeTo(1, 3).delaySubscription(Duration.ofHours(1)))
                .thenAwait(Duration.ofHours(2))
                .assertNext(route -> assertThat(route.reason()).contains("unreachable"))
                .verifyComplete();
    }

    @Test
    void jobsAreEqualIfTheyAskTheSame() {
        EscapeJob job =
                EscapeJob.of("OO", "OO").withStart(1, 1).withCell(1, 2, 5).withAvoid(List.of(Cell.of(2, 1)));
        EscapeJob same = EscapeJob.of(List.of("OO", "OO"))
                .withAvoid(List.of(Cell.of(2, 1)))
                .withCell(1, 2, 5)
                .withStart(1, 1);

        assertThat(job).isEqualTo(same).hasSameHashCodeAs(same);
        assertThat(job.kept()).isEqualTo(same.kept());
        assertThat(List.of(job.withId(1), job.withId("1"), job.withCell(1, 2, 6), job.kept(), job.reach(), job))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void callsAndStreamsAreObservedUnderTheCallersObservation(boolean isRemote) {
        List<Observation.Context> stopped = new CopyOnWriteArrayList<>();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onStop(Observation.Context context) {
                stopped.add(context);
            }
        });
        Observation request = Observation.start("request", registry);
        try (JobServer server =
                        Gridflux.serve(ServerSettings.defaults().withTcpPort(0).withHttpPort(0));
                JobSolver solver = isRemote
                        ? Gridflux.connect(
                                server.tcpUri(), ClientSettings.defaults().withObservationRegistry(registry))
                        : Gridflux.local(SolverSettings.defaults().withObservationRegistry(registry))) {
            Mono.when(
                            solver.solve(QueensJob.of(4, 4)),
                            solver.solve(EscapeJob.of("?")).onErrorComplete(),
                            solver.solveEach(Flux.just(4, 5), size -> QueensJob.of(size, size), (size, result) -> size))
                    .contextWrite(Context.of(ObservationThreadLocalAccessor.KEY, request))
                    .block();
        }

        await().untilAsserted(() -> assertThat(stopped)
                .allMatch(context -> request.equals(context.getParentObservation()))
                .map(context -> context.getName() + " " + context.getLowCardinalityKeyValue("problem") + " "
                        + (context.getError() != null))
                .containsExactlyInAnyOrder(
                        "gridflux.call keyValue(problem=queens) false",
                        "gridflux.call keyValue(problem=escape) true",
                        "gridflux.stream null false"));
    }
}
