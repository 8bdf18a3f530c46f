package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.wire.Labels;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The pipeline's figures for {@code /metrics}, and for the user's registry if there is one. No label holds a user's
 * text.
 */
public final class Metrics implements PipelineObserver, AutoCloseable {
    private static final Duration[] BUCKETS = LongStream.of(100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000)
            .mapToObj(micros -> Duration.ofNanos(micros * 1000))
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final MeterRegistry registry;
    private final Map<Step, Timer> steps = new EnumMap<>(Step.class);
    private final Map<String, Map<String, Counter>> jobs = new ConcurrentHashMap<>();
    private final Map<String, Counter> cutOffs = new ConcurrentHashMap<>();
    private final Map<String, Counter> solvingSeconds = new HashMap<>();
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private final Counter pausedReads;
    private final List<SharedMeters> readers;
    private volatile Runnable beforeScrape = () -> {};

    /** Registers every series now: they read zero from the start, and no event loop takes the registry's lock. */
    public Metrics(Catalog catalog, SolverSettings settings) {
        registry = settings.meterRegistry()
                .<MeterRegistry>map(users -> new CompositeMeterRegistry(Clock.SYSTEM, List.of(prometheus, users)))
                .orElse(prometheus);
        readers = Stream.concat(Stream.of(prometheus), settings.meterRegistry().stream())
                .map(SharedMeters::new)
                .toList();
        pausedReads = Counter.builder("gridflux.paused.reads")
                .description("Times that a stream stopped reading for want of room")
                .register(registry);
        for (Step step : Step.values()) {
            steps.put(
                    step,
                    Timer.builder("gridflux.stage")
                            .description("Time that a batch of jobs spent in a stage, or queued for a thread")
                            .tag("stage", step.name().toLowerCase(Locale.ROOT))
                            .serviceLevelObjectives(BUCKETS)
                            .register(registry));
        }
        Stream.concat(catalog.problems().stream().map(Problem::name), Stream.of(Labels.NO_PROBLEM))
                .forEach(problem -> OUTCOMES.forEach(outcome -> jobs(problem, outcome)));
        for (Problem problem : catalog.problems()) {
            solvingSeconds.put(
                    problem.name(),
                    Counter.builder("gridflux.solving")
                            .description("Time that jobs ran in the stage solve, without their pauses")
                            .baseUnit("seconds")
                            .tag("problem", problem.name())
                            .register(registry));
        }
        CUT_OFF_REASONS.forEach(this::cutOffs);
    }

    /** Adds the figures of the engine and of its process. */
    public void watch(Engine engine) {
        Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), collections)
                .forEach(binder -> binder.bindTo(prometheus));
        gauge("gridflux.memory.budget.bytes", "The budget for jobs, working memory and results", engine::budgetBytes);
        gauge("gridflux.memory.used.bytes", "Bytes in flight, out of that budget", engine::usedBytes);
        gauge("gridflux.kept.fields", "Fields that clients have kept", engine.keptStores::count);
        gauge(
                "gridflux.kept.bytes",
                "What those and their tables take, out of an eighth of the budget",
                engine::keptBytes);
        gauge("gridflux.streams", "Open streams of jobs", engine::openStreams);
        gauge("gridflux.busy.threads", "Threads that are parsing, solving or serializing", engine::busyThreads);
        gauge("gridflux.queued.batches", "Batches of jobs that wait for a thread", engine::queuedTasks);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        readers.forEach(meters -> meters.gauge(name, description, Tags.empty(), value));
    }

    /** A count that is kept elsewhere. {@code tags} are names and values in turn. */
    public void counter(String name, String description, Supplier<Number> value, String... tags) {
        readers.forEach(meters -> meters.counter(name, description, Tags.of(tags), value));
    }

    /** For counts that are otherwise brought up to date only now and then. */
    public void beforeScrape(Runnable update) {
        beforeScrape = update;
    }

    /** Prometheus text. May block. */
    public String scrape() {
        beforeScrape.run();
        return prometheus.scrape();
    }

    /** Removes the meters that read from this server. The other counters go on. */
    @Override
    public void close() {
        readers.forEach(SharedMeters::close);
        collections.close();
    }

    @Override
    public void spent(Step step, long nanos) {
        requireNonNull(steps.get(step)).record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void solved(String problem, long nanos) {
        requireNonNull(solvingSeconds.get(problem)).increment((double) nanos / 1e9);
    }

    @Override
    public void answered(String problem, String outcome, int count) {
        jobs(problem, outcome).increment(count);
    }

    @Override
    public void paused() {
        pausedReads.increment();
    }

    @Override
    public void cutOff(String reason) {
        cutOffs(reason).increment();
    }

    private Counter jobs(String problem, String outcome) {
        Map<String, Counter> byOutcome = jobs.computeIfAbsent(problem, any -> new ConcurrentHashMap<>());
        Counter known = byOutcome.get(outcome);
        return known != null
                ? known
                : byOutcome.computeIfAbsent(
                        outcome,
                        any -> Counter.builder("gridflux.jobs")
                                .description("Jobs answered")
                                .tags("problem", problem, "outcome", outcome)
                                .register(registry));
    }

    private Counter cutOffs(String reason) {
        return cutOffs.computeIfAbsent(
                reason,
                any -> Counter.builder("gridflux.cutoffs")
                        .description("Streams that the server ended itself")
                        .tag("reason", reason)
                        .register(registry));
    }
}
