package dev.gridflux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.Board;
import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import dev.gridflux.api.Result;
import dev.gridflux.api.Route;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.api.StreamCutException;
import dev.gridflux.api.Word;
import dev.gridflux.api.WordJob;
import dev.gridflux.spi.Deadline;
import dev.gridflux.spi.ProblemPlugin;
import dev.gridflux.testing.Hygiene;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.RawClient;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.SignalType;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;
import reactor.util.context.Context;

/** One contract for the local solver and the remote ones. */
@ExtendWith(Hygiene.class)
class GridfluxTest {
    private static final QueensJob ENDLESS = QueensJob.of(60, 20).withTimeout(Duration.ofMinutes(5));
    private static final WordJob CAT = WordJob.of(List.of("CAT", "OWL"), 0, 1, 2, 1);
    private static final Plugin<Square> SQUARE = new Plugin<>("square", Square.class, n -> new Square(n * n));
    private static final Plugin<Whole> NEGATION = new Plugin<>("negation", Whole.class, n -> new Whole(-n));
    private static final SolverSettings SMALL = SolverSettings.defaults()
            .withMemoryBytes(32 << 20)
            .withProblem(SQUARE)
            .withProblem(NEGATION);

    public record Whole(int value) {}

    public record Square(int area) {}

    private record Plugin<A>(String name, Class<A> answerType, IntFunction<A> function)
            implements ProblemPlugin<Whole, A> {
        @Override
        public Class<Whole> questionType() {
            return Whole.class;
        }

        @Override
        public A solve(Whole question, Deadline deadline) {
            return function.apply(question.value());
        }
    }

    enum Way {
        LOCAL,
        TCP,
        WEB_SOCKET
    }

    private JobServer server;
    private JobSolver solver;

    private void open(Way way) {
        if (way == Way.LOCAL) {
            solver = Gridflux.local(SMALL);
        } else {
            server = Gridflux.serve(ServerSettings.defaults()
                    .withTcpPort(0)
                    .withHttpPort(0)
                    .withSolver(SMALL)
                    .withDrainTimeout(Duration.ofMillis(500)));
            solver = Gridflux.connect(way == Way.TCP ? server.tcpUri() : server.webSocketUri());
        }
    }

