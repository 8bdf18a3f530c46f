package dev.gridflux.internal.engine;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Puppet.job;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

class JobStreamTest {
    private static final String HELD = job("'hold':true,'timeoutMs':300000");

    private final Puppet puppet = new Puppet();

    private final AtomicBoolean paused = new AtomicBoolean();

    @AutoClose
    private final Engine engine = Engine.start(
            puppet.catalog(),
            SolverSettings.defaults().withParallelism(2).withMemoryBytes(16 << 20),
            new PipelineObserver() {
                @Override
                public void paused() {
                    paused.set(true);
                }
            });

    private Flux<String> run(Order order, Flux<ByteBuffer> input) {
        return Lines.replies(engine.open(order).run(input).map(Piece::take)).map(Lines::outline);
    }

    private Flux<String> run(Order order, String input) {
        return run(order, Lines.chunks(input, 60_000));
    }

    @AfterEach
    void leavesNothingBehind() {
        await().pollDelay(Duration.ZERO)
                .until(() -> engine.usedBytes() == 0 && engine.busyThreads() == 0 && engine.openStreams() == 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 20_000, 1_000_000})
    void withoutDemandItStopsReadingWhateverTheJobsSize(int bytes) {
        byte[] line = Puppet.padded(bytes, "'size':" + bytes).getBytes(UTF_8);
        AtomicLong read = new AtomicLong();
        Flux<ByteBuffer> endless = Flux.<ByteBuffer>generate(sink -> sink.next(ByteBuffer.wrap(line)))
                .doOnNext(chunk -> read.addAndGet(chunk.remaining()));

        StepVerifier.create(run(Order.INPUT, endless.subscribeOn(Schedulers.boundedElastic())), 1)
                .expectNext("1 ok")
                .then(() -> await().until(() -> paused.get() && engine.busyThreads() == 0))
                .then(() -> assertThat(read.get()).isLessThan(20 << 20))
                .thenRequest(50)
                .expectNextCount(49)
                .expectNext("51 ok")
                .thenCancel()
                .verify();
    }

    @Test
    void anOperatorThatPrefetchesGetsOnePieceUntilThatIsConfirmed() {
        Queue<Piece> pieces = new ConcurrentLinkedQueue<>();
        Flux<ByteBuffer> endless = Flux.<ByteBuffer>generate(sink -> sink.next(UTF_8.encode(job("'size':100000"))));
        Disposable reader = engine.open(Order.INPUT)
                .run(endless.subscribeOn(Schedulers.boundedElastic()))
                .publishOn(Schedulers.parallel(), 1024)
                .subscribe(pieces::add);

        await().until(() -> paused.get() && engine.busyThreads() == 0 && !pieces.isEmpty());
        assertThat(pieces).hasSize(1);
        assertThat(engine.usedBytes()).isPositive();

        pieces.element().confirm();
        pieces.element().confirm();
        await().until(() -> engine.busyThreads() == 0 && pieces.size() > 1);
        assertThat(pieces).hasSize(2);
        reader.dispose();
    }

    @Test
    void aSecondSubscriberIsRefusedAndTheFirstGoesOn() {
        Flux<Piece> output = engine.open(Order.INPUT).run(Lines.chunks(HELD, 1000));

        StepVerifier.create(Lines.replies(output.map(Piece::take)).map(Lines::outline))
                .then(() -> StepVerifier.create(output).verifyError(IllegalStateException.class))
                .then(puppet::release)
                .expectNext("1 ok")
                .verifyComplete();
    }

    @Test
    void inInputOrderLaterResultsWaitForTheHead() {
        StepVerifier.create(run(Order.INPUT, WORD + HELD + job("")))
                .expectNext("1 ok")
                .then(() -> await().until(() -> puppet.started() == 2 && puppet.running() == 1))
                .then(puppet::release)
                .expectNext("2 ok", "3 ok")
                .verifyComplete();
    }

    @Test
    void inCompletionOrderCheapJobsPassAnyNumberOfSearches() {
        StepVerifier.create(run(Order.COMPLETION, HELD.repeat(20) + Lines.json("{'problem':'queens','input':'9 8'}\n")))
                .expectNext("21 ok")
                .then(puppet::release)
                .expectNextCount(20)
                .verifyComplete();
    }

