package dev.gridflux.internal.engine;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.KeptStores;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.engine.share.PagePool;
import dev.gridflux.internal.engine.share.Threads;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.wire.ArrayPool;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.JobReader;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.internal.wire.ServerInfo;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * The solver behind every transport: one budget and one pool, shared by any number of streams. Any thread may call it.
 */
public final class Engine implements AutoCloseable {
    static final long TICK_NANOS = 50_000_000;

    /** How long a drain waits, after its deadline, for clients to take their {@code unavailable} results. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** What a user's scheduler is asked to offer. */
    private static final int THREADS_PER_SLOT = 12;

    /** A search that has given way keeps its thread, which costs little. */
    private static final int OWN_THREADS = 2048;

    private static final int IDLE_THREAD_SECONDS = 60;

    /** More than a stream's window holds, or some arrays would be dropped whenever that empties. */
    private static final long KEPT_ARRAY_BYTES_PER_SLOT = 8 << 20;

    private static final long KEPT_PAGE_BYTES_PER_SLOT = 16 << 20;

    /** Work that no job waits for has the share of a client. No token has this name, since it holds a space. */
    private static final String BACKGROUND = "in the background";

    final Budget budget;
    final KeptStores keptStores;
    final FairPool pool;
    final ArrayPool arrays;
    final PagePool pages;
    final JobReader reader;
    final PipelineObserver observer;
    final ClientLimits clientLimits;
    final LongSupplier clock;
    private final FairPool.Share background;
    private final Catalog catalog;
    private final Limits limits;
    private final Machine machine;
    private final Set<JobStream> streams = ConcurrentHashMap.newKeySet();
    private final CountDownLatch drained = new CountDownLatch(1);
    private volatile boolean draining;
    private volatile boolean hasHadJobs;

    /** All that an engine has of time and of threads. */
    record Machine(Loop loop, Threads threads, int maxThreads, LongSupplier clock, Runnable release) {}

    Engine(
            Catalog catalog,
            SolverSettings settings,
            PipelineObserver observer,
            ClientLimits clientLimits,
            Machine machine) {
        this.catalog = catalog;
        this.observer = observer;
        this.clientLimits = clientLimits;
        this.machine = machine;
        clock = machine.clock;
        budget = Budget.of(settings.memoryBytes().orElse(defaultMemoryBytes()));
        keptStores = new KeptStores(budget);
        pool = new FairPool(machine.threads, settings.parallelism(), machine.maxThreads, clock);
        arrays = new ArrayPool(Math.min(budget.totalBytes() / 16, KEPT_ARRAY_BYTES_PER_SLOT * settings.parallelism()));
        pages = new PagePool(pool.slots(), Math.min(budget.totalBytes() / 16, KEPT_PAGE_BYTES_PER_SLOT * pool.slots()));
        background = pool.newShare(
                () -> BACKGROUND,
                failure -> LoggerFactory.getLogger(Engine.class).error("Preparing a kept field failed", failure));
        Limits asked = settings.limits();
        limits = asked.withMaxLineBytes((int) Math.min(asked.maxLineBytes(), budget.maxItemBytes()));
        reader = new JobReader(catalog, limits);
    }

    /** An engine for streams within the process, which are never cut off. */
    public static Engine start(Catalog catalog, SolverSettings settings, PipelineObserver observer) {
        return start(catalog, settings, observer, ClientLimits.NONE);
    }

