package dev.gridflux.internal.server;

import dev.gridflux.internal.http.Addresses;
import dev.gridflux.internal.http.Credential;
import dev.gridflux.internal.http.Tokens;
import dev.gridflux.internal.pipeline.Engine;
import dev.gridflux.internal.pipeline.JobStream;
import dev.gridflux.internal.pipeline.StreamOptions;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.Framing;
import dev.gridflux.internal.protocol.Order;
import dev.gridflux.internal.protocol.Token;
import io.netty.channel.Channel;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A stream of jobs, and whose it is. Any thread may call it. */
final class ClientStream {
    final JobStream jobs;
    final String transport;
    final String address;

    private final Tokens tokens;
    private final long startNanos = System.nanoTime();
    private volatile @Nullable Credential credential;
    private volatile boolean offeredToken;

    /** Without a {@code credential}, the client must give its token in {@code hello}. */
    ClientStream(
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
        Token token = credential == null ? new Token(this::authenticate) : null;
        jobs = engine.open(new StreamOptions(
                framing,
                order,
                token,
                true,
                () -> "client=" + client() + " transport=" + transport + " address=" + address));
    }

    /** Null until the client has given a valid token. */
    @Nullable
    String client() {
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

    private boolean authenticate(String secret) {
        offeredToken = true;
        credential = tokens.authenticate(secret);
        return credential != null;
    }
}
