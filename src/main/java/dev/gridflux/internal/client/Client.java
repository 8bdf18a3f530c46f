package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.MonoSink;

/**
 * Carries job lines to a {@link Backend}, and gives one result for each.
 *
 * <p>The backend's loop owns every stream. Users' code may block, so sources, readers of results and subscribers run on
 * an {@link ElasticExecutor}, and meet the loop only through queues.
 */
public final class Client implements AutoCloseable {
    public static final long MAX_BUDGET_BYTES_PER_SERVER = 32 << 20;

    /** A longer single job goes another way than the short ones, which would have to wait behind it. */
    private static final int SMALL_JOB_BYTES = 8 * 1024;

    private static final long MIN_STREAM_BUDGET_BYTES = 256 * 1024;

    final Backend backend;
    final ElasticExecutor executor;
    final @Nullable ClientMetrics metrics;
    private final long budgetBytes;
    private final SingleJobs smallJobs;
    private final SingleJobs largeJobs;
    private final Set<ClientStream<?, ?>> streams = ConcurrentHashMap.newKeySet();
    private volatile long streamBudgetBytes;
    private final AtomicBoolean closed = new AtomicBoolean();

    public Client(Backend backend, ElasticExecutor executor, @Nullable ClientMetrics metrics) {
        this.backend = backend;
        this.executor = executor;
        this.metrics = metrics;
        budgetBytes = Math.min(backend.budgetBytes(), Runtime.getRuntime().maxMemory() / 16);
        smallJobs = new SingleJobs(this, Traffic.SMALL_JOBS);
        largeJobs = new SingleJobs(this, Traffic.LARGE_JOBS);
    }

    /**
     * One result for each item. If the items fail, those before are answered first. If no server can be reached, the
     * error is what the codec makes of that.
     */
    public <T, R> Flux<R> stream(Publisher<? extends T> items, Order order, JobCodec<T, R> codec) {
        return Flux.create(
                subscriber -> {
                    ClientStream<T, R> stream = new ClientStream<>(this, order, codec, subscriber);
                    shareBudget(() -> streams.add(stream));
                    subscriber.onDispose(() -> {
                        shareBudget(() -> streams.remove(stream));
                        stream.dispose();
                    });
                    if (closed.get()) {
                        stream.refuse();
                    } else {
                        stream.start(items);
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
                smallJobs.stop();
                largeJobs.stop();
                backend.close();
                executor.close();
            });
            if (metrics != null) {
                metrics.close();
            }
        }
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
