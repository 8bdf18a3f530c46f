package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Carries job lines to a {@link Backend}, and gives one result for each.
 *
 * <p>The backend's loop owns every stream. Users' code may block, so sources, readers of results and subscribers run on
 * the {@link #scheduler}, and meet the loop only through queues.
 */
public final class Client implements AutoCloseable {
    public static final long MAX_BUDGET_BYTES_PER_SERVER = 32 << 20;

    /** A longer single job goes another way than the short ones, which would have to wait behind it. */
    private static final int SMALL_JOB_BYTES = 8 * 1024;

    private static final long MIN_STREAM_BUDGET_BYTES = 256 * 1024;

    final Backend backend;
    final @Nullable ClientMetrics metrics;

    /** Unlike boundedElastic, it ties no worker to a thread, so a task never waits behind one that blocks. */
    final Scheduler scheduler;

    private final ThreadPoolExecutor threads;
    private final long budgetBytes;
    private final MonoDelivery smallJobs;
    private final MonoDelivery largeJobs;
    private final Set<ClientStream> streams = ConcurrentHashMap.newKeySet();
    private volatile long streamBudgetBytes;
    private final AtomicBoolean closed = new AtomicBoolean();

    public Client(Backend backend, @Nullable ClientMetrics metrics) {
        this.backend = backend;
        this.metrics = metrics;
        ThreadFactory daemons = work -> {
            Thread thread = new Thread(work, "gridflux-client");
            thread.setDaemon(true);
            return thread;
        };
        threads = new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), daemons);
        scheduler = Schedulers.fromExecutor(threads, true);
        budgetBytes = withinHeap(backend.budgetBytes());
        smallJobs = new MonoDelivery(this, Traffic.SMALL_JOBS);
        largeJobs = new MonoDelivery(this, Traffic.LARGE_JOBS);
    }

    /** Of the bytes that a solver would take, those that this process may hold for jobs without a result. */
    public static long withinHeap(long bytes) {
        return Math.min(bytes, Runtime.getRuntime().maxMemory() / 16);
    }

    /**
     * One result for each item. If the items fail, those before are answered first. If no server can be reached, the
     * error is what the codec makes of that.
     */
    public <T, R> Flux<R> stream(Publisher<? extends T> items, Order order, JobCodec<T, R> codec) {
        return Flux.create(
                subscriber -> {
                    FluxDelivery<T, R> delivery = new FluxDelivery<>(this, order, codec, subscriber);
                    shareBudget(() -> streams.add(delivery.stream));
                    subscriber.onDispose(() -> {
                        shareBudget(() -> streams.remove(delivery.stream));
                        delivery.dispose();
                    });
                    if (closed.get()) {
                        delivery.ended(Cut.CLOSED, 1);
                    } else {
                        delivery.start(items);
                    }
                },
                FluxSink.OverflowStrategy.ERROR);
    }

    /** Solves one item beside others that have nothing to do with it. */
    <T, R> void single(T item, JobCodec<T, R> codec, MonoSink<R> subscriber) {
        Line line = codec.write(item, 1);
        (line.size() <= SMALL_JOB_BYTES ? smallJobs : largeJobs).submit(item, line, codec, subscriber);
    }

    /** Fails whatever is open and stops the threads, without blocking. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            backend.loop().execute(() -> {
                streams.forEach(ClientStream::abort);
                smallJobs.stream.abort();
                largeJobs.stream.abort();
                backend.close();
                // Not shut down, since no subscriber may miss its last signal.
                threads.setKeepAliveTime(1, TimeUnit.MILLISECONDS);
            });
            if (metrics != null) {
                metrics.close();
            }
        }
    }

    /** Runs the task on the scheduler, never twice at a time. */
    Signal signalFor(Runnable task) {
        return new Signal(scheduler.createWorker()::schedule, task);
    }

    boolean isClosed() {
        return closed.get();
    }

    /** What one stream may hold in jobs, and again in results. */
    long streamBudgetBytes() {
        return streamBudgetBytes;
    }

    /** The open streams share the budget evenly. */
    private void shareBudget(Runnable change) {
        change.run();
        streamBudgetBytes = Math.max(MIN_STREAM_BUDGET_BYTES, budgetBytes / Math.max(1, streams.size()));
    }
}
