package example;

import dev.gridflux.Gridflux;
import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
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

    @RestController
    record Routes(JobSolver solver) {
        private static final EscapeJob DEPOT =
                EscapeJob.of("....#...", ".##.#.#.", "......#.").kept();

        @GetMapping("/route")
        Mono<List<List<Integer>>> route(@RequestParam("row") int row, @RequestParam("column") int column) {
            return solver.solve(DEPOT.withStart(1, 1).withGoal(row, column))
                    .map(route -> route.path().stream()
                            .map(cell -> List.of(cell.row(), cell.column()))
                            .toList());
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }
}
