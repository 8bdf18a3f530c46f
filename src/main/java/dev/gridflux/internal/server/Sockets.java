package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.engine.LogLine;
import dev.gridflux.internal.engine.Piece;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.FutureMono;
import reactor.netty.NettyInbound;
import reactor.netty.channel.AbortedException;

/** What every transport does with a connection. */
final class Sockets {
    private static final Logger LOG = LoggerFactory.getLogger(Sockets.class);

    private Sockets() {}

    static Channel channel(NettyInbound inbound) {
        AtomicReference<@Nullable Channel> channel = new AtomicReference<>();
        inbound.withConnection(connection -> channel.set(connection.channel()));
        return requireNonNull(channel.get());
    }

    /** Writes each piece when the socket has taken the last. Reactor Netty's own send would fetch 128 ahead. */
    static Mono<Void> writeOneByOne(Channel channel, Flux<Piece> pieces, Function<byte[], ByteBuf> encode) {
        return pieces.concatMap(
                        piece -> FutureMono.from(channel.writeAndFlush(encode.apply(piece.bytes())))
                                .doOnSuccess(written -> piece.confirm()),
                        0)
                .then();
    }

    /** Closes a connection whose stream has failed. Clients go away all the time, so that alone is no news. */
    static Mono<Void> closeAfter(Channel channel, Throwable failure) {
        if (!channel.isActive()
                || failure instanceof IOException
                || failure instanceof CancellationException
                || failure instanceof DecoderException
                || failure instanceof AbortedException) {
            LOG.debug("Lost {}: {}", channel.remoteAddress(), failure.getClass().getSimpleName());
        } else {
            LogLine.of("The stream of {address} met a bug", channel.remoteAddress())
                    .writeTo(LOG.atError().setCause(failure));
        }
        return FutureMono.from(channel.close());
    }
}
