package dev.gridflux.internal.client.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Dispatcher;
import dev.gridflux.internal.client.PendingJob;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.client.Traffic;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.scheduler.VirtualTimeScheduler;

/** What takes seconds or minutes, in virtual time. */
class FailoverDispatcherTest {
    private static final Traffic STREAM = Traffic.stream(Order.INPUT);

    private final VirtualTimeScheduler clock = VirtualTimeScheduler.create();
    private final ScriptedServer one = new ScriptedServer(clock);
    private final ScriptedServer other = new ScriptedServer(clock);
    private List<Link> listed;
    private Dispatcher dispatcher;

    private static final class Job extends PendingJob {
        final List<String> outcomes = new ArrayList<>();
        Dispatcher.Ticket ticket;
        Cut cut;

        Job(String text) {
            super(Line.of(1, ("{\"job\":\"" + text + "\"}").getBytes(UTF_8)), 100, null);
        }

        @Override
        protected void answered(Reply reply) {
            outcomes.add(reply.outcome());
        }

        @Override
        protected void abandoned(Cut why) {
            cut = why;
            outcomes.add("abandoned");
        }
    }

    private void open(Traffic mode, int retrySeconds, Link... servers) {
        ClientSettings settings = ClientSettings.defaults().withRetryFor(Duration.ofSeconds(retrySeconds));
        listed = List.of(servers);
        Cluster cluster = new Cluster(
                () -> listed, servers.length, settings, new ClientLoop(clock), ClientObserver.NONE, false, () -> {});
        dispatcher = cluster.newDispatcher(mode, new Dispatcher.Owner() {});
    }

    private Job submit(String text) {
        Job job = new Job(text);
        job.ticket = dispatcher.submit(job);
        clock.schedule(dispatcher::dispatch);
        return job;
    }

    private List<Job> submit(int count) {
        return Stream.generate(() -> submit("plain")).limit(count).toList();
    }

    private void pass(int seconds) {
        clock.advanceTimeBy(Duration.ofSeconds(seconds));
    }

    private static void assertAnsweredOnce(List<Job> jobs) {
        assertThat(jobs).map(job -> job.outcomes).containsOnly(List.of("ok"));
    }

    @Test
    void aServerGetsJobsByHowFastItAnswers() {
        other.millisPerJob = 9;
        open(STREAM, 0, one, other);

        List<Job> jobs = submit(5000);
        pass(5);

        assertAnsweredOnce(jobs);
        assertThat(other.answers).isBetween(400, 600);
    }

    @Test
    void aFrozenServersJobsMoveWithinThirtySeconds() {
        open(STREAM, 0, one, other);
        List<Job> jobs = submit(5000);
        pass(1);

        one.frozen = true;
        pass(29);

        assertAnsweredOnce(jobs);
    }

    @Test
    void aServerThatJoinsGetsJobsThoughNoResultComesMeanwhile() {
        one.millisPerJob = 100_000;
        ScriptedServer third = new ScriptedServer(clock);
        third.millisPerJob = 100_000;
        open(STREAM, 0, one, third);
        submit(100);
        pass(1);

        listed = List.of(one, other);
        pass(3);

        assertThat(other.answers).isGreaterThan(50);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerThatIsNoLongerListedServesUntilAListedOneIsUp(boolean single) {
        other.down = true;
        open(single ? Traffic.SMALL_JOBS : STREAM, 0, one);
        submit(10);
        pass(1);

        listed = List.of(other);
        List<Job> meanwhile = submit(10);
        pass(5);
        assertAnsweredOnce(meanwhile);

        other.down = false;
        submit(1);
        pass(5);
        List<Job> later = submit(10);
        pass(1);
        assertAnsweredOnce(later);
        assertThat(other.answers).isGreaterThanOrEqualTo(10);
        assertThat(one.openConnections).isZero();
    }

    @Test
    void aJobOnAServerThatIsLeavingCanStillBeCancelled() {
        open(Traffic.SMALL_JOBS, 0, one);
        Job job = submit("endless");
        submit("endless");
        pass(1);
        listed = List.of(other);
        submit(1);
        pass(1);

        job.ticket.cancel();
        pass(1);

        assertThat(one.received).contains("{\"cancel\":2}").doesNotContain("{\"end\":true}");
    }

    @Test
    void aLongSearchIsNotTakenForAFrozenServer() {
        one.millisPerJob = 200_000;
        open(STREAM, 0, one);

        List<Job> jobs = submit(1);
        pass(201);

        assertAnsweredOnce(jobs);
        assertThat(one.received).filteredOn(line -> line.contains("plain")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itBacksOffAndGivesUpWhenTheRetryTimeIsOver(boolean single) {
        one.down = true;
        open(single ? Traffic.SMALL_JOBS : STREAM, 60, one);

        Job job = submit("plain");
        pass(59);
        assertThat(job.outcomes).isEmpty();
        pass(2);

        assertThat(job.outcomes).containsExactly("abandoned");
        assertThat(one.connections).isBetween(20, 50);
    }

    @Test
    void unavailableIsResentWhileTimeIsLeftAndIsFinalAfterwards() {
        one.unavailable = true;
        open(Traffic.SMALL_JOBS, 10, one);

        Job early = submit("plain");
        pass(8);
        Job late = submit("plain");
        pass(4);
        one.unavailable = false;
        pass(1);

        assertThat(early.outcomes).containsExactly("unavailable");
        assertThat(late.outcomes).containsExactly("ok");
    }

    @Test
    void aJobThatKeepsTakingItsServerDownFailsAlone() {
        open(STREAM, 60, one);

        List<Job> before = submit(300);
        Job fatal = submit("fatal");
        List<Job> after = submit(300);
        pass(60);

        assertThat(fatal.outcomes).containsExactly("internal");
        assertAnsweredOnce(before);
        assertAnsweredOnce(after);
    }

    @Test
    void anOlderServerIsRefusedByNameAndNotRetried() {
        one.old = true;
        open(STREAM, 60, one);

        Job job = submit("plain");
        pass(1);

        assertThat(job.cut.detail()).contains(one + " is older than this client");
        assertThat(one.connections).isOne();
    }

    @Test
    void aCancelledJobIsNamedToItsServer() {
        open(Traffic.SMALL_JOBS, 0, one);
        Job job = submit("endless");
        pass(1);

        job.ticket.cancel();
        clock.advanceTime();

        assertThat(one.received).endsWith("{\"cancel\":2}");
    }

    @Test
    void aServerThatMissesACancelLearnsOfItByAResetThatHarmsNoOtherJob() {
        one.millisPerJob = 10_000;
        open(Traffic.SMALL_JOBS, 0, one);
        Job cancelled = submit("endless");
        List<Job> kept = submit(1);
        pass(1);

        cancelled.ticket.cancel();
        pass(12);

        assertAnsweredOnce(kept);
        assertThat(cancelled.outcomes).isEmpty();

        assertThat(one.openConnections).isZero();
    }
}
