package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Loop;
import dev.gridflux.internal.engine.Peer;
import dev.gridflux.internal.listener.Addresses;
import dev.gridflux.internal.listener.Credential;
import dev.gridflux.internal.listener.Tokens;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Order;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A stream of jobs, and whose it is. Any thread may call it. */
final class ServedStream implements Peer {
    final JobStream jobs;

    private final String transport;
    private final String address;
    private final Tokens tokens;
    private final long startNanos = System.nanoTime();
    private volatile @Nullable Credential credential;
    private volatile boolean offeredToken;

    /** Without a {@code credential}, the client must give its token in {@code hello}. */
    ServedStream(
            Engine engine,
            Tokens tokens,
            String transport,
            Channel channel,
            Framing framing,
            Order order,
            @Nullable Credential credential) {
        this.tokens = tokens;
        this.transport = transport;
        this.credential = credential;
        address = Addresses.format(channel.remoteAddress());
        jobs = engine.open(new ChannelLoop(channel.eventLoop()), this, framing, order);
    }

    @Override
    public String client() {
        return requireNonNullElse(tokenName(), "-");
    }

    @Override
    public String transport() {
        return transport;
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public boolean needsToken() {
        return credential == null;
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** Null until the client has given a valid token. */
    @Nullable
    String tokenName() {
        Credential known = credential;
        return known == null ? null : known.client();
    }

    boolean isVisibleTo(Credential asker) {
        return asker.maySee(credential);
    }

    boolean offeredToken() {
        return offeredToken;
    }

    long ageMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    void stopIfTokenWithdrawn() {
        Credential known = credential;
        if (known != null && tokens.isWithdrawn(known)) {
            jobs.stop(End.UNAUTHORIZED, "the token was withdrawn");
            // Or its long searches would keep the stream open for as long as they run.
            jobs.abandonJobs();
        }
    }

    @Override
    public boolean authenticate(String secret) {
        offeredToken = true;
        credential = tokens.authenticate(secret);
        return credential != null;
    }

    private record ChannelLoop(EventLoop thread) implements Loop {
        @Override
        public void execute(Runnable task) {
            try {
                thread.execute(task);
            } catch (RejectedExecutionException serverHasStopped) {
                // Its connections are closed.
            }
        }

        @Override
        public boolean isCurrent() {
            return thread.inEventLoop();
        }
    }
}