    @Test
    void cancellingStopsTheSolver() {
        StepVerifier.create(run(Order.INPUT, HELD.repeat(5)))
                .then(() -> await().until(() -> puppet.running() > 0))
                .thenCancel()
                .verify();

        await().until(() -> puppet.running() == 0 && engine.busyThreads() == 0);
    }

    @Test
    void oneStreamDoesNotTakeAllTheSolvers() {
        Disposable hog = run(
                        Order.INPUT,
                        job("'hold':true,'search':false,'timeoutMs':300000,'work':300000")
                                .repeat(10))
                .subscribe();
        await().until(() -> puppet.running() == 2);

        StepVerifier.create(run(Order.INPUT, job("'work':300000")))
                .expectNext("1 ok")
                .verifyComplete();
        hog.dispose();
    }

    @Test
    void aShortSearchFinishesBesideMoreLongOnesThanThereAreSlots() {
        Disposable hogs = Flux.range(0, 4)
                .flatMap(hog -> run(Order.INPUT, HELD.repeat(2)))
                .subscribe();
        await().until(() -> puppet.running() == 8);

        StepVerifier.create(run(Order.INPUT, job("'hold':true,'needs':150")))
                .expectNext("1 ok")
                .verifyComplete();
        hogs.dispose();
    }

    @Test
    void inCompletionOrderAShortSearchPassesItsOwnStreamsLongOnes() {
        Sinks.One<ByteBuffer> later = Sinks.one();

        StepVerifier.create(
                        run(Order.COMPLETION, Lines.chunks(HELD.repeat(2), 1000).concatWith(later.asMono())))
                .then(() -> await().until(() -> puppet.running() == 2))
                .then(() -> later.tryEmitValue(UTF_8.encode(job("'hold':true,'needs':150"))))
                .expectNext("3 ok")
                .thenCancel()
                .verify();
    }

    @Test
    void aCrowdWithQueuedSearchesLeavesRoomForACheapJob() {
        String searches = job("'hold':true,'timeoutMs':300000,'meta':'" + "m".repeat(3000) + "'")
                .repeat(15);
        Disposable crowd =
                Flux.range(0, 40).flatMap(client -> run(Order.INPUT, searches)).subscribe();
        await().until(() -> puppet.running() >= 40);

        StepVerifier.create(run(Order.INPUT, WORD)).expectNext("1 ok").verifyComplete();
        crowd.dispose();
    }

    @Test
    void theHeadFinishesThoughLaterAnswersWouldFillTheWorkingMemory() {
        String greedy = job("'work':4000000,'size':25000000");

        StepVerifier.create(run(Order.INPUT, Puppet.padded(3_000_000, "'work':4000000") + greedy + greedy))
                .expectNext("1 ok", "2 ok", "3 ok")
                .verifyComplete();
    }

    @Test
    void whatCouldNeverFitIsTooLarge() {
        StepVerifier.create(run(Order.INPUT, job("'work':6000000") + Puppet.padded(5_000_000, "") + WORD))
                .expectNext("1 too_large", "2 too_large", "3 ok")
                .verifyComplete();
    }

    @Test
    void longBlankAndSkippedLinesKeepNoMemory() {
        Flux<ByteBuffer> open = Lines.chunks(" ".repeat(100_000) + "\n" + Puppet.padded(5_000_000, "") + WORD, 60_000)
                .concatWith(Flux.never());

        StepVerifier.create(run(Order.INPUT, open))
                .expectNext("2 too_large", "3 ok")
                .then(() -> await().until(() -> engine.usedBytes() == 0))
                .thenCancel()
                .verify();
    }

    @Test
    void recordsAreJobsWhateverTheyHold() {
        List<Line> records = new ArrayList<>();
        for (String text : List.of("", WORD.replace(",", ",\n"), Lines.END)) {
            records.add(Line.of(records.size() + 1, text.getBytes(UTF_8)));
        }

        StepVerifier.create(Lines.replies(engine.open(Order.INPUT)
                                .runLines(Flux.just(records), false)
                                .map(Piece::take))
                        .map(Lines::outline))
                .expectNext("null malformed_json", "null ok", "null invalid_job")
                .verifyComplete();
    }
}
