package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.wire.End;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** One connection, as the server's housekeeping sees it. Any thread may call it. */
final class ClientConnection extends ChannelInboundHandlerAdapter {
    /** A drain waits this long after a client's last byte, in case it is still writing. */
    private static final long QUIET_NANOS = 2_000_000_000L;

    final Channel channel;

    private final boolean overLimit;
    private final ServedStreams streams;
    private volatile @Nullable JobStream stream;
    private final AtomicReference<@Nullable LongConsumer> responseCheck = new AtomicReference<>();
    private volatile long lastActiveNanos = System.nanoTime();
    private volatile long outputShutNanos;
    private volatile boolean outputShut;

    ClientConnection(Channel channel, boolean overLimit, ServedStreams streams) {
        this.streams = streams;
        this.channel = channel;
        this.overLimit = overLimit;
    }

    static ClientConnection of(Channel channel) {
        return requireNonNull(channel.attr(ClientConnections.CONNECTION).get());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        lastActiveNanos = System.nanoTime();
        context.fireChannelRead(message);
    }

    boolean isOverLimit() {
        return overLimit;
    }

    /** The stream's output, under this connection's limits. The buffers are only lent, so nothing may queue them. */
    Flux<Piece> run(ServedStream client, Flux<ByteBuffer> input) {
        JobStream running = client.jobs;
        if (overLimit) {
            running.stop(End.OVERLOADED, "the server has too many connections (maxConnections)");
        }
        stream = running;
        return streams.track(client, running.run(input)).doFinally(signal -> {
            lastActiveNanos = System.nanoTime();
            if (stream == running) {
                stream = null;
            }
        });
    }

    /** Calls {@code check} on the event loop with the time, now and then, for as long as the response lasts. It may outlast its stream. */
    Flux<byte[]> checkedBy(LongConsumer check, Flux<byte[]> response) {
        return response.doFirst(() -> responseCheck.set(check)).doFinally(signal -> {
            lastActiveNanos = System.nanoTime();
            responseCheck.compareAndSet(check, null);
        });
    }

    /**
     * Ends the output and leaves closing to the client. Closing here while it still writes would send a reset, which
     * can erase results that it has not read yet.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // If either step fails, the connection is gone already.
    void shutDownOutput() {
        outputShutNanos = System.nanoTime();
        outputShut = true;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        (tls == null ? channel.newSucceededFuture() : tls.closeOutbound())
                .addListener(done -> ((DuplexChannel) channel).shutdownOutput());
    }

    /** Whether a stream is running that its event loop does not read, for backpressure or after a half-close. */
    boolean isUnread() {
        return stream != null && (!channel.config().isAutoRead() || ((DuplexChannel) channel).isInputShutdown());
    }

    /** A socket also hangs up when both sides have ended their output. Its last results must still leave. */
    void hungUp() {
        if (!outputShut) {
            close();
        }
    }

    void check(long now, ServerSettings settings, boolean draining) {
        LongConsumer responding = responseCheck.get();
        if (responding != null) {
            channel.eventLoop().execute(() -> responding.accept(now));
        }
        if (stream != null) {
            // The engine watches the client of an open stream.
            return;
        }
        boolean quiet = now - lastActiveNanos > QUIET_NANOS;
        if (draining && quiet && responding == null) {
            close();
        } else if (outputShut
                && now - outputShutNanos
                        > (quiet || overLimit ? settings.stallTimeout() : settings.idleTimeout()).toNanos()) {
            close();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void close() {
        channel.close();
    }
}
