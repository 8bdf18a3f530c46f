package dev.gridflux.internal.server;

import dev.gridflux.api.ServerSettings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.util.AttributeKey;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The open connections of both ports. Any thread may call it. */
final class ClientConnections {
    static final AttributeKey<ClientConnection> CONNECTION = AttributeKey.valueOf(ClientConnection.class.getName());

    private static final int MIN_READ_BYTES = 4096;
    private static final int MAX_READ_BYTES = 256 * 1024;

    private final Set<ClientConnection> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger admitted = new AtomicInteger();
    private final ServerSettings settings;
    private final ServedStreams streams;
    private final long readAllowanceBytes;

    ClientConnections(ServerSettings settings, long budgetBytes, ServedStreams streams) {
        this.streams = streams;
        this.settings = settings;
        readAllowanceBytes = budgetBytes / 16;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void add(Channel channel) {
        boolean overLimit = admitted.getAndUpdate(count -> Math.min(count + 1, settings.maxConnections()))
                == settings.maxConnections();
        ClientConnection connection = new ClientConnection(channel, overLimit, streams);
        channel.attr(CONNECTION).set(connection);
        channel.pipeline().addFirst(connection);
        channel.config().setRecvByteBufAllocator(new ReadSizeLimiter().maxMessagesPerRead(16));
        open.add(connection);
        channel.closeFuture().addListener(closed -> {
            open.remove(connection);
            admitted.addAndGet(overLimit ? 0 : -1);
        });
    }

    int count() {
        return open.size();
    }

    void check(boolean draining) {
        long now = System.nanoTime();
        open.forEach(connection -> connection.check(now, settings, draining));
    }

    /** Call it now and then, on a thread that may block. */
    void closeReset() {
        List<Channel> unread = open.stream()
                .filter(ClientConnection::isUnread)
                .map(connection -> connection.channel)
                .toList();
        ResetDetector.findReset(unread)
                .forEach(channel -> ClientConnection.of(channel).hungUp());
    }

    void closeAll() {
        open.forEach(ClientConnection::close);
    }

    /** A chunk is read before it can be counted against the budget, so the more connections there are, the smaller each read is. */
    private final class ReadSizeLimiter extends AdaptiveRecvByteBufAllocator {
        ReadSizeLimiter() {
            super(MIN_READ_BYTES, MIN_READ_BYTES, MAX_READ_BYTES);
        }

        @Override
        @SuppressWarnings("deprecation") // Netty's own signature.
        public Handle newHandle() {
            return new DelegatingHandle(super.newHandle()) {
                @Override
                public ByteBuf allocate(ByteBufAllocator allocator) {
                    long share = Math.max(MIN_READ_BYTES, readAllowanceBytes / Math.max(1, count()));
                    return allocator.ioBuffer((int) Math.min(guess(), share));
                }
            };
        }
    }
}
