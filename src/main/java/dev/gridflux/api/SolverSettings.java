package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import dev.gridflux.spi.ProblemPlugin;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;

/** What a solver may use and which problems it adds, whether it runs in process or behind a server. */
public final class SolverSettings {
    private final Limits limits;
    private final @Nullable Long memoryBytes;
    private final int parallelism;
    private final @Nullable Scheduler scheduler;
    private final List<ProblemPlugin<?, ?>> problems;
    private final @Nullable MeterRegistry meterRegistry;
    private final @Nullable ObservationRegistry observationRegistry;

    private SolverSettings(
            Limits limits,
            @Nullable Long memoryBytes,
            int parallelism,
            @Nullable Scheduler scheduler,
            List<ProblemPlugin<?, ?>> problems,
            @Nullable MeterRegistry meterRegistry,
            @Nullable ObservationRegistry observationRegistry) {
        this.limits = limits;
        this.memoryBytes = memoryBytes;
        this.parallelism = parallelism;
        this.scheduler = scheduler;
        this.problems = problems;
        this.meterRegistry = meterRegistry;
        this.observationRegistry = observationRegistry;
    }

    /** The default limits, a budget that follows the JVM's memory, every processor, and threads of its own. */
    public static SolverSettings defaults() {
        return new SolverSettings(
                Limits.defaults(), null, Runtime.getRuntime().availableProcessors(), null, List.of(), null, null);
    }

    public Limits limits() {
        return limits;
    }

    public SolverSettings withLimits(Limits newLimits) {
        return new SolverSettings(
                requireNonNull(newLimits),
                memoryBytes,
                parallelism,
                scheduler,
                problems,
                meterRegistry,
                observationRegistry);
    }

    /** The budget for jobs, working memory and results together, if one was set. */
    public OptionalLong memoryBytes() {
        return memoryBytes == null ? OptionalLong.empty() : OptionalLong.of(memoryBytes);
    }

    /** Sets the budget, at least 1 MiB. The default is a little over half the heap: lower it in a shared JVM. */
    public SolverSettings withMemoryBytes(long bytes) {
        return new SolverSettings(
                limits,
                Checks.range("memoryBytes", bytes, 1 << 20, 1L << 50),
                parallelism,
                scheduler,
                problems,
                meterRegistry,
                observationRegistry);
    }

    /** How many jobs run at once. The streams take turns for these. */
    public int parallelism() {
        return parallelism;
    }

    public SolverSettings withParallelism(int jobs) {
        return new SolverSettings(
                limits,
                memoryBytes,
                Checks.range("parallelism", jobs, 1, 4096),
                scheduler,
                problems,
                meterRegistry,
                observationRegistry);
    }

    /** The scheduler that was given, if any. */
    public Optional<Scheduler> scheduler() {
        return Optional.ofNullable(scheduler);
    }

    /**
     * Solves on this scheduler, which stays yours to dispose. It must allow long tasks, and should offer at least twelve
     * threads per unit of {@link #parallelism}: with fewer, a cheap job can be queued behind a long search.
     */
    public SolverSettings withScheduler(Scheduler given) {
        return new SolverSettings(
                limits, memoryBytes, parallelism, requireNonNull(given), problems, meterRegistry, observationRegistry);
    }

    /** The problems of your own, in the order in which they were added. */
    public List<ProblemPlugin<?, ?>> problems() {
        return problems;
    }

    /** Adds a problem of your own. A solver refuses to start if it is unusable or its name is taken. */
    public SolverSettings withProblem(ProblemPlugin<?, ?> plugin) {
        List<ProblemPlugin<?, ?>> more = new ArrayList<>(problems);
        more.add(requireNonNull(plugin));
        return new SolverSettings(
                limits, memoryBytes, parallelism, scheduler, List.copyOf(more), meterRegistry, observationRegistry);
    }

    /** The registry that was given, if any. */
    public Optional<MeterRegistry> meterRegistry() {
        return Optional.ofNullable(meterRegistry);
    }

    /** Has a local solver or an embedded server report its jobs, errors, latency and bytes in flight to this registry. */
    public SolverSettings withMeterRegistry(MeterRegistry registry) {
        return new SolverSettings(
                limits, memoryBytes, parallelism, scheduler, problems, requireNonNull(registry), observationRegistry);
    }

    /** The registry that was given, if any. */
    public Optional<ObservationRegistry> observationRegistry() {
        return Optional.ofNullable(observationRegistry);
    }

    /** Has a local solver make an observation of each call and stream, under the one in Reactor's {@code Context}. */
    public SolverSettings withObservationRegistry(ObservationRegistry registry) {
        return new SolverSettings(
                limits, memoryBytes, parallelism, scheduler, problems, meterRegistry, requireNonNull(registry));
    }
}
