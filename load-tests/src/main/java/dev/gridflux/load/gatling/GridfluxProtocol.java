package dev.gridflux.load.gatling;

import dev.gridflux.load.client.Client;
import io.gatling.core.CoreComponents;
import io.gatling.core.config.GatlingConfiguration;
import io.gatling.core.protocol.Protocol;
import io.gatling.core.protocol.ProtocolComponents;
import io.gatling.core.protocol.ProtocolKey;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.ProtocolBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** How users reach a server. Scenarios with equal protocols share their connections, which last the whole run. */
public record GridfluxProtocol(
        URI target,
        int connections,
        Duration readPause,
        @Nullable String token,
        @Nullable Path caFile,
        Duration lostAfter)
        implements Protocol, ProtocolBuilder {
    static final Key KEY = new Key();

    public GridfluxProtocol {
        if (connections < 1) {
            throw new IllegalArgumentException("a protocol needs at least 1 connection, not " + connections);
        }
    }

    /** How many TCP or WebSocket connections the users take turns on. HTTP opens as many as it needs. */
    public GridfluxProtocol connections(int count) {
        return new GridfluxProtocol(target, count, readPause, token, caFile, lostAfter);
    }

    /**
     * Makes each connection pause before it reads a result, over WebSocket if the target is HTTP. Such jobs are slow
     * by design, so only their failures are reported.
     */
    public GridfluxProtocol readSlowly(Duration pause) {
        return new GridfluxProtocol(target, connections, pause, token, caFile, lostAfter);
    }

    /** The server's token, in place of that of the variable {@code GRIDFLUX_TOKEN}. */
    public GridfluxProtocol token(String secret) {
        return new GridfluxProtocol(target, connections, readPause, secret, caFile, lostAfter);
    }

    /** PEM certificates to trust in place of Java's. */
    public GridfluxProtocol caFile(Path pem) {
        return new GridfluxProtocol(target, connections, readPause, token, pem, lostAfter);
    }

    /** How long a result may take before its request fails as lost. */
    public GridfluxProtocol lostAfter(Duration wait) {
        return new GridfluxProtocol(target, connections, readPause, token, caFile, wait);
    }

    /** Without the token. */
    @Override
    public String toString() {
        return "gridflux(" + target + ")";
    }

    @Override
    public Protocol protocol() {
        return this;
    }

    /** What a scenario's actions get from Gatling's registry of protocols. */
    record Components(Client client, Misses misses, boolean readsSlowly, Duration lostAfter, JobCounts counts)
            implements ProtocolComponents {
        @Override
        public Function1<Session, Session> onStart() {
            return session -> session;
        }

        @Override
        public Function1<Session, BoxedUnit> onExit() {
            return session -> BoxedUnit.UNIT;
        }
    }

    static final class Key implements ProtocolKey<GridfluxProtocol, Components> {
        @Override
        @SuppressWarnings("unchecked") // Gatling declares the class of every protocol so.
        public Class<Protocol> protocolClass() {
            return (Class<Protocol>) (Class<?>) GridfluxProtocol.class;
        }

        @Override
        public GridfluxProtocol defaultProtocolValue(GatlingConfiguration configuration) {
            return GridfluxDsl.gridflux();
        }

        @Override
        public Function1<GridfluxProtocol, Components> newComponents(CoreComponents core) {
            Clients clients = LoadRun.isRunning() ? LoadRun.current().clients() : new Clients();
            return protocol -> {
                Client client = clients.of(protocol, core);
                return new Components(
                        client, new Misses(client), !protocol.readPause.isZero(), protocol.lostAfter, clients.counts);
            };
        }
    }
}
