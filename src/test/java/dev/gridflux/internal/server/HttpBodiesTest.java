package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The JDK's client, like most, writes its whole body before it reads. */
class HttpBodiesTest extends ServerFixture {
    /** 30 MB each way, which no socket buffers hold. */
    private static final String BATCH = Puppet.padded(100_000, "'size':100000").repeat(300);

    private static final String[] GZIP = {"Content-Encoding", "gzip"};

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatWritesEverythingFirstGetsEveryResult(boolean chunked) throws Exception {
        start(withBudget(8));

        HttpResponse<String> response = post("/v1/stream", chunked ? chunked(BATCH) : BodyPublishers.ofString(BATCH));

        assertThat(outline(Lines.parse(response.body()))).isEqualTo(oks(300));
        awaitSpilled(false);
    }

    @Test
    void resultsThatFindNoRoomEndTheStreamAtAKnownLine() throws Exception {
        start(withBudget(8).withMaxSpillBytes(1 << 20).withStallTimeout(Duration.ofMillis(200)));

        List<JsonNode> replies = Lines.parse(post("/v1/stream", chunked(BATCH)).body());

        JsonNode end = replies.get(replies.size() - 1).get("end");
        assertThat(end.get("reason").asString()).isEqualTo("overloaded");
        assertThat(end.get("message").asString()).contains("maxSpillBytes");
        assertThat(outline(replies.subList(0, replies.size() - 1)))
                .isEqualTo(oks(end.get("line").asInt()));
    }

    @Test
    void aBodyTooLongForTheDiskIsRefusedWhoeverSendsItUnlessItIsChunked() throws Exception {
        start(FREE_PORTS.withMaxSpillBytes(1 << 20));
        String jobs = Puppet.padded(100_000, "").repeat(10);
        HttpResponse<String> response = post("/v1/stream", chunked(jobs));

        assertThat(outline(Lines.parse(response.body()))).isEqualTo(oks(10));
        assertThat(response.headers().firstValue("X-Accel-Buffering")).hasValue("no");
        for (String version : List.of("1.0", "1.1")) {
            assertThat(connectHttp().send(head(version, jobs.length())).readLine())
                    .contains("413");
        }
    }

    @Test
    void aMalformedChunkIsNeverTakenForTheEnd() throws IOException {
        start(FREE_PORTS);
        String chunked = head("1.1", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked");
        RawClient client = connectHttp()
                .send(chunked + "%x\r\n%s\r\n".formatted(WORD.length(), WORD))
                .skipHeaders();

        assertThat(client.readLineWith("status")).contains("CAT");
        assertThat(client.send("no size\r\n").readLineWith("status")).contains("invalid_body", "\"line\":1");
        assertThat(connectHttp()
                        .send(chunked.replace("stream", "job") + "no size\r\n")
                        .readLine())
                .contains("400");
        assertThat(connectHttp()
                        .send(chunked.replace("chunked", "gzip, chunked") + "0\r\n\r\n")
                        .readLine())
                .contains("501");
    }

    @Test
    void aLostUploadLeavesNothingOnDisk() throws Exception {
        start(FREE_PORTS);
        RawClient client = connectHttp().send(head("1.1", 10_000_000) + WORD.repeat(2000));
        awaitSpilled(true);

        client.close();

        awaitSpilled(false);
    }

    @Test
    void aHalfCloseAfterTheRequestKeepsTheResponse() throws IOException {
        start(FREE_PORTS);
        String job = Puppet.job("'hold':true,'timeoutMs':500");
        RawClient client = connectHttp().sendInBackground(head("1.0", job.length()) + job, 1, true);

        assertThat(client.readLine()).matches("HTTP/1.[01] 200 OK");
        client.skipHeaders();
        assertThat(outline(client.readToEnd())).containsExactly("1 timeout");
    }

    @Test
    void aGzipBodyMayHaveSeveralMembers() throws Exception {
        start(FREE_PORTS);
        BodyPublisher members = BodyPublishers.concat(bytes(gzip(WORD.repeat(3000))), bytes(gzip(WORD)));

        assertThat(outline(Lines.parse(post("/v1/stream", members, GZIP).body())))
                .isEqualTo(oks(3001));
        assertThat(post("/v1/job", bytes(gzip(WORD)), GZIP).body()).contains("CAT");
    }

    @Test
    void theLimitsCountUnpackedBytes() throws Exception {
        start(withBudget(8));
        String huge = Puppet.padded(30_000_000, "");

        assertThat(post("/v1/job", bytes(gzip(huge)), GZIP).statusCode()).isEqualTo(413);
        assertThat(outline(Lines.parse(
                        post("/v1/stream", bytes(gzip(huge + WORD)), GZIP).body())))
                .containsExactly("1 too_large", "2 ok");
    }

    @Test
    void aBodyThatCannotBeUnpackedIsNeverTakenForWhole() throws Exception {
        start(FREE_PORTS);
        byte[] whole = gzip(WORD.repeat(3000));
        BodyPublisher cut = bytes(Arrays.copyOf(whole, whole.length - 4));

        assertThat(outline(Lines.parse(post("/v1/stream", cut, GZIP).body()))).endsWith("end invalid_body");
        for (String path : List.of("/v1/stream", "/v1/job")) {
            assertThat(request(path, WORD, GZIP).statusCode()).isEqualTo(400);
            assertThat(request(path, "", GZIP).statusCode()).isEqualTo(400);
            assertThat(request(path, WORD, "Content-Encoding", "br").statusCode())
                    .isEqualTo(415);
        }
    }

    private HttpResponse<String> post(String path, BodyPublisher body, String... header) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(server.httpUri().resolve(path)).POST(body);
        return JdkWebSocket.HTTP.send(
                (header.length == 0 ? request : request.headers(header)).build(), HttpResponse.BodyHandlers.ofString());
    }

    private RawClient connectHttp() throws IOException {
        return closeLater(new RawClient(server.httpUri()));
    }

    private void awaitSpilled(boolean any) {
        await().until(() -> request("/metrics", null).body().contains("gridflux_spill_used_bytes 0.0") != any);
    }

    private static String head(String version, int length) {
        return "POST /v1/stream HTTP/%s\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n".formatted(version, length);
    }

    private static List<String> oks(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(line -> line + " ok").toList();
    }

    private static BodyPublisher chunked(String text) {
        return BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private static BodyPublisher bytes(byte[] body) {
        return BodyPublishers.ofByteArray(body);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
