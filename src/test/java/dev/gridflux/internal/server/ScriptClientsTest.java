package dev.gridflux.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.internal.Problems;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Programs;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.Relay;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The JavaScript and the Python client, each steered through a program in {@code src/test/clients}. */
@ParameterizedClass
@EnumSource(ScriptClientsTest.Language.class)
class ScriptClientsTest extends ServerFixture {
    private static final String HELD = Puppet.job("'hold':true");
    private static final String CAT = "{\"word\":\"CAT\"}";

    enum Language {
        JAVASCRIPT,
        PYTHON,
        PYTHON_WITH_THE_NEWEST_WEBSOCKETS;

        String interpreter() {
            return switch (this) {
                case JAVASCRIPT -> installed("/usr/bin/node", "/usr/share/nodejs/ws");
                case PYTHON -> installed("/usr/bin/python3", "/usr/lib/python3/dist-packages/websockets");
                default -> Programs.require(System.getenv().getOrDefault("NEWEST_PYTHON", "$NEWEST_PYTHON"));
            };
        }

        private static String installed(String program, String library) {
            Programs.require(library);
            return Programs.require(program);
        }
    }

    @Parameter
    Language language;

    private final class Driver {
        private final Process process;
        private final PrintWriter input;
        private final BufferedReader output;

        Driver(String mode, double retrySeconds, Object... servers) throws IOException {
            String script = "src/test/clients/driver." + (language == Language.JAVASCRIPT ? "mjs" : "py");
            ProcessBuilder builder = new ProcessBuilder(
                    Stream.concat(Stream.of(language.interpreter(), script, mode, retrySeconds), Stream.of(servers))
                            .map(String::valueOf)
                            .toList());
            builder.environment()
                    .putAll(Map.of(
                            "PYTHONPATH", "src/clients", "PYTHONUNBUFFERED", "1", "PYTHONDONTWRITEBYTECODE", "1"));
            process = builder.redirectErrorStream(true).start();
            closeLater(process::destroyForcibly);
            input = new PrintWriter(process.outputWriter(UTF_8));
            output = process.inputReader(UTF_8);
        }

        /** Returns once the program has taken all but a pipe's worth. */
        Driver send(String lines) {
            input.println(Lines.json(lines).strip());
            input.flush();
            return this;
        }

        String next() throws IOException {
            return output.readLine().strip();
        }

        String ask(String job) throws IOException {
            return send(job).next();
        }

        /** All that it prints for these last lines, after which it must end by itself. */
        List<String> finish(String lines) throws InterruptedException {
            new Thread(() -> send(lines).input.close()).start();
            List<String> rest = output.lines().map(String::strip).toList();
            assertThat(process.waitFor()).as("%s", rest).isZero();
            return rest;
        }
    }

    private Driver driver(String mode) throws IOException {
        return new Driver(mode, 30, server.webSocketUri());
    }

    private void restart() {
        int port = server.httpUri().getPort();
        server.abort();
        start(FREE_PORTS.withHttpPort(port));
    }

    private Server secondServer(Puppet its) {
        Server second = new Server(its.catalog(), FREE_PORTS);
        closeLater(second::abort);
        return second;
    }

    private static String urlOf(Relay relay) {
        return relay.address().replace("http", "ws") + "v1/ws";
    }

    private static List<String> allOk(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(line -> line + " ok").toList();
    }

    private static String keep(int rows, int columns) {
        return "{'problem':'escape','op':'keep','grid':'" + ("O".repeat(columns) + "\\n").repeat(rows) + "'}";
    }

    private static String nameIn(String answer) {
        return Lines.JSON.readTree(answer).get("kept").asString();
    }

    /** The name in {@code meta} is a decoy. */
    private static String routeOn(String name) {
        return "{'meta':{'kept':'" + name + "'},'problem':'escape','kept':'" + name
                + "','start':[1,1],'goal':[1,3],'path':false}\n";
    }

