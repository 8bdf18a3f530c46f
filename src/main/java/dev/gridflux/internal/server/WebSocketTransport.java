package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.listener.Credential;
import dev.gridflux.internal.listener.Exchange;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Order;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.FutureMono;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.WebsocketServerSpec;
import reactor.netty.http.websocket.WebsocketInbound;

/** The stream on a WebSocket: messages of any size in, one text message per line out. */
record WebSocketTransport(ServedStreams streams, Duration pingInterval) {
    private static final WebsocketServerSpec SPEC =
            WebsocketServerSpec.builder().handlePing(true).build();

    /** 7 and 8 are drafts with the same frames. */
    private static final Set<String> VERSIONS = Set.of("13", "8", "7");

    /** Sixteen bytes in Base64. */
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

    /** Checks the handshake (RFC 6455, section 4.2.1), since Reactor Netty takes a bad one for its own failure. */
    Mono<Void> upgrade(Exchange exchange, Order order) {
        HttpServerRequest request = exchange.request();
        HttpHeaders headers = request.requestHeaders();
        if (!exchange.asksForWebSocket()
                || !VERSIONS.contains(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION, ""))) {
            exchange.response()
                    .header(HttpHeaderNames.UPGRADE, "websocket")
                    .header(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13");
            return exchange.refuse(HttpResponseStatus.UPGRADE_REQUIRED, "this path is a WebSocket, of version 13");
        }
        if (!request.method().equals(HttpMethod.GET)
                || !headers.containsValue(HttpHeaderNames.CONNECTION, "upgrade", true)
                || !KEY.matcher(headers.get(HttpHeaderNames.SEC_WEBSOCKET_KEY, ""))
                        .matches()) {
            return exchange.refuse(
                    HttpResponseStatus.BAD_REQUEST,
                    "a WebSocket handshake is a GET with Connection: Upgrade and a Sec-WebSocket-Key of 16 bytes");
        }
        return exchange.response()
                .sendWebsocket((inbound, outbound) -> serve(inbound, order, exchange.credential()), SPEC);
    }

    private Mono<Void> serve(WebsocketInbound inbound, Order order, @Nullable Credential credential) {
        Channel channel = Sockets.channel(inbound);
        ClientConnection connection = ClientConnection.of(channel);
        String decoder = channel.pipeline().context(WebSocketFrameDecoder.class).name();
        channel.pipeline().addBefore(decoder, null, new WebSocketDecoder());
        channel.pipeline().addBefore(NettyPipeline.ReactiveBridge, null, new SingleCloseHandler());
        Future<?> pings = channel.eventLoop()
                .scheduleAtFixedRate(
                        () -> sendIfWritable(channel, new PingWebSocketFrame()),
                        pingInterval.toNanos(),
                        pingInterval.toNanos(),
                        TimeUnit.NANOSECONDS);
        ServedStream stream = streams.open("websocket", channel, Framing.LINES, order, credential);
        Flux<ByteBuffer> input = inbound.receiveFrames()
                .doOnNext(frame -> answerPing(channel, stream, frame))
                .ofType(BinaryWebSocketFrame.class)
                .map(frame -> frame.content().nioBuffer())
                // After a client's Close frame nothing can be sent, so the work stops.
                .concatWith(Mono.error(() -> new CancellationException("the client closed the WebSocket")));
        WebSocketEncoder frames = new WebSocketEncoder(channel.alloc());
        // Reactor Netty tells a WebSocket's handler of a close only through its input, behind the frames not yet read.
        Sinks.Empty<Void> closed = Sinks.empty();
        channel.closeFuture().addListener(done -> closed.tryEmitEmpty());
        Flux<Piece> output = connection.run(stream, input).takeUntilOther(closed.asMono());
        return Sockets.writeOneByOne(channel, output, frames::encode)
                .doFinally(signal -> pings.cancel(false))
                .then(Mono.fromSupplier(() -> new CloseWebSocketFrame(closeStatus(stream.jobs.endReason()))))
                .onErrorResume(WebSocketDecoder.BadFrameException.class, bad -> {
                    // The rest is dropped, and must be read for the client's own close to be seen.
                    channel.config().setAutoRead(true);
                    return Mono.just(new CloseWebSocketFrame(WebSocketCloseStatus.PROTOCOL_ERROR, bad.getMessage()));
                })
                .flatMap(close -> FutureMono.from(channel.writeAndFlush(close)))
                .doOnSuccess(done -> connection.shutDownOutput())
                .then(Mono.<Void>never())
                .onErrorResume(failure -> Sockets.closeAfter(channel, failure));
    }

    /** A ping is how a client keeps its stream. A pong is no such wish: a browser sends it for a forgotten page. */
    private static void answerPing(Channel channel, ServedStream stream, WebSocketFrame frame) {
        if (frame instanceof PingWebSocketFrame) {
            stream.jobs.noteActivity();
            sendIfWritable(channel, new PongWebSocketFrame(Unpooled.copiedBuffer(frame.content())));
        }
    }

    /** Control frames for a client that does not read would pile up without bound. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void sendIfWritable(Channel channel, WebSocketFrame frame) {
        var unsent = channel.unsafe().outboundBuffer();
        if (unsent != null && unsent.size() < 64) {
            channel.writeAndFlush(frame);
        } else {
            frame.release();
        }
    }

    private static WebSocketCloseStatus closeStatus(@Nullable String reason) {
        return switch (requireNonNullElse(reason, End.DONE)) {
            case End.DONE -> WebSocketCloseStatus.NORMAL_CLOSURE;
            case End.UNAUTHORIZED, End.INVALID_HELLO -> WebSocketCloseStatus.POLICY_VIOLATION;
            default -> WebSocketCloseStatus.ENDPOINT_UNAVAILABLE;
        };
    }
}
