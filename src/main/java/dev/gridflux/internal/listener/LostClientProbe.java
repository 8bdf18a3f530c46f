package dev.gridflux.internal.listener;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client that has closed, whose jobs should stop, from one that has only half-closed. Both send a FIN. Only the
 * first answers data with a reset, which then fails the next write.
 *
 * <p>So after a FIN this writes a few single bytes that leave the response as it is: before the status line, the first
 * letters of {@code HTTP/1.1}, which are then left out; between chunks, leading zeros of the next chunk's size.
 */
final class LostClientProbe extends ChannelOutboundHandlerAdapter {
    private static final String STATUS_LINE = "HTTP/1.";
    private static final long[] DELAYS_MILLIS = {100, 300, 1000, 3000};

    private enum Position {
        BEFORE_STATUS_LINE,
        BETWEEN_CHUNKS,
        ELSEWHERE
    }

    private @Nullable ChannelHandlerContext context;
    private Position position = Position.BEFORE_STATUS_LINE;
    private int sentEarly;

    @Override
    public void handlerAdded(ChannelHandlerContext added) {
        context = added;
    }

    void responseBegins(HttpResponse response) {
        if (response.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
            position = HttpUtil.isTransferEncodingChunked(response) ? Position.BETWEEN_CHUNKS : Position.ELSEWHERE;
        }
    }

    void responseEnds() {
        position = Position.BEFORE_STATUS_LINE;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // On a closed connection, a probe does nothing.
    void start() {
        ChannelHandlerContext socket = requireNonNull(context);
        for (int i = 0; i < DELAYS_MILLIS.length && socket.channel().isActive(); i++) {
            socket.executor().schedule(() -> probe(socket), DELAYS_MILLIS[i], TimeUnit.MILLISECONDS);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It is the promise.
    public void write(ChannelHandlerContext socket, Object message, ChannelPromise promise) {
        if (sentEarly > 0 && message instanceof ByteBuf head && head.isReadable()) {
            head.skipBytes(sentEarly);
            sentEarly = 0;
        }
        socket.write(message, promise);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener deals with a failure.
    private void probe(ChannelHandlerContext socket) {
        if (socket.channel().isActive() && position != Position.ELSEWHERE) {
            String filler = position == Position.BETWEEN_CHUNKS ? "0" : STATUS_LINE.substring(sentEarly, ++sentEarly);
            socket.writeAndFlush(Unpooled.wrappedBuffer(filler.getBytes(US_ASCII)))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
    }
}
