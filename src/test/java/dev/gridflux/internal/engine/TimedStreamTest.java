package dev.gridflux.internal.engine;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Hooks;

/** Heartbeats, cancellations, fairness and the {@link ClientLimits}, on a clock that only the test moves. */
class TimedStreamTest {
    private static final Duration STALL = Duration.ofSeconds(3);
    private static final Duration IDLE = Duration.ofSeconds(60);
    private static final Duration MOMENT = Duration.ofMillis(200);
    private static final String HELD = job("'hold':true,'timeoutMs':300000");
    private static final String HOLDS_THE_WORKING_MEMORY =
            job("'hold':true,'search':false,'timeoutMs':300000,'work':2000000");
    private static final String MOST_OF_A_LINE = Puppet.padded(1_900_000, "").strip();

    @AutoClose
    private Simulation time = newSimulation(null);

    private static Simulation newSimulation(Duration maxWait) {
        return new Simulation(
                1,
                SolverSettings.defaults().withParallelism(1).withMemoryBytes(8 << 20),
                new ClientLimits(STALL, IDLE, maxWait));
    }

    private Simulation.Client connect() {
        return time.connect("anonymous", Order.INPUT);
    }

    /** A client that has sent this a moment ago. */
    private Simulation.Client sent(String text) {
        Simulation.Client client = connect().send(text);
        time.pass(MOMENT);
        return client;
    }

    private void expect(Simulation.Client client, String... replies) {
        time.pass(MOMENT);
        assertThat(client.replies()).containsExactly(replies);
    }

    private void everySecond(int seconds, Runnable action) {
        for (int second = 0; second < seconds; second++) {
            action.run();
            time.pass(Duration.ofSeconds(1));
        }
    }

    @Test
    void heartbeatsComeOnlyToAClientThatAsksAndStopAtTheEnd() {
        Simulation.Client asking = connect().send(Lines.json("{'hello':{'heartbeatMs':1000}}\n"));
        Simulation.Client other = connect().send(Lines.json("{'hello':{}}\n"));

        time.pass(Duration.ofMillis(2500));
        asking.send(Lines.END);
        time.pass(Duration.ofSeconds(5));

        expect(asking, "hello", "heartbeat", "heartbeat", "end done");
        expect(other, "hello");
    }

    @Test
    void aHeartbeatNeverSplitsALine() {
        Simulation.Client client =
                connect().stall().send(Lines.json("{'hello':{'heartbeatMs':1000}}\n") + job("'size':1000000"));
        time.settle();
        client.readOnePiece();
        time.pass(Duration.ofMillis(4500));

        client.readOn();

        expect(client, "hello", "2 ok", "heartbeat");
    }

    @Test
    void aCancelStopsOneJobWhetherItRunsOrWaitsAndIsOtherwiseIgnored() {
        Simulation.Client client = sent(WORD + HELD + HELD + WORD);

        client.send(Lines.json("{'cancel':3}\n{'cancel':1}\n{'cancel':99}\n{'cancel':2}\n") + WORD + Lines.END);

        expect(client, "1 ok", "2 cancelled", "3 cancelled", "4 ok", "9 ok", "end done");
        assertThat(time.puppet.started()).isOne();
    }

    @Test
    void aStreamThatFailsAsItIsCancelledLogsNoBug() {
        List<Throwable> dropped = new ArrayList<>();
        Simulation.Client client = sent(HELD);
        Hooks.onErrorDropped(dropped::add);
        try {
            client.stream.fail(new IOException("reset"));
            client.dispose();
            time.pass(MOMENT);
        } finally {
            Hooks.resetOnErrorDropped();
        }

        assertThat(dropped).isEmpty();
    }

    @Test
    void aStreamReadsOnAsSoonAsAnotherLeaves() {
        Simulation.Client client = sent(HELD);
        List<Simulation.Client> others =
                Stream.generate(() -> sent(MOST_OF_A_LINE)).limit(3).toList();
        client.send(Puppet.padded(500_000, "") + Lines.json("{'cancel':1}\n"));
        expect(client);

        others.forEach(Simulation.Client::dispose);
        time.pass(MOMENT, false);

        assertThat(client.replies()).containsExactly("1 cancelled", "2 ok");
    }

    @Test
    void aShortSearchGetsItsTurnBesideMoreLongOnesThanThereAreThreads() {
        List<Simulation.Client> crowd = Stream.generate(() -> connect().send(HELD.repeat(100)))
                .limit(300)
                .toList();
        time.pass(Duration.ofSeconds(1));

        expect(sent(job("'hold':true,'needs':3")), "1 ok");

        time.puppet.release();
        time.pass(Duration.ofSeconds(1));
        assertThat(crowd)
                .allSatisfy(
                        client -> assertThat(client.replies()).hasSize(100).allMatch(reply -> reply.endsWith(" ok")));
    }

