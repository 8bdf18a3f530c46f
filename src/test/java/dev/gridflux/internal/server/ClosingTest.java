package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ClosingTest extends ServerFixture {
    private RawClient client;

    @BeforeEach
    void startWithAClient() throws IOException {
        start(FREE_PORTS);
        client = connect().send(WORD);
        client.read();
    }

    @Test
    void anInterruptedThreadStopsTheServerAndStaysInterrupted() {
        Thread.currentThread().interrupt();

        server.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(outline(client.readToEnd())).containsExactly("end shutdown");
        assertPortsClosed();
    }

    @Test
    void aThreadThatMustNotBlockStartsTheStopAndAnotherMayWaitForIt() {
        Mono.fromRunnable(server::close).subscribeOn(Schedulers.single()).block();

        assertThat(outline(client.readToEnd())).containsExactly("end shutdown");
        server.close();
        assertPortsClosed();
    }

    private void assertPortsClosed() {
        assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
        assertThatThrownBy(() -> new RawClient(server.httpUri())).isInstanceOf(ConnectException.class);
    }

    @Test
    void aStreamWhoseJobsWereCutShortIsNotDone() throws Exception {
        start(FREE_PORTS);
        RawClient client = connect().send(Puppet.job("'hold':true,'timeoutMs':300000") + Lines.END);
        await().until(() -> puppet.running() == 1);

        server.engine().drain(Duration.ofMillis(1));

        assertThat(Lines.outline(client.readToEnd())).containsExactly("1 unavailable", "end shutdown");
    }
}
