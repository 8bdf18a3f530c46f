package dev.gridflux.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.testing.Hygiene;
import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A server on free loopback ports, which must have nothing left of its clients when the test ends. */
@ExtendWith(Hygiene.class)
abstract class ServerFixture {
    static final ServerSettings FREE_PORTS =
            ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withDrainTimeout(Duration.ofMillis(1));

    final Puppet puppet = new Puppet();
    private final List<AutoCloseable> clients = new CopyOnWriteArrayList<>();
    Server server;

    static ServerSettings withBudget(int mebibytes) {
        return FREE_PORTS.withSolver(
                SolverSettings.defaults().withParallelism(2).withMemoryBytes((long) mebibytes << 20));
    }

    void start(ServerSettings settings) {
        server = new Server(puppet.catalog(), settings);
    }

    RawClient connect() throws IOException {
        return closeLater(new RawClient(server.tcpUri()));
    }

    JdkWebSocket openWebSocket(String query, String... headers) {
        return closeLater(new JdkWebSocket(URI.create(server.webSocketUri() + query), headers));
    }

    <T extends AutoCloseable> T closeLater(T client) {
        clients.add(client);
        return client;
    }

    /** A GET if {@code body} is null, else a POST. {@code headers} are names and values in turn. */
    HttpResponse<String> request(String path, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.httpUri().resolve(path));
        if (body != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(body));
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return JdkWebSocket.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    void awaitNothingLeft() {
        Engine engine = server.engine();
        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10)).untilAsserted(() -> {
            assertThat(engine.openStreams()).as("streams").isZero();
            assertThat(engine.usedBytes()).as("bytes").isEqualTo(engine.keptBytes());
            assertThat(engine.busyThreads()).as("threads").isZero();
        });
    }

    @AfterEach
    void stopServer() throws Exception {
        for (AutoCloseable client : clients) {
            client.close();
        }
        if (server != null) {
            try {
                puppet.release();
                awaitNothingLeft();
            } finally {
                server.abort();
            }
        }
    }
}
