package example;

import dev.gridflux.Gridflux;
import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import dev.gridflux.api.Result;
import dev.gridflux.api.Route;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@SpringBootApplication
public class Application {
    record Order(String name, int queens, int size) {
        QueensJob toJob() {
            return QueensJob.of(queens, size);
        }
    }

    record Layout(String name, List<String> rows) {}

    @Bean
    JobSolver solver(@Value("${solver.servers}") List<URI> servers) {
        return Gridflux.connect(servers, ClientSettings.defaults().withRetryFor(Duration.ofSeconds(30)));
    }

    @RestController
    record Layouts(JobSolver solver) {
        @PostMapping("/layout")
        Mono<Layout> layout(@RequestBody Order order) {
            return solver.solve(order.toJob()).map(board -> new Layout(order.name(), board.rows()));
        }

        @PostMapping(path = "/layouts", produces = MediaType.APPLICATION_NDJSON_VALUE)
        Flux<Layout> layouts(@RequestBody Flux<Order> orders) {
            return solver.solveEach(
                    orders,
                    Order::toJob,
                    (order, result) -> new Layout(order.name(), result.answer().rows()));
        }
    }

    record Change(int row, int column, int cost) {}

    record Trip(int fromRow, int fromColumn, int toRow, int toColumn) {
        EscapeJob on(EscapeJob map) {
            return map.withStart(fromRow, fromColumn).withGoal(toRow, toColumn).withNearest(true);
        }
    }

    /** One map that changes. Each trip is routed on the map as it is when the trip comes. */
    @RestController
    static class Depot {
        private final JobSolver solver;
        private final AtomicReference<EscapeJob> map = new AtomicReference<>(
                EscapeJob.of("....#...", ".##.#.#.", "......#.").kept());

        Depot(JobSolver solver) {
            this.solver = solver;
        }

        @PostMapping("/changes")
        Mono<Void> changes(@RequestBody Flux<Change> changes) {
            return changes.concatMap(this::apply).then();
        }

        /** A bad change would fail every later trip, so it is tried first. */
        private Mono<EscapeJob> apply(Change change) {
            UnaryOperator<EscapeJob> changed = before -> before.withCell(change.row(), change.column(), change.cost());
            return solver.solve(changed.apply(map.get()).withStart(1, 1).withGoal(1, 1))
                    .map(route -> map.updateAndGet(changed));
        }

        @PostMapping(path = "/routes", produces = MediaType.APPLICATION_NDJSON_VALUE)
        Flux<Route> routes(@RequestBody Flux<Trip> trips) {
            return solver.solve(trips.map(trip -> trip.on(map.get()))).map(Result::answer);
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }
}
