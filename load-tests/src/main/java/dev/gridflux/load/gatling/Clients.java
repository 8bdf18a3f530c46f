package dev.gridflux.load.gatling;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.load.client.Client;
import dev.gridflux.load.net.Target;
import io.gatling.commons.stats.KO$;
import io.gatling.core.CoreComponents;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import scala.Option;
import scala.collection.immutable.List$;

/** One simulation's clients, and what became of their jobs. */
final class Clients implements AutoCloseable {
    final JobCounts counts = new JobCounts();

    private final Map<GridfluxProtocol, Client> byProtocol = new HashMap<>();

    /** Gatling asks for this before the first user arrives. */
    Client of(GridfluxProtocol protocol, CoreComponents core) {
        return byProtocol.computeIfAbsent(protocol, unknown -> connect(protocol, () -> reportUnexpectedLine(core)));
    }

    /** Waits for what the servers still have to say. */
    void finish(Duration timeout) throws InterruptedException {
        for (Client client : byProtocol.values()) {
            // After a loss the run has failed, and its server may never answer.
            if (!counts.hasLosses()) {
                client.finish(timeout);
            }
        }
    }

    @Override
    public void close() {
        byProtocol.values().forEach(Client::close);
    }

    private void reportUnexpectedLine(CoreComponents core) {
        counts.wrong(1);
        long now = core.clock().nowMillis();
        core.statsEngine()
                .logResponse(
                        "gridflux",
                        List$.MODULE$.<String>empty(),
                        "no job",
                        now,
                        now,
                        KO$.MODULE$,
                        Option.empty(),
                        Option.apply("wrong: a second result for a job, or a line that answers none"));
    }

    private static Client connect(GridfluxProtocol protocol, Runnable onUnexpectedLine) {
        ClientSettings settings = ClientSettings.defaults();
        String token = requireNonNullElse(protocol.token(), System.getenv().getOrDefault("GRIDFLUX_TOKEN", ""));
        settings = token.isEmpty() ? settings : settings.withToken(token);
        settings = protocol.caFile() == null ? settings : settings.withCaFile(protocol.caFile());
        try {
            return Client.connect(
                    new Target(protocol.target(), settings),
                    protocol.connections(),
                    protocol.readPause(),
                    onUnexpectedLine);
        } catch (IOException | InterruptedException e) {
            throw new IllegalArgumentException("cannot use " + protocol.target() + ": " + describe(e));
        }
    }

    /** Why a connection or a job failed, in words that are the same for every job that it happens to. */
    static String describe(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        if (cause instanceof TimeoutException
                || cause instanceof SocketTimeoutException
                || cause instanceof HttpTimeoutException) {
            return "no answer in time";
        }
        if (Stream.iterate(cause, Objects::nonNull, Throwable::getCause)
                .anyMatch(CertificateException.class::isInstance)) {
            return "its certificate is not trusted for this name; see caFile or --ca-file (" + cause.getMessage() + ")";
        }
        return requireNonNullElse(
                cause.getMessage(), cause instanceof ConnectException ? "Connection refused" : cause.toString());
    }
}
