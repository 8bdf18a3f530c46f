package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.json;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A token file, and what an operator then sees of each client. */
class NamedClientsTest extends ServerFixture {
    private static final String HELD = Puppet.job("'id':'private','hold':true,'timeoutMs':300000");

    private final LogLines log = closeLater(new LogLines());
    private Path tokens;

    @BeforeEach
    void startWithTokens(@TempDir Path folder) throws IOException {
        tokens = Files.writeString(
                folder.resolve("tokens"),
                "billing s3cret-one\nmaps s3cret-two\ndefault s3cret-four\nops s3cret-five operator\n");
        start(FREE_PORTS.withTokenFile(tokens).withToken("s3cret-own"));
    }

    @Test
    void aWithdrawnTokensStreamsEndAtOnceAndOthersGoOn() throws Exception {
        RawClient billing = connect().send(hello("s3cret-one") + HELD);
        JdkWebSocket browser = openWebSocket("", "Authorization", "Bearer s3cret-one");
        RawClient maps = connect().send(hello("s3cret-two"));
        await().until(() -> puppet.running() == 1);

        Files.writeString(tokens, "maps s3cret-two\nsearch s3cret-three\n");

        assertThat(outline(billing.readToEnd())).containsExactly("hello", "2 unavailable", "end unauthorized");
        assertThat(outline(browser.readToEnd())).containsExactly("end unauthorized");
        assertThat(outline(maps.send(WORD + END).readToEnd())).containsExactly("hello", "2 ok", "end done");
        assertThat(List.of(status("s3cret-one"), status("s3cret-three"), status("s3cret-own")))
                .containsExactly(401, 200, 200);
    }

    @Test
    void aBrokenFileKeepsTheOldTokensButStopsAStart() throws Exception {
        Files.writeString(tokens, "maps s3cret-two\ns3cret-three\n");

        assertThat(log.await("Keeping the old tokens")).contains("line 2").doesNotContain("s3cret");
        assertThat(status("s3cret-one")).isEqualTo(200);
        assertThatThrownBy(() -> start(FREE_PORTS.withTokenFile(tokens))).hasMessageContaining("line 2");
    }

    @Test
    void listsEachStreamWithoutItsJobsOrItsSecret() throws Exception {
        RawClient maps = connect().send(hello("s3cret-two") + WORD);
        maps.read();
        maps.read();
        maps.send(HELD);
        await().until(() -> puppet.running() == 1);

        String body = get("/v1/streams");

        assertThat(request("/v1/streams", null).statusCode()).isEqualTo(401);
        assertThat(body).doesNotContain("s3cret", "private");
        assertThat(Lines.JSON.readTree(body).get("streams"))
                .singleElement()
                .extracting(JsonNode::toString)
                .asString()
                .matches(json("\\{'client':'maps','transport':'tcp','address':'127.0.0.1:\\d+','ageMs':\\d+,"
                        + "'jobs':2,'answered':1,'errors':0,'bytesHeld':[1-9]\\d*,'waitingFor':'solver'}"));
        assertThat(get("/metrics")).contains("gridflux_unanswered_jobs 1.0");
    }

    @Test
    void logsAndCountsWhatEachClientDid() throws Exception {
        connect().send(hello("s3cret-two") + WORD + "{\n" + END).readToEnd();
        connect().send(hello("forged\\nINFO line")).readToEnd();

        assertThat(log.await("Stream ended"))
                .contains("client=maps transport=tcp", "answered=2 errors=1", "reason=\"done\"");
        assertThat(log.await("Refused")).matches("WARN Refused 127.0.0.1:\\d+: wrong token");
        assertThat(log.lines).noneMatch(line -> line.contains("s3cret") || line.contains("forged"));
        assertThat(log.asJson("Stream ended"))
                .contains(
                        "{\"client\":\"maps\"}", "{\"transport\":\"tcp\"}", "{\"errors\":1}", "{\"reason\":\"done\"}");
        assertThat(log.asJson("Refused")).contains("{\"reason\":\"wrong token\"}");
        assertThat(get("/metrics"))
                .contains("gridflux_jobs_by_client_total{client=\"maps\"} 2.0")
                .contains("gridflux_errors_by_client_total{client=\"maps\"} 1.0");
    }

    @Test
    void onlyAnOperatorSeesOtherClients() throws Exception {
        for (String secret : List.of("s3cret-one", "s3cret-two", "s3cret-own")) {
            connect().send(hello(secret)).read();
        }
        Map<String, List<String>> visible = Map.of(
                "s3cret-one",
                List.of("billing"),
                "s3cret-four",
                List.of(),
                "s3cret-five",
                List.of("billing", "maps", "default"));

        for (String secret : visible.keySet()) {
            String[] bearer = {"Authorization", "Bearer " + secret};
            assertThat(Lines.JSON
                            .readTree(request("/v1/streams", null, bearer).body())
                            .findValuesAsString("client"))
                    .containsExactlyInAnyOrderElementsOf(visible.get(secret));
            assertThat(request("/metrics", null, bearer).statusCode())
                    .isEqualTo(secret.equals("s3cret-five") ? 200 : 403);
        }
    }

    @Test
    void theLogNamesTheClientAndLineOfABugAndARefusedOrigin() throws Exception {
        connect()
                .send(hello("s3cret-two") + Puppet.job("'bug':true") + Puppet.job("'colour':1") + END)
                .readToEnd();
        request("/v1/info", null, "Origin", "https://elsewhere.example");

        assertThat(log.await("met a bug")).contains("client=maps", "line=2");
        assertThat(log.await("Origin")).contains("'https://elsewhere.example'");
        assertThat(get("/metrics")).contains("outcome=\"invalid_job\",problem=\"unknown\"} 0.0");
    }

    @Test
    void beyondLoopbackAServerNeedsATokenOrLeave() {
        assertThatThrownBy(() -> start(FREE_PORTS.withHost("0.0.0.0")))
                .hasMessageContainingAll("--token", "--allow-anonymous");
    }

    private static String hello(String secret) {
        return json("{'hello':{'token':'" + secret + "'}}\n");
    }

    private int status(String secret) throws Exception {
        return request("/v1/job", WORD, "Authorization", "Bearer " + secret).statusCode();
    }

    private String get(String path) throws Exception {
        return request(path, null, "Authorization", "Bearer s3cret-own").body();
    }
}
