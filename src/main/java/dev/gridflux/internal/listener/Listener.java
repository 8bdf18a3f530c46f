package dev.gridflux.internal.listener;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.engine.LogLine;
import dev.gridflux.internal.engine.Metrics;
import dev.gridflux.internal.formats.Errors;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpServer;
import reactor.netty.transport.ServerTransport;

/** A process's ports, and the threads, certificate and tokens that they share. */
public final class Listener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final Duration RELOAD_PERIOD = Duration.ofSeconds(2);

    private final ServerSettings settings;
    private final InetAddress address;
    private final @Nullable SslContext tls;
    private final Tokens tokens;
    private final HttpRouter router;
    private final LoopResources loops;
    private final Scheduler housekeeping;
    private final List<DisposableServer> ports = new CopyOnWriteArrayList<>();

    /**
     * Opens no port yet.
     *
     * @throws IllegalArgumentException if the host, the TLS files or the token file are unusable, or a token is lacking
     */
    public Listener(ServerSettings settings, int eventLoops, Metrics metrics, BooleanSupplier ready) {
        this.settings = settings;
        address = resolve(settings.host());
        if (!address.isLoopbackAddress()
                && settings.token().isEmpty()
                && settings.tokenFile().isEmpty()
                && !settings.allowAnonymous()) {
            throw new IllegalArgumentException(
                    "anyone who can reach " + settings.host() + " could use the server: give it a token"
                            + " (--token, --token-file), or allow that with --allow-anonymous (allowAnonymous)");
        }
        housekeeping = Schedulers.newBoundedElastic(4, 1000, "gridflux-housekeeping", 60, true);
        loops = LoopResources.create("gridflux", eventLoops, true);
        try {
            RenewableSslContext renewable = settings.tlsCertFile()
                    .map(cert ->
                            new RenewableSslContext(cert, settings.tlsKeyFile().orElseThrow()))
                    .orElse(null);
            if (renewable != null) {
                every(RELOAD_PERIOD, renewable::reload);
            }
            tls = renewable;
            tokens = new Tokens(
                    settings.token().orElse(null), settings.tokenFile().orElse(null));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        every(RELOAD_PERIOD, tokens::reload);
        router = new HttpRouter(tokens, new Origins(settings.allowedOrigins(), address.isLoopbackAddress()));
        every(RateLimitedLog.FLUSH_PERIOD, tokens::flushLog);
        new Probes(metrics, ready, housekeeping).addTo(router);
    }

    public InetAddress address() {
        return address;
    }

    public Tokens tokens() {
        return tokens;
    }

    /** It has the probes and {@code /metrics}. Add other routes before {@link #bindHttp}. */
    public HttpRouter router() {
        return router;
    }

    /** For short work that may block. */
    public Scheduler housekeeping() {
        return housekeeping;
    }

    /** Runs a task, which may block, until the listener is closed. */
    public void every(Duration period, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException bug) {
                // Thrown on, it would cancel every later run.
                LOG.error("A periodic task met a bug", bug);
            }
        };
        housekeeping.schedulePeriodically(guarded, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Opens the HTTP port, or throws an {@link UncheckedIOException}. */
    @SuppressWarnings("deprecation") // Without maxChunkSize, a body comes in pieces of 8 KiB however much was read.
    public DisposableServer bindHttp(Consumer<Channel> onConnect) {
        HttpServer server = HttpServer.create()
                .idleTimeout(settings.idleTimeout())
                .httpRequestDecoder(spec -> spec.maxChunkSize(Integer.MAX_VALUE))
                .doOnChannelInit((observer, channel, remote) -> GracefulCloseHandler.addTo(channel))
                .handle(router::handle);
        SslContext context = tls;
        HttpServer secured = context == null ? server : server.secure(spec -> spec.sslContext(context));
        return bind(secured, "httpPort", settings.httpPort(), onConnect);
    }

    /** Opens the HTTP port of a process that has no other use for it, and logs where it is. */
    public void serveProbes() {
        int port = bindHttp(channel -> {}).port();
        LogLine.of(
                        "Health and metrics are at {scheme}://{host}:{port}",
                        tls == null ? "http" : "https",
                        settings.host(),
                        port)
                .writeTo(LOG.atInfo());
    }

    /** Opens the TCP port, or throws an {@link UncheckedIOException}. */
    public DisposableServer bindTcp(TcpServer server, Consumer<Channel> onConnect) {
        SslContext context = tls;
        TcpServer secured = context == null ? server : server.secure(spec -> spec.sslContext(context));
        return bind(secured, "tcpPort", settings.tcpPort(), onConnect);
    }

    /** Accepts no more connections. Those that are open stay so. */
    public void unbind() {
        ports.forEach(DisposableServer::dispose);
    }

    /** Waits for the event loops to end, even on an interrupted thread. */
    @Override
    public void close() {
        unbind();
        loops.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).toFuture().join();
        housekeeping.dispose();
    }

    private <T extends ServerTransport<T, ?>> DisposableServer bind(
            T server, String setting, int port, Consumer<Channel> onConnect) {
        try {
            DisposableServer bound = server.bindAddress(() -> new InetSocketAddress(address, port))
                    // NIO, since the native transports can report a half-close before the data that precedes it.
                    .runOn(loops, false)
                    .childOption(ChannelOption.SO_KEEPALIVE, true)
                    .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                    .doOnChannelInit((observer, channel, remote) -> {
                        if (tls != null) {
                            channel.pipeline().addFirst(new HalfClose());
                        }
                        onConnect.accept(channel);
                    })
                    .bindNow();
            ports.add(bound);
            return bound;
        } catch (ChannelBindException e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw new UncheckedIOException(
                    "cannot listen on " + settings.host() + ":" + port + " (" + setting + ")" + cause,
                    new IOException(e));
        }
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("host " + Errors.quote(host) + " is not a known name or address", e);
        }
    }
}
