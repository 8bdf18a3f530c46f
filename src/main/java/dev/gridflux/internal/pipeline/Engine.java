package dev.gridflux.internal.pipeline;

import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.flow.Budget;
import dev.gridflux.internal.flow.FairExecutor;
import dev.gridflux.internal.flow.StreamResources;
import dev.gridflux.internal.problem.Catalog;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.JobReader;
import dev.gridflux.internal.protocol.Order;
import dev.gridflux.internal.protocol.ServerInfo;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The solver behind every transport: one budget, shared by any number of streams. Any thread may call it. */
public final class Engine implements AutoCloseable {
    static final long CHECK_MILLIS = 50;

    /** How long a drain waits, after its deadline, for clients to take their {@code unavailable} results. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** What a user's scheduler is asked to offer. */
    private static final int THREADS_PER_SLOT = 12;

    /** A paused search keeps its thread, which costs little. Half of these are for searches. */
    private static final int OWN_THREADS = 2048;

    private static final int IDLE_THREAD_SECONDS = 60;

    final Budget budget;
    final PipelineObserver observer;
    final ClientLimits clientLimits;
    final Scheduler timer;
    final LongSupplier clock;

    private final Limits limits;
    private final ServerInfo info;
    private final JobReader reader;
    private final Disposable.Composite owned = Disposables.composite();
    private final Set<JobStream> streams = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<@Nullable Void> drained = new CompletableFuture<>();
    private volatile boolean draining;

    /** An engine for streams within the process, which are never cut off. */
    public Engine(Catalog catalog, SolverSettings settings, PipelineObserver observer) {
        this(catalog, settings, observer, ClientLimits.NONE);
    }

    public Engine(Catalog catalog, SolverSettings settings, PipelineObserver observer, ClientLimits clientLimits) {
        this(catalog, settings, observer, clientLimits, Schedulers.newSingle("gridflux-timer", true));
    }

    /** {@code timer} is also the clock, and is disposed with the engine. */
    Engine(
            Catalog catalog,
            SolverSettings settings,
            PipelineObserver observer,
            ClientLimits clientLimits,
            Scheduler timer) {
        this.observer = observer;
        this.clientLimits = clientLimits;
        this.timer = timer;
        clock = () -> timer.now(TimeUnit.NANOSECONDS);
        int maxThreads = Math.max(
                THREADS_PER_SLOT * settings.parallelism(), settings.scheduler().isEmpty() ? OWN_THREADS : 0);
        budget = new Budget(
                settings.memoryBytes().orElseGet(Engine::defaultMemoryBytes),
                settings.parallelism(),
                settings.scheduler().orElseGet(() -> ownThreads(maxThreads)),
                maxThreads,
                clock);
        Limits asked = settings.limits();
        limits = asked.withMaxLineBytes((int) Math.min(asked.maxLineBytes(), budget.maxLineBytes()));
        info = ServerInfo.of(catalog, limits);
        reader = new JobReader(catalog, limits);
        owned.add(timer);
        timer.schedulePeriodically(this::check, CHECK_MILLIS, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** The rest of the heap is for a line's joined copy, for connections, and for the collector to breathe. */
    public static long defaultMemoryBytes() {
        return Math.min(Runtime.getRuntime().maxMemory(), 1L << 40) / 16 * 9;
    }

    public JobStream open(StreamOptions options) {
        return new JobStream(this, options);
    }

    /** The limits in force: a small budget lowers the longest line. */
    public Limits limits() {
        return limits;
    }

    public ServerInfo info() {
        return info;
    }

    public long budgetBytes() {
        return budget.totalBytes();
    }

    public long usedBytes() {
        return budget.usedBytes();
    }

    /** Threads with a task, whether it is running or has given way. */
    public int busyThreads() {
        return budget.executors().mapToInt(FairExecutor::startedTasks).sum();
    }

    /** Batches that wait for a thread. */
    public int queuedTasks() {
        return budget.executors().mapToInt(FairExecutor::queuedTasks).sum();
    }

    public int openStreams() {
        return streams.size();
    }

    public boolean isDraining() {
        return draining;
    }

    /**
     * Ends every stream once its jobs are answered, and blocks until then. A job that is unfinished after
     * {@code timeout} is answered as unavailable.
     */
    public void drain(Duration timeout) {
        draining = true;
        streams.forEach(Engine::shutDown);
        completeIfDrained();
        if (!awaitDrained(timeout)) {
            streams.forEach(JobStream::abandonJobs);
            awaitDrained(GRACE);
        }
    }

    /** Fails the streams that are left, without blocking, and stops the engine's own threads. */
    @Override
    public void close() {
        draining = true;
        streams.forEach(stream -> stream.fail(new CancellationException("the solver was closed")));
        budget.executors().forEach(FairExecutor::close);
        owned.dispose();
    }

    JobPipeline pipeline(StreamResources resources, WorkAdmission admission, Order order, Supplier<String> client) {
        StageTimer stageTimer = new StageTimer(clock, observer);
        return new JobPipeline(
                new ParseStage(reader, budget.maxWorkingBytes(), resources.parsing, stageTimer),
                admission,
                new ValidateStage(limits, stageTimer),
                new SolveStage(limits, order, resources, observer),
                new SerializeStage(resources.writing, stageTimer, client));
    }

    JobStream register(JobStream stream) {
        streams.add(stream);
        if (draining) {
            shutDown(stream);
        }
        return stream;
    }

    void unregister(JobStream stream) {
        streams.remove(stream);
        completeIfDrained();
    }

    private Scheduler ownThreads(int maxThreads) {
        // The executors bound the threads. At its own cap, boundedElastic would queue a task behind a busy thread.
        Scheduler threads = Schedulers.newBoundedElastic(
                2 * maxThreads, Integer.MAX_VALUE, "gridflux-solver", IDLE_THREAD_SECONDS, true);
        owned.add(threads);
        return threads;
    }

    private void check() {
        budget.executors().forEach(FairExecutor::reclaimSlots);
        for (JobStream stream : streams) {
            try {
                stream.check();
            } catch (RuntimeException | Error e) {
                // Or the checks would end for every stream.
                stream.fail(e);
            }
        }
    }

    private static void shutDown(JobStream stream) {
        stream.stop(End.SHUTDOWN, "the solver is shutting down");
    }

    private void completeIfDrained() {
        if (draining && streams.isEmpty()) {
            drained.complete(null);
        }
    }

    private boolean awaitDrained(Duration timeout) {
        try {
            drained.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }
}
