package dev.gridflux.internal.server;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;

/** Reactor Netty answers the client's Close frame even if the server has just sent one, and only one is allowed. */
final class SingleCloseHandler extends ChannelOutboundHandlerAdapter {
    private boolean closeSent;

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The promise carries the outcome.
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (closeSent && message instanceof CloseWebSocketFrame again) {
            again.release();
            promise.trySuccess();
        } else {
            closeSent |= message instanceof CloseWebSocketFrame;
            context.write(message, promise);
        }
    }
}