    public static Engine start(
            Catalog catalog, SolverSettings settings, PipelineObserver observer, ClientLimits clientLimits) {
        Scheduler given = settings.scheduler().orElse(null);
        int maxThreads = Math.max(THREADS_PER_SLOT * settings.parallelism(), given == null ? OWN_THREADS : 0);
        // The pool bounds the threads. At its own cap, boundedElastic would queue a task behind a busy thread.
        Scheduler scheduler = given != null
                ? given
                : Schedulers.newBoundedElastic(
                        2 * maxThreads, Integer.MAX_VALUE, "gridflux-solver", IDLE_THREAD_SECONDS, true);
        EngineLoop loop = new EngineLoop();
        Runnable release = () -> {
            loop.execute(given == null ? scheduler::dispose : () -> {});
            loop.stop();
        };
        Engine engine = new Engine(
                catalog,
                settings,
                observer,
                clientLimits,
                new Machine(loop, scheduler::schedule, maxThreads, System::nanoTime, release));
        loop.start(engine::tick);
        return engine;
    }

    /** The rest of the heap is for lines that grow, for connections, and for the collector to breathe. */
    public static long defaultMemoryBytes() {
        return Math.min(Runtime.getRuntime().maxMemory(), 1L << 40) / 16 * 9;
    }

    /** A stream that belongs to this loop. {@code order} applies unless a {@code hello} asks otherwise. */
    public JobStream open(Loop loop, Peer peer, Framing framing, Order order) {
        return new JobStream(this, loop, peer, framing, order);
    }

    /** A stream within the process, which belongs to the engine's own {@link #loop}. */
    public JobStream open(Order order) {
        return open(loop(), Peer.LOCAL, Framing.LINES, order);
    }

    public Loop loop() {
        return machine.loop;
    }

    /** The limits in force: a small budget lowers the longest line. */
    public Limits limits() {
        return limits;
    }

    public ServerInfo info() {
        return ServerInfo.of(catalog, limits);
    }

    public long budgetBytes() {
        return budget.totalBytes();
    }

    public long usedBytes() {
        return budget.usedBytes();
    }

    /** The part of {@link #usedBytes} that stays when every stream has ended. */
    public long keptBytes() {
        return keptStores.usedBytes();
    }

    /** Threads with a batch, whether it is running or has given way. */
    public int busyThreads() {
        return pool.started();
    }

    /** Batches that wait for a thread. */
    public int queuedTasks() {
        return pool.queued();
    }

    public int openStreams() {
        return streams.size();
    }

    /** Whether it has no stream, and no earlier one had a job. */
    public boolean isUnused() {
        return streams.isEmpty() && !hasHadJobs;
    }

    public boolean isDraining() {
        return draining;
    }

    /**
     * Ends every stream once its jobs are answered, and blocks until then. A job that is unfinished after {@code
     * timeout} is answered as unavailable.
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
        pool.close();
        machine.release.run();
    }

    /** Work that runs out of memory, or meets a drain, is given up. */
    void runLater(Consumer<TaskThread> work) {
        background.submit(FairPool.Queueing.WITH_PERMIT, clock.getAsLong(), turn -> {
            Lane.Account account = budget.work().newAccount(() -> BACKGROUND, () -> {});
            WorkMemory memory = new WorkMemory(budget, account.newReservation(), 0, true, () -> BACKGROUND);
            try {
                work.accept(new JobThread(this, turn, 0, Long.MAX_VALUE, true, () -> draining, memory, 1));
            } catch (JobException | WorkMemory.NoRoomYet givenUp) {
                // It was only for speed.
            } finally {
                account.close();
            }
        });
    }

    void tick() {
        pool.reclaimSlots();
        long now = clock.getAsLong();
        streams.forEach(stream -> stream.tickIfDue(now));
    }

    void register(JobStream stream) {
        streams.add(stream);
        if (draining) {
            shutDown(stream);
        }
    }

    void unregister(JobStream stream, boolean hadJobs) {
        if (hadJobs) {
            hasHadJobs = true;
        }
        streams.remove(stream);
        completeIfDrained();
    }

    private static void shutDown(JobStream stream) {
        stream.stop(End.SHUTDOWN, "the solver is shutting down");
    }

    private void completeIfDrained() {
        if (draining && streams.isEmpty()) {
            drained.countDown();
        }
    }

    private boolean awaitDrained(Duration timeout) {
        try {
            return drained.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
