package dev.gridflux.internal.engine;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Puppet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams arrive, stall, cancel, fail and leave, on a budget and a pool so small that both keep running out. */
class RandomHistoriesTest {
    private static final SolverSettings TINY =
            SolverSettings.defaults().withParallelism(1).withMemoryBytes(2 << 20);
    private static final String ENDLESS = job("'hold':true,'timeoutMs':300000");

    /** A client, and what each of its lines may be answered with. */
    private record Script(
            Simulation.Client client, Order order, NavigableMap<Long, Set<String>> expected, AtomicLong lineCount) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    @Timeout(300)
    void everyJobGetsOneResultNothingWaitsInVainAndTheBudgetReturnsToZero(int part) {
        for (long seed = 500L * part; seed < 500L * (part + 1); seed++) {
            try (Simulation simulation = new Simulation(seed, TINY.withParallelism(1 + part % 2), ClientLimits.NONE)) {
                playHistory(simulation);
            } catch (AssertionError e) {
                throw new AssertionError("with seed " + seed, e);
            }
        }
    }

    private static void playHistory(Simulation simulation) {
        SplittableRandom random = simulation.random;
        List<Script> open = new ArrayList<>();
        for (int event = 0; event < 30; event++) {
            if (open.isEmpty() || random.nextInt(5) == 0) {
                Order order = random.nextBoolean() ? Order.INPUT : Order.COMPLETION;
                open.add(new Script(
                        simulation.connect("client" + random.nextInt(3), order),
                        order,
                        new TreeMap<>(),
                        new AtomicLong()));
            }
            act(open.get(random.nextInt(open.size())), open, random);
            simulation.run(random.nextInt(20));
            if (random.nextInt(6) == 0) {
                simulation.pass(Duration.ofMillis(random.nextInt(60)), random.nextInt(4) == 0);
                open.forEach(script -> assertWaitsForAReason(script.client, simulation.engine));
            }
        }
        assertANewcomerGetsItsTurn(simulation);
        simulation.puppet.release();
        open.forEach(script -> script.client.input.tryEmitComplete());
        open.forEach(script -> script.client.readOn());
        simulation.pass(Duration.ofSeconds(1), false);

        open.forEach(RandomHistoriesTest::assertAnswered);
        assertThat(simulation.engine.usedBytes()).as("bytes").isZero();
        assertThat(List.of(
                        simulation.engine.openStreams(),
                        simulation.engine.busyThreads(),
                        simulation.engine.queuedTasks()))
                .containsOnly(0);
    }

    private static void act(Script script, List<Script> open, SplittableRandom random) {
        Simulation.Client client = script.client;
        switch (random.nextInt(16)) {
            case 0 -> client.stall();
            case 1 -> client.readOn();
            case 2 -> client.readOnePiece();
            case 3 -> {
                // It leaves in the middle of a line, by a reset or with its input failing.
                client.send("x".repeat(random.nextInt(200_000)));
                open.remove(script);
                if (random.nextBoolean()) {
                    client.dispose();
                } else {
                    client.stream.fail(new IOException("lost"));
                }
            }
            case 4, 5 -> {
                long line = 1 + random.nextLong(script.lineCount.get() + 1);
                script.expected.getOrDefault(line, new HashSet<>()).add("cancelled");
                script.lineCount.incrementAndGet();
                client.send("{\"cancel\":" + line + "}\n");
            }
            default ->
                client.send(Stream.generate(() -> nextJob(script, random))
                        .limit(1 + random.nextInt(6))
                        .collect(Collectors.joining()));
        }
    }

    private static String nextJob(Script script, SplittableRandom random) {
        int kind = random.nextInt(12);
        String outcome = kind == 0 ? "malformed_json" : kind == 1 ? "too_large" : kind == 2 ? "timeout" : "ok";
        script.expected.put(script.lineCount.incrementAndGet(), new HashSet<>(Set.of(outcome)));
        if (kind == 2) {
            script.expected.lastEntry().getValue().add("ok");
        }
        int bytes = 1 << random.nextInt(19);
        return switch (kind) {
            case 0 -> "{\n";
            case 1 -> job("'work':600000");
            case 2 -> job("'hold':true,'timeoutMs':30");
            case 3, 4 -> ENDLESS;
            case 5 -> job("'hold':true,'search':false,'needs':3,'work':400000");
            case 6, 7 -> Puppet.padded(random.nextInt(2 * bytes - bytes / 8), "'work':" + random.nextInt(500_000));
            case 8 -> job("'size':" + random.nextInt(2 * bytes));
            default -> WORD;
        };
    }

    /** All is quiet, so each stream must be waiting for something that is really taken. */
    private static void assertWaitsForAReason(Simulation.Client client, Engine engine) {
        StreamStatus status = client.stream.status();
        switch (status.waitingFor()) {
            case "client_send" ->
                assertThat(client.readBytes)
                        .as("input that nothing keeps unread")
                        .isEqualTo(client.sentBytes);
            case "memory" ->
                assertThat(engine.usedBytes() > status.bytesHeld() || status.jobs() > status.answered())
                        .as("memory is held by something")
                        .isTrue();
            case "solver" ->
                assertThat(engine.busyThreads())
                        .as("threads while jobs are owed")
                        .isPositive();
            default -> assertThat(status.answered()).isPositive();
        }
    }

    private static void assertANewcomerGetsItsTurn(Simulation simulation) {
        Simulation.Client newcomer = simulation.connect("newcomer", Order.INPUT).send(job("'hold':true,'needs':3"));
        newcomer.input.tryEmitComplete();
        for (int millis = 0; millis < 2000 && !newcomer.complete; millis += 10) {
            simulation.pass(Duration.ofMillis(10));
        }
        assertThat(newcomer.replies())
                .as("a short search, waiting for " + newcomer.waitingFor())
                .containsExactly("1 ok");
    }

    private static void assertAnswered(Script script) {
        assertThat(script.client.complete)
                .as("complete, and not waiting for " + script.client.waitingFor())
                .isTrue();
        List<Long> lines = new ArrayList<>();
        for (String reply : script.client.replies()) {
            lines.add(Long.valueOf(reply.split(" ", 2)[0]));
            assertThat(script.expected.get(lines.get(lines.size() - 1))).contains(reply.split(" ", 2)[1]);
        }
        if (script.order == Order.COMPLETION) {
            Collections.sort(lines);
        }
        assertThat(lines).containsExactlyElementsOf(script.expected.keySet());
    }
}
