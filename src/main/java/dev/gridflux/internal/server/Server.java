package dev.gridflux.internal.server;

import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.engine.ClientLimits;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.Metrics;
import dev.gridflux.internal.listener.Listener;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.server.body.Gunzip;
import dev.gridflux.internal.server.body.SpillSpace;
import io.netty.util.internal.PlatformDependent;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;

/** Both ports, in front of one pipeline. */
public final class Server implements JobServer {

    private static final Duration CHECK_PERIOD = Duration.ofMillis(100);
    private static final Duration SLOW_CHECK_PERIOD = Duration.ofSeconds(1);

    /** How long closing waits, once every stream has ended, for clients to read the rest and hang up. */
    private static final Duration MIN_LINGER = Duration.ofSeconds(1);

    private final ServerSettings settings;
    private final Metrics metrics;
    private final Engine engine;
    private final SpillSpace spillSpace;
    private final Gunzip gunzip;
    private final Listener listener;
    private final ServedStreams streams;
    private final ClientConnections connections;
    private final DisposableServer http;
    private final DisposableServer tcp;
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();

    /**
     * Starts listening.
     *
     * @throws IllegalArgumentException if the host, the TLS files or the token file are unusable
     * @throws java.io.UncheckedIOException if a port cannot be bound
     */
    public Server(Catalog catalog, ServerSettings settings) {
        this.settings = settings;
        metrics = new Metrics(catalog, settings.solver());
        int eventLoops = Math.max(2, settings.solver().parallelism() / 2);
        listener = new Listener(settings, eventLoops, metrics, () -> !closing.get());
        ClientLimits clientLimits = new ClientLimits(
                settings.stallTimeout(),
                settings.idleTimeout(),
                settings.maxWait().orElse(null));
        engine = Engine.start(catalog, withDefaultBudget(settings.solver()), metrics, clientLimits);
        spillSpace = new SpillSpace(Path.of(System.getProperty("java.io.tmpdir")), settings.maxSpillBytes());
        gunzip = new Gunzip(eventLoops);
        streams = new ServedStreams(engine, listener.tokens(), new ClientCounters(metrics));
        connections = new ClientConnections(settings, engine.budgetBytes(), streams);
        metrics.watch(engine);
        metrics.gauge("gridflux.connections", "Open connections on both ports", connections::count);
        metrics.gauge("gridflux.unanswered.jobs", "Jobs that were read and have no result yet", streams::unanswered);
        metrics.beforeScrape(streams::publishCounts);
        metrics.gauge("gridflux.spill.used.bytes", "HTTP bodies and results on disk", spillSpace::usedBytes);
        metrics.gauge("gridflux.spill.limit.bytes", "The limit on those", settings::maxSpillBytes);
        try {
            new Routes(
                            new HttpTransport(streams, clientLimits, engine.limits(), spillSpace, gunzip),
                            new WebSocketTransport(streams, settings.pingInterval()),
                            streams,
                            engine.info())
                    .addTo(listener);
            http = listener.bindHttp(connections::add);
            tcp = listener.bindTcp(
                    new TcpTransport(streams, listener.tokens().anonymous(), http.port()).server(), connections::add);
        } catch (RuntimeException e) {
            abort();
            throw e;
        }
        listener.every(CHECK_PERIOD, () -> {
            connections.check(engine.isDraining());
            streams.flushLog();
        });
        listener.every(SLOW_CHECK_PERIOD, () -> {
            connections.closeReset();
            streams.check();
        });
    }

    @Override
    public URI tcpUri() {
        return uri("tcp", "tls", tcp.port(), "");
    }

    @Override
    public URI webSocketUri() {
        return uri("ws", "wss", http.port(), "/v1/ws");
    }

    @Override
    public URI httpUri() {
        return uri("http", "https", http.port(), "/");
    }

    /** The work is done on a thread of its own, since the caller's may be interrupted or forbidden to block. */
    @Override
    public void close() {
        if (!closing.getAndSet(true)) {
            new Thread(this::drainAndStop, "gridflux-shutdown").start();
        }
        if (!Schedulers.isInNonBlockingThread()) {
            closed.join();
        }
    }

    /** Whether no client is there, and none has sent a job yet. */
    public boolean isUnused() {
        return engine.isUnused() && !closing.get();
    }

    Engine engine() {
        return engine;
    }

    /** Stops at once, with no drain. */
    void abort() {
        // An event loop that shuts down while it runs tasks may leave its channels open.
        listener.unbind();
        connections.closeAll();
        engine.close();
        listener.close();
        streams.publishCounts();
        streams.flushLog();
        metrics.close();
        spillSpace.close();
        gunzip.close();
    }

    /** The HTTP port stays open to the last, so that the readiness probe can say why. */
    private void drainAndStop() {
        try {
            long deadline = System.nanoTime() + settings.drainTimeout().toNanos();
            tcp.dispose();
            engine.drain(settings.drainTimeout());
            Duration linger = Duration.ofNanos(Math.max(MIN_LINGER.toNanos(), deadline - System.nanoTime()));
            Flux.interval(Duration.ZERO, Duration.ofMillis(10), listener.housekeeping())
                    .takeWhile(tick -> connections.count() > 0)
                    .take(linger, listener.housekeeping())
                    .blockLast();
        } finally {
            try {
                abort();
            } finally {
                closed.complete(null);
            }
        }
    }

    private URI uri(String plain, String secure, int port, String path) {
        String host = listener.address().isAnyLocalAddress() ? "127.0.0.1" : settings.host();
        String authority = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return URI.create(
                (settings.tlsCertFile().isPresent() ? secure : plain) + "://" + authority + ":" + port + path);
    }

    /** Results wait in direct buffers while sockets are full, so direct memory bounds the budget too. */
    private static SolverSettings withDefaultBudget(SolverSettings solver) {
        long bytes = Math.min(Engine.defaultMemoryBytes(), Math.min(PlatformDependent.maxDirectMemory(), 1L << 40) * 2);
        return solver.memoryBytes().isPresent() ? solver : solver.withMemoryBytes(bytes);
    }
}
