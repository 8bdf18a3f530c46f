package dev.gridflux.internal.client.remote;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.resolver.NoopAddressResolverGroup;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.netty.Connection;
import reactor.netty.FutureMono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.WebsocketClientSpec;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpClient;
import reactor.netty.transport.ClientTransport;

/**
 * A server, reached by TCP or WebSocket, with a connection for each stream.
 *
 * @param chosen one of the name's addresses, or null for any. It remembers the name, which TLS checks.
 */
record RemoteLink(
        ServerAddress server,
        @Nullable InetAddress chosen,
        @Nullable SslContext tls,
        LoopResources loops,
        Scheduler lookups,
        Duration connectTimeout)
        implements Link {
    private static final int MAX_FRAME_BYTES = 1 << 20;

    @Override
    public Flux<byte[]> exchange(Flux<byte[]> chunks) {
        return (chosen == null ? lookUp() : Mono.just(List.of(chosen)))
                .flatMap(this::connectToAny)
                .flatMapMany(connection ->
                        server.isWebSocket() ? overWebSocket(connection, chunks) : overTcp(connection, chunks));
    }

    @Override
    public String toString() {
        return chosen == null ? server.toString() : server + " at " + chosen.getHostAddress();
    }

    /** A link to each address that the name has now. */
    Mono<List<Link>> toEachAddress() {
        return lookUp().flatMapIterable(addresses -> addresses)
                .distinct()
                .<Link>map(address -> new RemoteLink(server, address, tls, loops, lookups, connectTimeout))
                .collectList();
    }

    private Mono<List<InetAddress>> lookUp() {
        return Mono.fromCallable(() -> List.of(InetAddress.getAllByName(server.host())))
                .subscribeOn(lookups);
    }

    /** Tries a name's addresses in turn, each for its part of the time. */
    private Mono<Connection> connectToAny(List<InetAddress> addresses) {
        int millisEach = (int) Math.min(Integer.MAX_VALUE, connectTimeout.toMillis() / addresses.size() + 1);
        Mono<Connection> attempts = connect(addresses.get(0), millisEach);
        for (InetAddress next : addresses.subList(1, addresses.size())) {
            attempts = attempts.onErrorResume(SocketException.class, unreachable -> connect(next, millisEach));
        }
        return attempts;
    }

    private Mono<Connection> connect(InetAddress address, int timeoutMillis) {
        SslContext context = tls;
        if (!server.isWebSocket()) {
            TcpClient client = configure(TcpClient.newConnection(), address, timeoutMillis);
            return (context == null ? client : client.secure(spec -> spec.sslContext(context)))
                    .connect()
                    .cast(Connection.class);
        }
        // Reactor Netty makes a URI of the address, and that takes no name with an underscore. Only TLS needs the name.
        InetAddress named =
                context == null ? NetUtil.createInetAddressFromIpAddressString(address.getHostAddress()) : address;
        HttpClient client = configure(HttpClient.newConnection(), requireNonNullElse(named, address), timeoutMillis)
                .disableRetry(true)
                .doOnChannelInit(
                        (observer, channel, remote) -> channel.pipeline().addLast(new HandshakeHeaders()));
        return (context == null ? client : client.secure(spec -> spec.sslContext(context)))
                .websocket(WebsocketClientSpec.builder()
                        .maxFramePayloadLength(MAX_FRAME_BYTES)
                        .build())
                .uri(server.path())
                .connect()
                .cast(Connection.class);
    }

    private static Flux<byte[]> overTcp(Connection connection, Flux<byte[]> chunks) {
        return converse(
                connection,
                chunks.map(Unpooled::wrappedBuffer),
                connection.inbound().receive().asByteArray());
    }

    private static Flux<byte[]> overWebSocket(Connection connection, Flux<byte[]> chunks) {
        return converse(
                connection,
                chunks.map(chunk -> new BinaryWebSocketFrame(Unpooled.wrappedBuffer(chunk))),
                connection
                        .inbound()
                        .receiveObject()
                        .filter(frame ->
                                frame instanceof TextWebSocketFrame || frame instanceof ContinuationWebSocketFrame)
                        .map(frame -> asChunk((WebSocketFrame) frame)));
    }

    /** The end of a message ends a line. */
    private static byte[] asChunk(WebSocketFrame frame) {
        int size = frame.content().readableBytes();
        byte[] chunk = new byte[frame.isFinalFragment() ? size + 1 : size];
        frame.content().readBytes(chunk, 0, size);
        if (frame.isFinalFragment()) {
            chunk[size] = '\n';
        }
        return chunk;
    }

    /** Writes while it reads. A failed write is left for the reading side to explain: the server may have said why. */
    private static Flux<byte[]> converse(Connection connection, Flux<?> messages, Flux<byte[]> received) {
        Channel channel = connection.channel();
        channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
        Flux<Void> writing = messages.concatMap(
                message -> {
                    ChannelFuture written = channel.writeAndFlush(message);
                    return channel.isWritable() ? Mono.empty() : FutureMono.from(written);
                },
                0);
        return Flux.create(out -> {
            Disposable writer = writing.onErrorComplete().subscribe();
            received.subscribe(new Reader(out, () -> {
                writer.dispose();
                var unused = channel.close();
            }));
        });
    }

    private <T extends ClientTransport<T, ?>> T configure(T client, InetAddress address, int timeoutMillis) {
        return client.runOn(loops, false)
                .resolver(NoopAddressResolverGroup.INSTANCE)
                .remoteAddress(() -> new InetSocketAddress(address, server.port()))
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
                // Every close is a reset, also that of a killed process. A plain close would look like a half-close,
                // and the server would go on solving.
                .option(ChannelOption.SO_LINGER, 0)
                .option(ChannelOption.SO_KEEPALIVE, true)
                .option(ChannelOption.AUTO_CLOSE, false);
    }

    /** Reactor Netty throws if a WebSocket that has closed is cancelled, so this reads what is left and drops it. */
    private static final class Reader extends BaseSubscriber<byte[]> {
        private final FluxSink<byte[]> out;
        private final Runnable close;

        Reader(FluxSink<byte[]> out, Runnable close) {
            this.out = out;
            this.close = close;
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            out.onRequest(this::request).onDispose(() -> {
                close.run();
                requestUnbounded();
            });
        }

        @Override
        protected void hookOnNext(byte[] chunk) {
            if (!out.isCancelled()) {
                out.next(chunk);
            }
        }

        @Override
        protected void hookOnError(Throwable failure) {
            if (!out.isCancelled()) {
                out.error(failure);
            }
        }

        @Override
        protected void hookOnComplete() {
            out.complete();
        }
    }

    /** Netty makes up an Origin, for which a server would take this client for a web page. */
    private final class HandshakeHeaders extends ChannelOutboundHandlerAdapter {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The promise carries the outcome.
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            if (message instanceof HttpRequest request) {
                request.headers().remove(HttpHeaderNames.ORIGIN).set(HttpHeaderNames.HOST, server.hostHeader());
            }
            context.write(message, promise);
        }
    }
}
