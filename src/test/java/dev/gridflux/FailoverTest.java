package dev.gridflux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Result;
import dev.gridflux.api.Route;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.api.StreamCutException;
import dev.gridflux.api.Word;
import dev.gridflux.api.WordJob;
import dev.gridflux.testing.CuttingProxy;
import dev.gridflux.testing.Hygiene;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

/** A remote solver whose real connections and servers are lost. */
@ExtendWith(Hygiene.class)
class FailoverTest {
    private static final ServerSettings FREE_PORTS =
            ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withDrainTimeout(Duration.ofMillis(100));
    private static final ClientSettings PATIENT = ClientSettings.defaults().withRetryFor(Duration.ofMinutes(1));
    private static final int JOBS = 2000;

    /** More than a small server holds. */
    private static final List<EscapeJob> FIELDS = IntStream.range(0, 900)
            .mapToObj(n -> EscapeJob.of(Collections.nCopies(1 + n, "O")).kept())
            .toList();

    /** Its answer is its own number, so a result in the wrong place shows. */
    private static WordJob job(int number) {
        String word = "W" + number;
        return WordJob.of(List.of(word), 0, 0, word.length() - 1, 0);
    }

    private static String brief(Result<Word> result) {
        return result.line() + " " + result.answer().text();
    }

    @ParameterizedTest
    @CsvSource({"1, input", "2, input", "3, completion", "4, single"})
    void connectionsCutAtRandomBytesLoseDoubleAndMisplaceNothing(long seed, String way) throws IOException {
        AtomicInteger subscriptions = new AtomicInteger();
        Flux<Integer> numbers = Flux.range(1, JOBS).doOnSubscribe(any -> subscriptions.incrementAndGet());
        try (JobServer server = Gridflux.serve(FREE_PORTS);
                CuttingProxy tcp = new CuttingProxy(server.tcpUri(), seed, 40_000);
                CuttingProxy webSocket = new CuttingProxy(server.webSocketUri(), -seed, 40_000);
                JobSolver solver = Gridflux.connect(List.of(tcp.uri(), webSocket.uri()), PATIENT)) {
            Flux<WordJob> jobs = numbers.map(FailoverTest::job);

            Flux<String> results = switch (way) {
                case "input" -> solver.solve(jobs).map(FailoverTest::brief);
                case "completion" ->
                    solver.solveInCompletionOrder(jobs)
                            .sort((one, other) -> Long.compare(one.line(), other.line()))
                            .map(FailoverTest::brief);
                default -> numbers.flatMapSequential(n -> solver.solve(job(n)).map(word -> n + " " + word.text()));
            };

            assertThat(results.collectList().block())
                    .isEqualTo(IntStream.rangeClosed(1, JOBS)
                            .mapToObj(n -> n + " W" + n)
                            .toList());
            assertThat(tcp.cuts() + webSocket.cuts()).isGreaterThan(3);
            assertThat(subscriptions).hasValue(1);
        }
    }

    @Test
    void aJobOfWhichTheServerGotOnlyTheStartIsSentAgain() throws IOException {
        try (JobServer server = Gridflux.serve(FREE_PORTS);
                ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                JobSolver solver = Gridflux.connect(URI.create("tcp://127.0.0.1:" + proxy.getLocalPort()), PATIENT)) {
            CompletableFuture<Word> word = solver.solve(job(1)).toFuture();

            passOnHelloAndOneJob(proxy, server, 20);
            passOnHelloAndOneJob(proxy, server, Integer.MAX_VALUE);

            assertThat(word.join().text()).isEqualTo("W1");
        }
    }