    @AfterEach
    void closingStopsEveryThread() {
        Stream.of(solver).filter(Objects::nonNull).forEach(JobSolver::close);
        Stream.of(server).filter(Objects::nonNull).forEach(JobServer::close);
        await().pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .map(Thread::getName)
                        .noneMatch(name -> name.startsWith("gridflux")));
    }

    private static List<String> searchingThreads() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> Arrays.stream(thread.getValue())
                        .anyMatch(frame -> frame.getClassName().startsWith("dev.gridflux.internal.problems.queens")))
                .map(thread -> thread.getKey().getName())
                .toList();
    }

    private static boolean isSearching() {
        return !searchingThreads().isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void oneJobIsTypedAndItsFailureIsAnError(Way way) {
        open(way);

        assertThat(solver.solve(EscapeJob.of("OXO", "XXX", "OOO").withMoves("2S 1V"))
                        .block()
                        .length())
                .isEqualTo(2);
        assertThat(solver.solve(QueensJob.of(9, 8).count()).block().solutions()).isEqualTo(128);
        assertThat(solver.solve(CAT.check("CAT")).block().isAccepted()).isTrue();
        StepVerifier.create(solver.solve(QueensJob.of(9, 99)))
                .verifyErrorSatisfies(
                        error -> assertThat(((JobException) error).field()).hasValue("size"));
    }

    @ParameterizedTest
    @EnumSource
    void inAStreamAFailedJobIsAnElementWithItsLabels(Way way) {
        open(way);
        Flux<QueensJob> jobs = Flux.just(
                QueensJob.of(9, 8).withId("a"), QueensJob.of(9, 99).withId(2).withMeta("{\"k\":\n1.0}"));

        Flux<Result<Board>> boards = jobs.transform(solver::solve);

        for (int subscription = 0; subscription < 2; subscription++) {
            StepVerifier.create(boards.map(result -> List.of(
                            result.line(),
                            result.id().orElseThrow(),
                            result.meta().orElse(""),
                            result.isOk())))
                    .expectNext(List.of(1L, "a", "", true), List.of(2L, "2", "{\"k\":1.0}", false))
                    .verifyComplete();
        }
    }

    @ParameterizedTest
    @EnumSource
    void oneStreamFeedsAnother(Way way) {
        open(way);

        Flux<Boolean> verdicts = Flux.range(4, 6)
                .repeat(200)
                .map(size -> QueensJob.ofText(size + " " + size).withId(size))
                .transform(solver::solve)
                .map(result -> QueensJob.ofText((result.id().orElseThrow() + " ").repeat(2))
                        .check(result.answer().output().orElseThrow()))
                .transform(solver::solve)
                .map(result -> result.answer().isAccepted());

        assertThat(verdicts.collectList().block()).hasSize(1206).containsOnly(true);
    }

    @ParameterizedTest
    @EnumSource
    void demandReachesTheSourceAndASlowSubscriberLosesNothing(Way way) {
        open(way);
        WordJob large = WordJob.of(List.of("A".repeat(200_000)), 0, 0, 199_999, 0);
        AtomicInteger taken = new AtomicInteger();

        StepVerifier.create(
                        solver.solve(Flux.range(0, 400).map(i -> large).doOnNext(job -> taken.incrementAndGet())), 1)
                .expectNextCount(1)
                .expectNoEvent(Duration.ofMillis(700))
                .then(() -> assertThat(taken.get()).isLessThan(300))
                .thenRequest(396)
                .expectNextCount(396)
                .expectNoEvent(Duration.ofMillis(300))
                .thenRequest(4)
                .expectNextCount(3)
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void cancellingStopsTheSearch(Way way) {
        open(way);

        StepVerifier.create(solver.<Object>solveInCompletionOrder(Flux.just(ENDLESS, CAT))
                        .map(Result::line))
                .expectNext(2L)
                .then(() -> await().until(GridfluxTest::isSearching))
                .thenCancel()
                .verify();

        await().during(Duration.ofMillis(200)).until(() -> !isSearching());
    }

    @ParameterizedTest
    @EnumSource
    void aFailingSourceGetsItsResultsFirst(Way way) {
        open(way);

        StepVerifier.create(solver.solve(
                        Flux.just(CAT).repeat(99).concatWith(Mono.error(new IllegalStateException("mine")))))
                .expectNextCount(100)
                .verifyErrorMessage("mine");
    }

    @ParameterizedTest
    @EnumSource
    void aStreamThatIsEndedEarlySaysHowFarItGot(Way way) {
        open(way);

        StepVerifier.create(solver.solve(Flux.just(CAT, CAT).concatWith(Flux.never())))
                .expectNextCount(2)
                .then(server == null ? solver::close : server::close)
                .verifyErrorSatisfies(error -> assertThat((StreamCutException) error)
                        .extracting(StreamCutException::answered, StreamCutException::resumeLine)
                        .containsExactly(2L, 3L));
    }

    @ParameterizedTest
    @EnumSource
    void closingTheSolverFailsOpenAndLaterStreams(Way way) {
        open(way);

        StepVerifier.create(solver.<Object>solve(Flux.just(CAT, ENDLESS)))
                .expectNextCount(1)
                .then(solver::close)
                .verifyError(StreamCutException.class);
        StepVerifier.create(solver.solve(CAT)).verifyError(StreamCutException.class);
    }

    @ParameterizedTest
    @EnumSource
    void closingTheSolverTellsEverySubscriber(Way way) {
        open(way);
        Flux<Object> endings = Flux.range(0, 120)
                .flatMap(n -> Flux.<Object>from(n % 6 == 0 ? solver.solve(Flux.just(ENDLESS)) : solver.solve(ENDLESS))
                        .onErrorReturn(StreamCutException.class, "cut"));

        StepVerifier.create(endings.filter("cut"::equals))
                .then(() -> await().until(GridfluxTest::isSearching))
                .then(solver::close)
                .expectNextCount(120)
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void aSharedSourceLosesNoJob(Way way) {
        open(way);

        Flux<Boolean> paired = Flux.range(0, 1000)
                .publish(numbers -> Flux.zip(
                        numbers,
                        numbers.map(CAT::withId).transform(solver::solve),
                        (number, result) -> result.id().orElseThrow().equals(number.toString())));

        assertThat(paired.collectList().block()).hasSize(1000).containsOnly(true);
    }

    @ParameterizedTest
    @EnumSource
    void aHotSourceIsHeardFromTheMomentOfSubscribing(Way way) {
        open(way);
        Sinks.Many<WordJob> source = Sinks.many().multicast().directBestEffort();

        StepVerifier.create(solver.solve(source.asFlux().onBackpressureBuffer()))
                .then(() -> Flux.range(0, 500).map(CAT::withId).subscribe(source::tryEmitNext))
                .then(source::tryEmitComplete)
                .expectNextCount(500)
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void anUnbufferedHotSourceLosesNothingWhoeverSubscribes(Way way) {
        open(way);
        Mono<Result<Word>> emitAtOnce = Mono.create(answer -> {
            Sinks.Many<WordJob> source = Sinks.many().multicast().directBestEffort();
            solver.solve(source.asFlux()).subscribe(answer::success, answer::error, answer::success);
            source.tryEmitNext(CAT);
            source.tryEmitComplete();
        });

        StepVerifier.create(emitAtOnce.subscribeOn(Schedulers.parallel()).repeat(49))
                .expectNextCount(50)
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void aSlowSubscriberGetsEveryResultThoughItsShareGrowsMeanwhile(Way way) {
        open(way);
        Disposable neighbour = solver.solve(Flux.<WordJob>never()).subscribe();
        // Each is 0.6 MB, and so a few of them fill the stream's share with results.
        String corridor = ("O".repeat(300) + " " + "X".repeat(299) + "O " + "O".repeat(300) + " O" + "X".repeat(299)
                        + " ")
                .repeat(75);

        StepVerifier.create(
                        solver.solve(Flux.just(EscapeJob.ofText("300 300 " + corridor))
                                .repeat(39)),
                        1)
                .expectNextCount(1)
                .then(() -> await().until(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("gridflux-solver")
                                && thread.getState() == Thread.State.RUNNABLE)))
                .then(neighbour::dispose)
                .thenRequest(40)
                .expectNextCount(39)
                .verifyComplete();
    }

    @Test
    void aKnownErrorCodeIsOneInstance() {
        assertThat(JobException.of(ErrorCode.of("timeout"), "late").code()).isSameAs(ErrorCode.TIMEOUT);
    }

    @ParameterizedTest
    @EnumSource
    void sourcesThatBlockHoldUpNobody(Way way) {
        open(way);
        CountDownLatch blocked = new CountDownLatch(120);
        CountDownLatch release = new CountDownLatch(1);
        Mono<WordJob> blocking = Mono.fromCallable(() -> {
            blocked.countDown();
            release.await();
            return CAT;
        });

        StepVerifier.create(Flux.range(0, 120).flatMap(n -> solver.solve(blocking)))
                .then(() -> await().until(() -> blocked.getCount() == 0))
                .then(() -> assertThat(solver.solve(CAT).block().text()).isEqualTo("CAT"))
                .then(release::countDown)
                .expectNextCount(120)
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void aSlowSingleJobDelaysNoOtherAndStopsWhenCancelled(Way way) {
        open(way);
        Disposable slow = solver.solve(ENDLESS).subscribe();
        await().until(GridfluxTest::isSearching);

        assertThat(solver.solve(CAT).block().text()).isEqualTo("CAT");
        slow.dispose();

        await().during(Duration.ofMillis(200)).until(() -> !isSearching());
    }

    @ParameterizedTest
    @EnumSource
    void anItemMeetsItsResultAndTheContextReachesTheSource(Way way) {
        open(way);
        Flux<String> words = Flux.deferContextual(context -> Flux.just("ONE", context.get("word")));

        Flux<String> pairs = solver.solveEach(
                words,
                word -> WordJob.of(List.of(word), 2, 0, 0, 0),
                (word, result) -> word + " " + result.answer().text());

        StepVerifier.create(pairs.contextWrite(Context.of("word", "TWO")))
                .expectNext("ONE ENO", "TWO OWT")
                .verifyComplete();
    }

    @ParameterizedTest
    @EnumSource
    void eachJobOfAStreamReadsItsOwnResult(Way way) {
        open(way);
        EscapeJob field = EscapeJob.of("OXO", "XXX", "XOX");
        Flux<Job<?>> jobs = Flux.just(
                SQUARE.job(new Whole(3)),
                NEGATION.job(new Whole(3)),
                field.withMoves("2S 1V"),
                field.withMoves("2S 1E"));

        List<Object> answers =
                solver.<Object>solve(jobs).map(Result::answer).collectList().block();

        assertThat(answers).startsWith(new Square(9), new Whole(-3));
        assertThat(answers.subList(2, 4))
                .map(route -> ((Route) route).path().get(0).column())
                .containsExactly(3, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'status':'end','end':{'reason':'done','jobs':2,'errors':0,'line':4}}\n",
                "{'line':3,'sta",
                "nonsense\n"
            })
    void aServerThatDropsAResultIsNeverAQuietCompletion(String ending) throws Exception {
        try (ServerSocket faulty = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            solver = Gridflux.connect(URI.create("tcp://127.0.0.1:" + faulty.getLocalPort()));
            StepVerifier results = StepVerifier.create(solver.solve(Flux.just(CAT, CAT)))
                    .expectNextCount(1)
                    .expectErrorSatisfies(
                            error -> assertThat(error).hasMessageEndingWith("after 1 result; resume from line 2"))
                    .verifyLater();
            try (RawClient client = new RawClient(faulty.accept())) {
                client.send(Lines.json(
                        "{'status':'hello','hello':{'features':['heartbeat','cancel','bits','steps','carry']}}\n"));
                // Reads the hello and both jobs, so that closing is no reset.
                assertThat(List.of(client.read(), client.read(), client.read()))
                        .last()
                        .matches(job -> job.has("grid"));
                client.send(Lines.json("{'line':2,'status':'ok','result':{'word':'CAT'}}\n" + ending));
            }
            results.verify();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSourceThatCompletesIsNotCancelled(Way way) {
        open(way);
        List<SignalType> endings = new CopyOnWriteArrayList<>();

        solver.solve(Flux.just(CAT, CAT).doOnCancel(() -> endings.add(SignalType.CANCEL)))
                .doFinally(endings::add)
                .blockLast();

        await().untilAsserted(() -> assertThat(endings).containsExactly(SignalType.ON_COMPLETE));
    }

    @ParameterizedTest
    @EnumSource
    void aGeneratorIsNotCleanedUpWhileItRuns(Way way) {
        open(way);
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> cancelled = new CompletableFuture<>();
        CompletableFuture<Integer> cleanedUp = new CompletableFuture<>();
        Flux<WordJob> jobs = Flux.generate(
                () -> 0,
                (count, sink) -> {
                    if (count == 1) {
                        entered.complete(null);
                        cancelled.join();
                    }
                    sink.next(CAT);
                    return count + 1;
                },
                cleanedUp::complete);

        Disposable stream = solver.solve(jobs).subscribe();
        entered.join();
        stream.dispose();
        boolean wasEarly = cleanedUp.isDone();
        cancelled.complete(null);

        assertThat(wasEarly).isFalse();
        assertThat(cleanedUp.join()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aSkippedItemTakesNoNeighboursResult(Way way) {
        open(way);
        List<String> discarded = new CopyOnWriteArrayList<>();

        Flux<String> pairs = solver.solveEach(
                Flux.just("1", "source", "2", "text", "3", "0", "4", "5", "6")
                        .map(item -> item.equals("source") ? item.substring(9) : item),
                item -> Integer.parseInt(item) == 0 ? null : CAT.withId(item),
                (item, result) -> item.equals("5")
                        ? item.substring(9)
                        : item + result.id().orElseThrow());

        StepVerifier.create(pairs.onErrorContinue((error, item) -> {}).doOnDiscard(String.class, discarded::add))
                .expectNext("11", "22", "33", "44", "66")
                .verifyComplete();
        assertThat(discarded).containsExactly("text", "0");
    }

    @ParameterizedTest
    @EnumSource
    void eachItemThatWasTakenIsCombinedOrDiscardedOnce(Way way) {
        open(way);
        for (int wanted = 1; wanted < 500; wanted += 37) {
            List<Integer> taken = new CopyOnWriteArrayList<>();
            List<Integer> ended = new CopyOnWriteArrayList<>();

            solver.solveEach(Flux.range(0, 500).doOnNext(taken::add), CAT::withId, (item, result) -> ended.add(item))
                    .take(wanted, false)
                    .doOnDiscard(Integer.class, ended::add)
                    .blockLast();

            await().pollDelay(Duration.ZERO)
                    .untilAsserted(() -> assertThat(ended).containsExactlyInAnyOrderElementsOf(taken));
        }
    }

    @Test
    void aJobIsNotKeptOnceItsResultIsDelivered() {
        open(Way.LOCAL);
        List<WeakReference<Object>> sent = new CopyOnWriteArrayList<>();
        Flux<WordJob> jobs = Flux.range(0, 100).map(CAT::withId).doOnNext(job -> sent.add(new WeakReference<>(job)));

        StepVerifier.create(solver.solve(jobs.concatWith(Flux.never())))
                .expectNextCount(100)
                .then(() -> await().until(() -> {
                    System.gc();
                    return sent.stream().filter(job -> job.get() == null).count() > 90;
                }))
                .thenCancel()
                .verify();
    }

    @Test
    void anErrorCodeOfALaterReleaseKeepsItsAdvice() {
        byte[] line = Lines.json(
                        "{'status':'error','new':1,'error':{'code':'busy','message':'later','retryable':true}}")
                .getBytes(UTF_8);

        assertThat(CAT.withTimeout(ChronoUnit.FOREVER.getDuration())
                        .readResult(line)
                        .error()
                        .orElseThrow())
                .extracting(JobException::code, JobException::isRetryable)
                .containsExactly(ErrorCode.of("busy"), true);
    }

    @Test
    void aGivenSchedulerDoesTheWorkAndIsLeftRunning() {
        Scheduler mine = Schedulers.newBoundedElastic(64, 1000, "mine");
        solver = Gridflux.local(SolverSettings.defaults().withScheduler(mine));

        solver.solve(ENDLESS).onErrorComplete().subscribe();
        await().untilAsserted(
                        () -> assertThat(searchingThreads()).isNotEmpty().allMatch(name -> name.startsWith("mine")));
        solver.close();

        assertThat(mine.isDisposed()).isFalse();
        mine.dispose();
    }
}
