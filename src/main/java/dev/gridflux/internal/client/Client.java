package dev.gridflux.internal.client;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.internal.client.dispatch.ClientObserver;
import dev.gridflux.internal.client.dispatch.Cluster;
import dev.gridflux.internal.client.dispatch.Cut;
import dev.gridflux.internal.client.dispatch.Dispatcher;
import dev.gridflux.internal.client.dispatch.EventLoop;
import dev.gridflux.internal.client.dispatch.Multiplexing;
import dev.gridflux.internal.client.dispatch.PendingJob;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.client.link.LocalLink;
import dev.gridflux.internal.client.link.Network;
import dev.gridflux.internal.pipeline.Engine;
import dev.gridflux.internal.protocol.Order;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Carries job lines to an engine or to a list of servers, and gives one result for each. In process they take the
 * same way as over a socket, so the two cannot differ.
 *
 * <p>One event loop moves the bytes. Sources, readers of results and subscribers run on an {@link ElasticExecutor}.
 */
public final class Client implements AutoCloseable {
    /** A longer single job goes by other connections than the short ones, which it would fill at once. */
    private static final int SMALL_JOB_BYTES = 8 * 1024;

    private static final long MIN_STREAM_BUDGET_BYTES = 256 * 1024;
    private static final long MAX_BUDGET_BYTES_PER_SERVER = 32 << 20;

    final Cluster cluster;
    final ElasticExecutor executor;
    private final Runnable release;
    private final long budgetBytes;
    private final Dispatcher smallJobs;
    private final Dispatcher largeJobs;
    private final Set<ClientStream<?>> streams = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();

    Client(Cluster cluster, ElasticExecutor executor, long memoryBytes, Runnable release) {
        this.cluster = cluster;
        this.executor = executor;
        this.release = release;
        budgetBytes = Math.min(memoryBytes, Runtime.getRuntime().maxMemory() / 16);
        smallJobs = new Dispatcher(cluster, Multiplexing.SMALL_JOBS, Dispatcher.Owner.NONE);
        largeJobs = new Dispatcher(cluster, Multiplexing.LARGE_JOBS, Dispatcher.Owner.NONE);
    }

    /** A client that owns this engine. */
    public static Client local(Engine engine, @Nullable MeterRegistry registry, ClientObserver otherwise) {
        ClientObserver observer = registry == null ? otherwise : new ClientMetrics(registry, "local");
        Scheduler thread = Schedulers.newSingle("gridflux-client-loop", true);
        Cluster cluster =
                new Cluster(List.of(new LocalLink(engine)), ClientSettings.defaults(), new EventLoop(thread), observer);
        return new Client(cluster, new ElasticExecutor(), engine.budgetBytes() / 8, () -> {
            engine.close();
            thread.dispose();
        });
    }

    /**
     * A client of these servers. It tells the registry in the settings what it does, or else the observer.
     *
     * @throws IllegalArgumentException if an address or the CA file is unusable
     */
    public static Client remote(List<URI> servers, ClientSettings settings, ClientObserver observer) {
        ElasticExecutor executor = new ElasticExecutor();
        Network network = new Network(servers, settings, executor);
        ClientObserver told = settings.meterRegistry()
                .<ClientObserver>map(registry -> new ClientMetrics(registry, network.toString()))
                .orElse(observer);
        Cluster cluster = new Cluster(network.links(), settings, new EventLoop(network.eventLoop()), told);
        return new Client(cluster, executor, MAX_BUDGET_BYTES_PER_SERVER * cluster.size(), network::close);
    }

    /**
     * One result for each request, whose lines must have rising numbers. If the requests fail, those before are
     * answered first. If no server can be reached, the error is a {@link dev.gridflux.api.StreamCutException}.
     */
    public <R> Flux<R> stream(Publisher<Request<R>> requests, Order order, StreamListener listener) {
        return Flux.create(
                subscriber -> {
                    ClientStream<R> stream = new ClientStream<>(this, order, listener, subscriber);
                    streams.add(stream);
                    subscriber.onDispose(() -> {
                        streams.remove(stream);
                        stream.dispose();
                    });
                    if (closed.get()) {
                        stream.abort();
                    } else {
                        stream.start(requests);
                    }
                },
                FluxSink.OverflowStrategy.ERROR);
    }

    /** Sends one job by a lasting connection that it shares with others. */
    public <R> void single(Request<R> request, MonoSink<R> subscriber) {
        Dispatcher dispatcher = request.line().bytes().length <= SMALL_JOB_BYTES ? smallJobs : largeJobs;
        PendingJob job = new SingleJob<>(request, subscriber);
        dispatcher.submit(job);
        subscriber.onCancel(() -> dispatcher.cancel(job));
    }

    /** Fails whatever is open and stops the threads, without blocking. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            streams.forEach(ClientStream::abort);
            smallJobs.stop(Cut.CLOSED);
            largeJobs.stop(Cut.CLOSED);
            // After the dispatchers' last tasks.
            cluster.observer.closed();
            cluster.loop.execute(() -> {
                executor.execute(release);
                executor.close();
            });
        }
    }

    /** What one stream may hold in jobs, and again in results. The open streams share the budget evenly. */
    long streamBudgetBytes() {
        return Math.max(MIN_STREAM_BUDGET_BYTES, budgetBytes / Math.max(1, streams.size()));
    }

    private final class SingleJob<R> extends PendingJob {
        private final Function<Reply, R> reader;
        private final MonoSink<R> subscriber;

        SingleJob(Request<R> request, MonoSink<R> subscriber) {
            super(request.line());
            reader = request.reader();
            this.subscriber = subscriber;
        }

        @Override
        protected void answered(Reply reply) {
            executor.execute(() -> {
                try {
                    subscriber.success(reader.apply(reply));
                } catch (RuntimeException | Error e) {
                    subscriber.error(e);
                }
            });
        }

        @Override
        protected void abandoned(Cut cut) {
            executor.execute(() -> subscriber.error(cut.toException(0, number())));
        }
    }
}
