package dev.gridflux.internal.listener;

import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.netty.NettyPipeline;

/**
 * Keeps an HTTP connection open in three cases in which Reactor Netty would close it and lose the response.
 *
 * <ul>
 *   <li>The client has half-closed after a whole request. The connection closes after the response.
 *   <li>The last response is written while the client is still sending. A close would send a reset, so the rest of the
 *       body is read and dropped first (RFC 9112, section 9.6).
 *   <li>The body's chunks are malformed. The handler gets that as its input's error, and can say so.
 * </ul>
 */
@SuppressWarnings("FutureReturnValueIgnored") // If a close fails, the connection is gone already.
final class GracefulCloseHandler extends ChannelDuplexHandler {
    /** A client that has sent nothing for this long has seen the response and given up its body. */
    private static final long QUIET_MILLIS = 2000;

    private final LostClientProbe probe;
    private int unanswered;
    private boolean inBody;
    private boolean inInterimResponse;
    private boolean lastResponse;
    private boolean halfClosed;
    private boolean bodyBroken;

    /** Reactor Netty closes the connection when this is fulfilled. */
    private @Nullable ChannelPromise lingering;

    private boolean readSinceLastCheck;

    private GracefulCloseHandler(LostClientProbe probe) {
        this.probe = probe;
    }

    static void addTo(Channel channel) {
        LostClientProbe probe = new LostClientProbe();
        channel.pipeline()
                .addBefore(NettyPipeline.HttpCodec, null, probe)
                .addAfter(NettyPipeline.HttpCodec, null, new GracefulCloseHandler(probe));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest) {
            unanswered++;
            inBody = true;
        }
        inBody &= !(message instanceof LastHttpContent);
        if (lingering == null && unanswered == 1 && isBrokenChunk(message)) {
            ReferenceCountUtil.release(message);
            bodyBroken = true;
            context.fireExceptionCaught(new CorruptedFrameException("its chunks are malformed"));
            return;
        }
        if (lingering == null) {
            context.fireChannelRead(message);
            return;
        }
        ReferenceCountUtil.release(message);
        readSinceLastCheck = true;
        if (!inBody) {
            lingering.trySuccess();
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof HttpResponse response) {
            inInterimResponse = response.status().codeClass() == HttpStatusClass.INFORMATIONAL;
            if (bodyBroken) {
                HttpUtil.setKeepAlive(response, false);
            }
            lastResponse = !HttpUtil.isKeepAlive(response);
            if (response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
                // A WebSocket has no half-close.
                unanswered = 0;
            }
            probe.responseBegins(response);
        }
        if (!(message instanceof LastHttpContent) || inInterimResponse) {
            context.write(message, promise);
            return;
        }
        probe.responseEnds();
        context.write(message).addListener(written -> {
            unanswered--;
            if (!written.isSuccess()) {
                promise.tryFailure(written.cause());
            } else if ((bodyBroken || (lastResponse && inBody)) && !halfClosed) {
                lingering = promise.addListener(ChannelFutureListener.CLOSE);
                context.channel().config().setAutoRead(true);
                lingerUntilQuiet(context, promise);
            } else {
                promise.trySuccess();
                closeIfDone(context);
            }
        });
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (!HalfClose.isSignalledBy(event)) {
            context.fireUserEventTriggered(event);
        } else if (!halfClosed) {
            halfClosed = true;
            closeIfDone(context);
            probe.start();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (lingering != null) {
            lingering.trySuccess();
        }
        context.fireChannelInactive();
    }

    private static boolean isBrokenChunk(Object message) {
        return !(message instanceof HttpRequest)
                && message instanceof HttpContent chunk
                && chunk.decoderResult().isFailure();
    }

    private void closeIfDone(ChannelHandlerContext context) {
        if (halfClosed && (inBody || unanswered <= 0)) {
            context.close();
        }
    }

    private void lingerUntilQuiet(ChannelHandlerContext context, ChannelPromise done) {
        readSinceLastCheck = false;
        Runnable check = () -> {
            if (readSinceLastCheck && !done.isDone()) {
                lingerUntilQuiet(context, done);
            } else {
                done.trySuccess();
            }
        };
        context.executor().schedule(check, QUIET_MILLIS, TimeUnit.MILLISECONDS);
    }
}