    /** Half-closes after so many characters of the job, and passes the reply back. */
    private static void passOnHelloAndOneJob(ServerSocket proxy, JobServer server, int most) throws IOException {
        proxy.setSoTimeout(20_000);
        try (Socket client = proxy.accept();
                Socket upstream = new Socket(
                        InetAddress.getLoopbackAddress(), server.tcpUri().getPort())) {
            BufferedReader jobs = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            BufferedReader replies = new BufferedReader(new InputStreamReader(upstream.getInputStream(), UTF_8));
            upstream.getOutputStream().write((jobs.readLine() + "\n").getBytes(UTF_8));
            client.getOutputStream().write((replies.readLine() + "\n").getBytes(UTF_8));
            String job = jobs.readLine();
            upstream.getOutputStream()
                    .write(job.substring(0, Math.min(most, job.length())).getBytes(UTF_8));
            upstream.shutdownOutput();
            client.getOutputStream()
                    .write(replies.lines()
                            .collect(Collectors.joining("\n", "", "\n"))
                            .getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource({"5, false", "6, true"})
    void keptFieldsFollowTheirJobsThroughCutsAndEvictions(long seed, boolean single) throws IOException {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        SolverSettings small =
                SolverSettings.defaults().withMemoryBytes(4 << 20).withMeterRegistry(meters);
        List<Integer> fields =
                new Random(seed).ints(JOBS, 0, FIELDS.size()).boxed().toList();
        try (JobServer server = Gridflux.serve(FREE_PORTS.withSolver(small));
                CuttingProxy tcp = new CuttingProxy(server.tcpUri(), seed, 400_000);
                JobSolver solver = Gridflux.connect(tcp.uri(), PATIENT)) {
            Flux<EscapeJob> jobs = Flux.fromIterable(fields).map(FIELDS::get);

            Flux<Route> routes = single
                    ? jobs.flatMapSequential(solver::solve)
                    : solver.solve(jobs).map(Result::answer);

            assertThat(routes.map(route -> route.length() - 1).collectList().block())
                    .isEqualTo(fields);
            assertThat(tcp.cuts()).isPositive();
            assertThat(meters.get("gridflux.kept.fields").gauge().value())
                    .isLessThan((double) fields.stream().distinct().count());
        }
    }

    @Test
    void aHotSourceOutlivesARestartAndTheMetersTellOfIt() {
        MeterRegistry registry = new SimpleMeterRegistry();
        Sinks.Many<WordJob> source = Sinks.many().unicast().onBackpressureBuffer();
        try (JobServer first = Gridflux.serve(FREE_PORTS);
                JobSolver solver = Gridflux.connect(first.tcpUri(), PATIENT.withMeterRegistry(registry))) {
            source.tryEmitNext(job(1));
            var results = solver.solve(source.asFlux())
                    .map(FailoverTest::brief)
                    .toIterable()
                    .iterator();
            assertThat(results.next()).isEqualTo("1 W1");

            first.close();
            source.tryEmitNext(job(2));
            source.tryEmitComplete();
            try (JobServer second =
                    Gridflux.serve(FREE_PORTS.withTcpPort(first.tcpUri().getPort()))) {
                assertThat(second.tcpUri()).isEqualTo(first.tcpUri());
                assertThat(results).toIterable().containsExactly("2 W2");
            }

            assertThat(registry.get("gridflux.client.jobs")
                            .tag("outcome", "ok")
                            .counter()
                            .count())
                    .isEqualTo(2);
            assertThat(registry.get("gridflux.client.latency").timer().count()).isEqualTo(2);
            assertThat(registry.get("gridflux.client.reconnects").counter().count())
                    .isEqualTo(1);
            assertThat(registry.get("gridflux.client.in.flight.bytes").gauge().value())
                    .isZero();
        }
    }

    @Test
    void aLastingConnectionThatTheServerClosedIsReplacedUnnoticed() {
        try (JobServer first = Gridflux.serve(FREE_PORTS);
                JobSolver solver = Gridflux.connect(first.tcpUri())) {
            solver.solve(job(1)).block();
            first.close();

            try (JobServer second =
                    Gridflux.serve(FREE_PORTS.withTcpPort(first.tcpUri().getPort()))) {
                assertThat(second.tcpUri()).isEqualTo(first.tcpUri());
                assertThat(solver.solve(job(2)).block().text()).isEqualTo("W2");
            }
        }
    }

    @Test
    void singleJobsShareFewConnections() {
        try (JobServer server = Gridflux.serve(FREE_PORTS.withMaxConnections(8));
                JobSolver solver = Gridflux.connect(server.tcpUri())) {
            StepVerifier.create(Flux.range(1, JOBS).flatMap(n -> solver.solve(job(n)), JOBS))
                    .expectNextCount(JOBS)
                    .verifyComplete();
        }
    }

    @Test
    void aRefusedTokenIsNotRetried() {
        try (JobServer server = Gridflux.serve(FREE_PORTS.withToken("right"));
                JobSolver solver = Gridflux.connect(
                        server.tcpUri(),
                        PATIENT.withRetryFor(Duration.ofDays(1)).withToken("wrong"))) {
            for (var results : List.of(
                    solver.solve(Flux.just(job(1))), solver.solve(job(1)).flux())) {
                assertThatThrownBy(results::blockLast)
                        .isInstanceOfSatisfying(
                                StreamCutException.class,
                                cut -> assertThat(cut.reason()).isEqualTo("unauthorized"));
            }
        }
    }
}
