package dev.gridflux.internal.listener;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;

/**
 * How a client says that it will send no more, but still reads: by TCP's half-close, or by TLS's {@code close_notify}.
 *
 * <p>On TLS 1.2 the JDK would answer that alert by closing its own side, and the results still owed would be lost. There a
 * record's type is not encrypted, so this handler keeps the alert from the JDK, and signals the half-close as TLS 1.3 does.
 * After any other alert the client closes the socket, which is then noticed as on plain TCP.
 */
public final class HalfClose extends ChannelInboundHandlerAdapter {
    private static final int ALERT = 21;

    /** The type, the version and the length. */
    private static final int HEADER_BYTES = 5;

    private int headerBytesRead;
    private int length;
    private boolean alerted;

    HalfClose() {}

    /** A handler that sees such an event must not pass it on: Reactor Netty would close the connection. */
    public static boolean isSignalledBy(Object event) {
        return event instanceof ChannelInputShutdownEvent
                || (event instanceof SslCloseCompletionEvent closeNotify && closeNotify.isSuccess());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf records = (ByteBuf) message;
        int size = alerted ? 0 : bytesBeforeAlert(records);
        if (size == records.readableBytes()) {
            context.fireChannelRead(records);
            return;
        }
        if (size > 0) {
            context.fireChannelRead(records.readRetainedSlice(size));
        }
        SslHandler tls = context.pipeline().get(SslHandler.class);
        if (tls == null || !tls.handshakeFuture().isSuccess()) {
            context.fireChannelRead(records);
            return;
        }
        records.release();
        if (!alerted) {
            alerted = true;
            context.fireUserEventTriggered(SslCloseCompletionEvent.SUCCESS);
        }
    }

    private int bytesBeforeAlert(ByteBuf records) {
        int at = records.readerIndex();
        while (at < records.writerIndex() && (headerBytesRead > 0 || records.getByte(at) != ALERT)) {
            if (headerBytesRead < HEADER_BYTES) {
                // The length comes last, and so is what stays in sixteen bits.
                length = (length << Byte.SIZE | records.getUnsignedByte(at++)) & 0xFFFF;
                headerBytesRead++;
            } else {
                int skipped = Math.min(length, records.writerIndex() - at);
                at += skipped;
                length -= skipped;
            }
            headerBytesRead = headerBytesRead == HEADER_BYTES && length == 0 ? 0 : headerBytesRead;
        }
        return at - records.readerIndex();
    }
}