    @Test
    void getsLongResultsOfABatchThatNoBufferHolds() throws Exception {
        start(withBudget(8));

        assertThat(driver("stream")
                        .finish(Puppet.padded(1_500_000, "'size':1500000").repeat(30)))
                .isEqualTo(allOk(30));
    }

    @Test
    void answersEachJobOnceAndInOrderThroughARestart() throws Exception {
        start(FREE_PORTS);
        Driver driver = driver("stream");
        FutureTask<List<String>> results =
                new FutureTask<>(() -> driver.finish(Lines.WORD.repeat(6000) + HELD + Lines.WORD.repeat(3000)));
        new Thread(results).start();
        await().until(() -> puppet.running() == 1);

        restart();
        puppet.release();

        assertThat(results.get()).isEqualTo(allOk(9001));
    }

    @Test
    void failsWithTheReasonIfTheServerRefusesTheStream() throws IOException {
        start(FREE_PORTS.withToken("s3cret"));

        assertThat(driver("stream").ask(Lines.WORD)).contains("job 1", "the server refused the stream");
        assertThat(driver("shared").ask(Lines.WORD)).isEqualTo("unauthorized");
    }

    @Test
    void aServerThatRefusesTheTokenFailsNoJobThatAnotherTakes() throws Exception {
        start(FREE_PORTS.withToken("s3cret"));
        Relay slow = closeLater(new Relay(secondServer(puppet).httpUri().getPort()));
        slow.freeze();
        Driver driver = new Driver("shared", 30, server.webSocketUri(), urlOf(slow)).send(Lines.WORD);
        await().until(() -> request("/metrics", null, "Authorization", "Bearer s3cret")
                .body()
                .matches("(?s).*reason=\"unauthorized\"} [2-9].*"));

        slow.thaw();

        assertThat(driver.next()).isEqualTo(CAT);
    }

    @Test
    void aLineEndIsOnlyWhiteSpaceAndIdsAreExact() throws IOException {
        start(FREE_PORTS);
        Driver driver = driver("stream");

        assertThat(driver.ask("{'problem':'escape','grid':'OX<LF>OO'}")).isEqualTo("1 malformed_json");
        assertThat(driver.ask("{<LF>'id':9007199254740993,<LF>'problem':'escape','grid':'O'}<LF>"))
                .isEqualTo("2 ok 9007199254740993");
    }

    @Test
    void leavingTheLoopStopsTheWorkAndTheResults() throws Exception {
        start(FREE_PORTS);
        Driver driver = driver("stream");
        CompletableFuture<?> sent = CompletableFuture.runAsync(
                () -> driver.send(Puppet.job("'id':'last','hold':true,'needs':2000") + Lines.WORD + HELD.repeat(1000)));

        assertThat(driver.next()).isEqualTo("1 ok last");
        await().atMost(Duration.ofSeconds(5)).until(() -> server.engine().openStreams() == 0 && puppet.running() == 0);
        sent.join();
        assertThat(driver.finish("")).isEmpty();
    }

    @Test
    void anAbortWhileAStreamClosesEndsIt() throws Exception {
        start(FREE_PORTS);

        assertThat(driver("stream").finish(Puppet.job("'id':'abort'"))).startsWith("1 ok abort");
    }

    @Test
    void aQuickCallPassesASlowOneWhoseAbortStopsItsWork() throws Exception {
        start(FREE_PORTS);
        Driver driver = driver("shared").send(Puppet.padded(17 << 20, "'hold':true"));
        await().until(() -> puppet.running() == 1);

        assertThat(driver.ask(Lines.WORD)).isEqualTo(CAT);
        assertThat(driver.ask("{'problem':'queens','queens':4}")).isEqualTo("invalid_job size");
        assertThat(driver.ask("abort")).isEqualTo("aborted");
        await().until(() -> puppet.running() == 0);
        assertThat(driver.finish(Lines.WORD)).containsExactly(CAT);
    }

