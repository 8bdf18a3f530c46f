package dev.gridflux.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gridflux.internal.listener.Credential;
import dev.gridflux.internal.listener.HalfClose;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Order;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.NettyInbound;
import reactor.netty.NettyPipeline;
import reactor.netty.tcp.TcpServer;

/**
 * The stream on a raw socket.
 *
 * @param anonymous who every client is; null if each must give a token
 */
record TcpTransport(ServedStreams streams, @Nullable Credential anonymous, int httpPort) {
    private static final Object END_OF_INPUT = new Object();
    private static final Pattern HTTP_REQUEST = Pattern.compile("(GET|HEAD|POST|PUT|OPTIONS|DELETE|PATCH|PRI) [/*]");

    /** Turns a half-close into a message, so that it waits behind the data while reading is paused. */
    private static final class HalfCloseHandler extends ChannelInboundHandlerAdapter {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (HalfClose.isSignalledBy(event)) {
                context.fireChannelRead(END_OF_INPUT);
            } else {
                context.fireUserEventTriggered(event);
            }
        }
    }

    TcpServer server() {
        return TcpServer.create()
                .doOnChannelInit((observer, channel, remote) ->
                        channel.pipeline().addBefore(NettyPipeline.ReactiveBridge, null, new HalfCloseHandler()))
                .handle((inbound, outbound) -> serve(inbound));
    }

    private Mono<Void> serve(NettyInbound inbound) {
        Channel channel = Sockets.channel(inbound);
        ClientConnection connection = ClientConnection.of(channel);
        Sinks.Empty<Void> inputEnded = Sinks.empty();
        AtomicBoolean speaksHttp = new AtomicBoolean();
        ServedStream stream = streams.open("tcp", channel, Framing.LINES, Order.INPUT, anonymous);
        Flux<ByteBuffer> input = inbound.receiveObject()
                .takeWhile(message -> message != END_OF_INPUT)
                .map(message -> ((ByteBuf) message).nioBuffer())
                .index((index, chunk) -> {
                    // A web page can make a browser post jobs to any port, so nothing of such a request is solved.
                    if (index == 0 && isHttpRequest(chunk)) {
                        speaksHttp.set(true);
                        stream.jobs.stop(End.INVALID_HELLO, "this port does not speak HTTP");
                    }
                    return chunk;
                })
                .doFinally(signal -> inputEnded.tryEmitEmpty());
        return Sockets.writeOneByOne(
                        channel,
                        connection.run(stream, input),
                        bytes -> Unpooled.wrappedBuffer(speaksHttp.get() ? wrongPort() : bytes))
                .doOnSuccess(done -> connection.shutDownOutput())
                .then(inputEnded.asMono())
                .onErrorResume(failure -> Sockets.closeAfter(channel, failure));
    }

    private static boolean isHttpRequest(ByteBuffer chunk) {
        return HTTP_REQUEST
                .matcher(ISO_8859_1.decode(chunk.slice(chunk.position(), Math.min(chunk.remaining(), 16))))
                .lookingAt();
    }

    private byte[] wrongPort() {
        String body = "This port speaks raw NDJSON. HTTP and WebSocket are on port " + httpPort + ".\n";
        return ("HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\nContent-Length: "
                        + body.length() + "\r\n\r\n" + body)
                .getBytes(US_ASCII);
    }
}
