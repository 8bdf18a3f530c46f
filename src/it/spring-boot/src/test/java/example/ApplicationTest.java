package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.ServerSettings;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.MediaType;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

@Timeout(120)
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "server.address=127.0.0.1")
class ApplicationTest {
    private static final ServerSettings SETTINGS =
            ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withDrainTimeout(Duration.ofMillis(1));
    private static final int ORDERS = 1500;

    private static JobServer backend = Gridflux.serve(SETTINGS);

    @LocalServerPort
    int port;

    @DynamicPropertySource
    static void nameTheServer(DynamicPropertyRegistry properties) {
        properties.add("solver.servers", () -> backend.tcpUri().toString());
    }

    @AfterAll
    static void stopTheServer() {
        backend.close();
    }

    @Test
    void requestsAndAStreamOutliveARestartOfTheServer() throws Exception {
        WebClient web = WebClient.create("http://127.0.0.1:" + port);
        CountDownLatch underLoad = new CountDownLatch(200);
        Sinks.Empty<Application.Order> stopped = Sinks.empty();
        Flux<Application.Order> all = Flux.range(0, ORDERS).map(i -> new Application.Order("o" + i, 4, 4 + i % 5));
        // The last orders are sure to come while no server is up.
        Flux<Application.Order> orders = Flux.concat(all.take(ORDERS - 100), stopped.asMono(), all.skip(ORDERS - 100));

        Flux<Application.Layout> singly = orders.flatMapSequential(
                order -> web.post()
                        .uri("/layout")
                        .bodyValue(order)
                        .retrieve()
                        .bodyToMono(Application.Layout.class)
                        .doOnNext(layout -> underLoad.countDown()),
                16);
        Flux<Application.Layout> streamed = web.post()
                .uri("/layouts")
                .contentType(MediaType.APPLICATION_NDJSON)
                .body(orders, Application.Order.class)
                .retrieve()
                .bodyToFlux(Application.Layout.class);
        var answers = Stream.of(singly, streamed)
                .map(layouts -> layouts.map(
                                layout -> layout.name() + " " + layout.rows().size())
                        .collectList()
                        .toFuture())
                .toList();

        underLoad.await();
        backend.close();
        stopped.tryEmitEmpty();
        backend = Gridflux.serve(SETTINGS.withTcpPort(backend.tcpUri().getPort()));

        List<String> expected = all.map(order -> order.name() + " " + order.size())
                .collectList()
                .block();
        for (var answer : answers) {
            assertThat(answer.get()).isEqualTo(expected);
        }
    }

    @Test
    void routesFollowTheChangesOfOneMap() {
        WebClient web = WebClient.create("http://127.0.0.1:" + port);
        Mono<String> route = web.post()
                .uri("/routes")
                .bodyValue(new Application.Trip(1, 1, 3, 2))
                .retrieve()
                .bodyToMono(String.class);

        assertThat(route.block())
                .isEqualToIgnoringWhitespace("{\"solvable\":true,\"length\":4,\"path\":[[1,1],[2,1],[3,1],[3,2]]}");
        web.post()
                .uri("/changes")
                .bodyValue(List.of(new Application.Change(2, 1, 0), new Application.Change(2, 2, 1)))
                .retrieve()
                .toBodilessEntity()
                .block();
        assertThat(route.block()).contains("\"path\":[[1,1],[1,2],[2,2],[3,2]]");
    }

    @Test
    void theServerAndItsClientsWorkUnderBootsVersions() {
        EscapeJob field = EscapeJob.of(Collections.nCopies(1000, "O".repeat(1000)));

        try (JobServer server = Gridflux.serve(SETTINGS)) {
            for (URI uri : List.of(server.tcpUri(), server.webSocketUri())) {
                try (JobSolver solver = Gridflux.connect(uri)) {
                    assertThat(solver.solve(Flux.just(field).repeat(19))
                                    .map(result -> result.answer().length())
                                    .collectList()
                                    .block())
                            .hasSize(20)
                            .containsOnly(1000);
                }
            }
            WebClient web = WebClient.create(server.httpUri().toString());
            assertThat(web.post()
                            .uri("/v1/stream")
                            .bodyValue("{oops")
                            .retrieve()
                            .bodyToMono(String.class)
                            .block())
                    .contains("malformed_json");
            assertThat(web.get()
                            .uri("/metrics")
                            .retrieve()
                            .bodyToMono(String.class)
                            .block())
                    .contains("problem=\"escape\"} 40.0");
        }
    }

    @Test
    void theCommandLinesLibrariesStayBehind() {
        assertThat(List.of("picocli.CommandLine", "org.apache.kafka.clients.consumer.Consumer"))
                .noneMatch(name -> ClassUtils.isPresent(name, null));
        assertThat(getClass().getResource("/logback.xml")).isNull();
    }
}
