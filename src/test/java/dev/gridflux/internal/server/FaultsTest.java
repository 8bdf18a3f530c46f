package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FaultsTest extends ServerFixture {
    private static final String HELD = Puppet.job("'hold':true,'timeoutMs':300000");

    @Test
    void aThousandDisconnectsAtEveryStageLeaveNothingBehind() throws IOException {
        start(withBudget(64));
        List<String> stages = List.of(
                "x".repeat(30_000),
                HELD.repeat(5),
                Puppet.job("'hold':true,'search':false,'work':900000,'timeoutMs':300000")
                        .repeat(5),
                Puppet.job("'size':20000000"));

        for (int round = 0; round < 50; round++) {
            List<RawClient> clients = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                clients.add(new RawClient(server.tcpUri()).send(WORD + stages.get(i % stages.size())));
            }
            for (RawClient client : clients) {
                assertThat(outline(client.read())).isEqualTo("1 ok");
            }
            for (RawClient client : clients) {
                client.reset();
            }
        }

        awaitNothingLeft();
        assertThat(puppet.running()).isZero();
    }

    @Test
    void manyMoreHalfReadLinesThanFitAreAllAnswered() throws IOException {
        start(withBudget(8));
        String line = Puppet.padded(1_500_000, "'work':2000000,'size':50000");
        List<RawClient> clients = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            clients.add(connect().sendInBackground(line, 2, true));
        }

        for (RawClient client : clients) {
            assertThat(server.engine().usedBytes()).isLessThanOrEqualTo(8 << 20);
            assertThat(outline(client.readToEnd())).containsExactly("1 ok", "2 ok");
        }
    }

    @Test
    void cheapJobsPassLongSearchesAndStalledClients() throws IOException {
        start(withBudget(32));
        for (int i = 0; i < 10; i++) {
            connect().send(HELD.repeat(3));
            connect().sendInBackground("x".repeat(1_900_000), 1, false);
            connect().sendInBackground(Puppet.padded(20_000, "'size':5000000"), 50, false);
            connect().sendInBackground(Puppet.job("'size':2000").repeat(100), 200, false);
        }
        await().until(() -> puppet.running() >= 8 && server.engine().usedBytes() > 10 << 20);

        assertThat(outline(connect()
                        .send(WORD + Lines.json("{'problem':'queens','input':'8 8'}\n") + Lines.END)
                        .readToEnd()))
                .containsExactly("1 ok", "2 ok", "end done");
    }

    @Test
    void aClientThatStopsInMidLineIsCutOffWhenOthersWait() throws Exception {
        start(withBudget(8).withStallTimeout(Duration.ofMillis(100)));
        String half = Puppet.padded(1_900_000, "").strip();
        RawClient alone = connect().send(half);
        assertThat(outline(alone.send("\n").read())).isEqualTo("1 ok");

        alone.send(half);
        await().until(() -> server.engine().usedBytes() >= half.length());

        assertThat(outline(connect().sendInBackground(half, 1, true).readToEnd()))
                .containsExactly("1 ok");
        assertThat(alone.read().get("end").toString())
                .startsWith(Lines.json("{'reason':'idle','jobs':1,'errors':0,'line':1,"));
    }

    @Test
    void aClientThatReadsNothingIsDroppedWhenOthersWait() throws Exception {
        start(withBudget(8).withStallTimeout(Duration.ofMillis(100)));
        connect().send(Puppet.job("'size':20000000"));
        await().until(() -> server.engine().usedBytes() > 2_000_000);

        assertThat(outline(connect().send(Puppet.job("'work':2000000")).read())).isEqualTo("1 ok");
        assertThat(request("/metrics", null).body()).contains("gridflux_cutoffs_total{reason=\"not_reading\"} 1.0");
    }

    @Test
    void anIdleConnectionEndsButOneThatAwaitsAJobDoesNot() throws IOException {
        start(FREE_PORTS.withIdleTimeout(Duration.ofMillis(300)).withPingInterval(Duration.ofMillis(20)));
        JdkWebSocket idle = openWebSocket("");

        assertThat(outline(connect()
                        .send(Puppet.job("'hold':true,'timeoutMs':800"))
                        .readToEnd()))
                .containsExactly("1 timeout", "end idle");
        assertThat(outline(idle.readToEnd())).containsExactly("end idle");
        assertThat(idle.closeCode.join()).isEqualTo(1001);
        assertThat(idle.pinged).isDone();
    }

    @Test
    void aClientThatPingsOutlastsOneThatIsSilent() throws Exception {
        start(FREE_PORTS.withIdleTimeout(Duration.ofSeconds(1)));
        JdkWebSocket pinging = openWebSocket("");
        pinging.send(WORD).read();
        JdkWebSocket silent = openWebSocket("");

        await().pollInterval(Duration.ofMillis(20)).until(() -> {
            pinging.socket.sendPing(ByteBuffer.allocate(0)).join();
            return silent.closeCode.isDone();
        });

        assertThat(outline(pinging.send(WORD).read())).isEqualTo("2 ok");
    }

    @Test
    void aDrainAnswersWhatItTookAndReachesAClientThatIsStillWriting() throws Exception {
        start(FREE_PORTS.withDrainTimeout(Duration.ofSeconds(20)));
        RawClient client = connect().sendInBackground(Puppet.job("'size':2000").repeat(100), Integer.MAX_VALUE, false);
        client.read();

        CompletableFuture<Void> closed = CompletableFuture.runAsync(server::close);
        await().until(server.engine()::isDraining);
        try (RawClient probe = new RawClient(server.httpUri())) {
            assertThat(probe.send("GET /health/ready HTTP/1.1\r\nHost: localhost\r\n\r\n")
                            .readLine())
                    .contains("503");
        }
        List<JsonNode> rest = client.readToEnd();
        client.close();
        closed.join();

        JsonNode end = rest.get(rest.size() - 1).get("end");
        assertThat(end.get("reason").asString()).isEqualTo("shutdown");
        assertThat(List.of(end.get("jobs").asInt(), end.get("line").asInt())).containsOnly(rest.size());
    }

    @Test
    void aJobThatOutlastsTheDrainIsUnavailable() throws IOException {
        start(FREE_PORTS.withDrainTimeout(Duration.ofMillis(100)));
        RawClient client = connect().send(WORD + HELD.repeat(30));
        client.read();

        server.close();

        List<JsonNode> rest = client.readToEnd();
        assertThat(outline(rest)).hasSize(31).startsWith("2 unavailable").endsWith("31 unavailable", "end shutdown");
        assertThat(rest.get(0).at("/error/retryable").asBoolean()).isTrue();
    }
}