    @Test
    void aCallGoesOnToAnotherServer() throws Exception {
        start(FREE_PORTS);
        Puppet other = new Puppet();
        Server second = secondServer(other);
        Driver driver = new Driver("shared", 30, server.webSocketUri(), second.webSocketUri());
        await().until(() -> driver.ask(Puppet.job("")) != null
                && puppet.started() + other.started() > 0
                && server.engine().openStreams() + second.engine().openStreams() == 2);
        await().until(() -> {
            driver.send(HELD);
            return puppet.running() > 0 && other.running() > 0;
        });

        second.abort();
        puppet.release();

        assertThat(driver.finish(Puppet.job(""))).hasSizeGreaterThan(2).allMatch(answer -> answer.startsWith("{"));
    }

    @Test
    void fieldsFollowTheirJobsThroughEvictionsAndARestart() throws Exception {
        start(withBudget(8));
        Driver driver = driver("shared");
        List<String> names = new ArrayList<>();
        for (int rows = 700; rows < 720; rows++) {
            names.add(nameIn(driver.ask(keep(rows, 700))));
        }
        String changed = names.get(0);
        for (int row = 1; row <= 2; row++) {
            changed = nameIn(
                    driver.ask("{'problem':'escape','op':'keep','kept':'" + changed + "','set':[[" + row + ",2,0]]}"));
        }
        assertThat(server.engine().keptBytes()).isLessThan(20 * 700 * 700 / 8);
        for (String name : names) {
            assertThat(driver.ask(routeOn(name))).contains("\"length\":3");
        }

        restart();

        assertThat(driver.ask(routeOn("never kept"))).isEqualTo("not_kept kept");
        assertThat(driver.finish(routeOn(changed).repeat(50))).hasSize(50).allMatch(route -> route.contains(":7"));
    }

    @Test
    void aKeepIsInEffectForLaterLinesOnEveryServer() throws Exception {
        start(FREE_PORTS);
        String name = Problems.keptName(Lines.json(keep(3, 3)).getBytes(UTF_8));
        Driver driver = new Driver(
                "stream", 30, server.webSocketUri(), secondServer(puppet).webSocketUri());

        assertThat(driver.finish(Lines.WORD.repeat(600) + keep(3, 3) + "\n"
                        + routeOn(name).repeat(2000)))
                .isEqualTo(allOk(2601));
    }

    @Test
    void eachOutageHasItsOwnRetryTime() throws Exception {
        start(FREE_PORTS);
        Driver driver = new Driver("stream", 2, server.webSocketUri());
        assertThat(driver.ask(Lines.WORD)).isEqualTo("1 ok");
        restart();
        await().during(Duration.ofSeconds(2)).until(() -> server.engine().openStreams() == 1);
        driver.send(HELD);
        await().until(() -> puppet.running() == 1);

        restart();
        puppet.release();

        assertThat(driver.next()).isEqualTo("2 ok");
    }

    @Test
    void aServerThatCutsEachHandshakeIsGivenUp() throws IOException {
        ServerSocket cutter = closeLater(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
        new Thread(new FutureTask<>(() -> {
                    while (true) {
                        try (Socket client = cutter.accept()) {
                            client.getInputStream().read(new byte[4096]);
                        }
                    }
                }))
                .start();

        assertThat(new Driver("shared", 0.5, "ws://127.0.0.1:" + cutter.getLocalPort()).ask(Lines.WORD))
                .isEqualTo("unavailable");
    }

    @Test
    void aFrozenServerWithAFullSocketIsLeft() throws Exception {
        start(FREE_PORTS);
        Relay relay = closeLater(new Relay(server.httpUri().getPort()));
        Driver driver = new Driver("stream", 0, urlOf(relay));
        assertThat(driver.ask(Lines.WORD)).isEqualTo("1 ok");

        relay.freeze();

        assertThat(driver.finish(Puppet.padded(15_000_000, "")))
                .singleElement()
                .asString()
                .contains("job 2", "silent");
    }
}