    @Test
    void aLongJobLeavesWorkingMemoryForASmallerOne() {
        sent(HOLDS_THE_WORKING_MEMORY);

        expect(sent(job("'work':400000")), "1 ok");
    }

    @Test
    void clientsShareTheProcessorsEquallyHoweverManyStreamsTheyOpen() {
        String jobs = job("'hold':true,'needs':2").repeat(1000);
        List<Simulation.Client> many = Stream.generate(
                        () -> time.connect("many", Order.INPUT).send(jobs))
                .limit(20)
                .toList();
        Simulation.Client one = time.connect("one", Order.INPUT).send(jobs);

        time.pass(Duration.ofSeconds(10));

        assertThat(one.replies().size()).isBetween(450, 550);
        assertThat(many)
                .allSatisfy(client -> assertThat(client.replies().size()).isBetween(15, 35));
    }

    @Test
    void aTrickleIsCutOffOnlyWhileOthersWait() {
        Simulation.Client trickle = sent(MOST_OF_A_LINE);
        everySecond(200, () -> trickle.send(" "));
        expect(trickle);

        Simulation.Client bystander = connect().send(MOST_OF_A_LINE + "\n");
        everySecond(4, () -> trickle.send(" "));

        expect(trickle, "end idle");
        expect(bystander, "1 ok");
    }

    @Test
    void aClientThatWaitsForRoomIsNotBlamedForIt() {
        sent(HOLDS_THE_WORKING_MEMORY);
        Simulation.Client waiting = sent(job("'work':2000000"));
        assertThat(waiting.waitingFor()).isEqualTo("memory");

        time.pass(IDLE.plusSeconds(5));
        time.puppet.release();

        expect(waiting, "1 ok");
    }

    @Test
    void aClientThatDoesNotReadIsDroppedOnlyWhenOthersWait() {
        Simulation.Client stalled = connect().stall().send(job("'size':20000000"));
        time.pass(STALL.multipliedBy(3));
        assertThat(stalled.dropped).isFalse();

        expect(sent(job("'work':2000000")), "1 ok");
        assertThat(stalled.dropped).isTrue();
    }

    @Test
    void aSlowReaderLastsWhileNobodyWaitsAndASilentOneUntilTheIdleTimeout() {
        Simulation.Client slow = connect().stall().send(job("'size':20000000"));
        everySecond(100, slow::readOnePiece);
        assertThat(slow.dropped).isFalse();

        time.pass(IDLE.plusSeconds(1));

        assertThat(slow.dropped).isTrue();
    }

    @Test
    void aClientThatReadsWhatItsTransportPutAsideIsReading() {
        Simulation.Client client = connect().stall().send(job("'size':20000000"));

        everySecond(100, () -> client.stream.noteRead(1000));

        assertThat(client.dropped).isFalse();
    }

    @Test
    void aQuietStreamIsNotWokenUntilSomethingIsDue() {
        Simulation.Client client = sent(WORD);
        long events = time.loopEvents;

        time.pass(IDLE.minusSeconds(1));
        assertThat(time.loopEvents).isEqualTo(events);

        time.pass(Duration.ofSeconds(1));
        expect(client, "1 ok", "end idle");
    }

    @Test
    void aLongRestIsNoStallOfAClientThatThenReadsLate() {
        Simulation.Client client = connect().stall();
        time.pass(IDLE.minusSeconds(1));

        client.send(job("'size':20000000"));
        time.pass(Duration.ofSeconds(2));

        assertThat(client.dropped).isFalse();
    }

    @Test
    void aClientIsIdleOnlyWithNoJobAndNoSignOfLife() {
        Simulation.Client silent = connect();
        Simulation.Client pinging = connect();
        Simulation.Client owed = connect().send(HELD);

        everySecond(70, pinging.stream::noteActivity);

        expect(silent, "end idle");
        assertThat(List.of(pinging, owed))
                .extracting(client -> client.stream.endReason())
                .containsOnlyNulls();
    }

    @Test
    void aJobThatWaitsTooLongForAThreadIsUnavailableAndOneThatBeganIsNot() {
        time = newSimulation(Duration.ofSeconds(1));
        Simulation.Client client = sent(HELD + HELD);

        time.pass(Duration.ofMillis(1100));
        time.puppet.release();

        expect(client, "1 ok", "2 unavailable");
    }

    @Test
    void aLineThatWaitsTooLongForRoomIsUnavailableAndTheStreamGoesOn() {
        time = newSimulation(Duration.ofSeconds(1));
        Simulation.Client halfRead = sent(MOST_OF_A_LINE);
        Simulation.Client client = sent(MOST_OF_A_LINE + "\n");

        time.pass(Duration.ofMillis(1200));

        expect(client.send(WORD), "1 unavailable", "2 ok");
        expect(halfRead);
    }
}
