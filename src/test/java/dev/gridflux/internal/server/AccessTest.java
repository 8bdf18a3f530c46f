package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.json;
import static dev.gridflux.testing.Lines.outline;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessTest extends ServerFixture {
    private static final String HELLO = json("{'hello':{'token':'s3cret'}}\n");

    @Test
    void aStreamNeedsTheTokenInHello() throws IOException {
        start(FREE_PORTS.withToken("s3cret"));

        for (String first : List.of("", END, HELLO.replace("s3cret", "s3cre"), HELLO.replace("s3cret", "s3cret2"))) {
            assertThat(outline(connect().send(first + WORD).readToEnd())).containsExactly("end unauthorized");
        }
        assertThat(outline(connect().send(HELLO + WORD + END).readToEnd()))
                .containsExactly("hello", "2 ok", "end done");
    }

    @Test
    void aStrangersLongLineIsRefusedBeforeItEnds() throws IOException {
        start(FREE_PORTS.withToken("s3cret"));

        assertThat(outline(connect().send("x".repeat(20_000)).readToEnd())).containsExactly("end unauthorized");
    }

    @Test
    void aWebSocketGivesTheTokenInItsHeaderOrInHello() {
        start(FREE_PORTS.withToken("s3cret"));
        JdkWebSocket stranger = openWebSocket("").send(WORD);

        assertThat(outline(stranger.readToEnd())).containsExactly("end unauthorized");
        assertThat(stranger.closeCode.join()).isEqualTo(1008);
        assertThat(outline(openWebSocket("").send(HELLO + WORD + END).readToEnd()))
                .contains("2 ok");
        assertThat(outline(openWebSocket("", "Authorization", "bearer s3cret")
                        .send(WORD + END)
                        .readToEnd()))
                .contains("1 ok");
        assertThatThrownBy(() -> openWebSocket("", "Authorization", "Bearer wrong"))
                .hasStackTraceContaining("401");
    }

    @Test
    void onlyProbesAndThePageAreOpenWithoutTheToken() throws Exception {
        start(FREE_PORTS.withToken("s3cret"));

        for (String path : List.of("/v1/info", "/v1/schema", "/metrics", "/v1/ws", "/%761/info")) {
            assertThat(request(path, null).statusCode()).as(path).isEqualTo(401);
        }
        assertThat(request("/v1/job", WORD).statusCode()).isEqualTo(401);
        assertThat(request("/v1/job", WORD, "Authorization", "Bearer s3cret").statusCode())
                .isEqualTo(200);
        assertThat(request("/health/live", null).statusCode()).isEqualTo(200);
    }

    @Test
    void aPageNeedsTheServersOwnOriginOrAnAllowedOne() throws Exception {
        start(FREE_PORTS.withAllowedOrigins(List.of("https://App.example/")));

        assertThat(request(
                                "/v1/job",
                                WORD,
                                "Origin",
                                "http://127.0.0.1:" + server.httpUri().getPort())
                        .statusCode())
                .isEqualTo(200);
        assertThat(request("/v1/job", WORD, "Origin", "https://app.example")
                        .headers()
                        .firstValue("Access-Control-Allow-Origin"))
                .hasValue("https://app.example");
        for (String origin : List.of("null", "http://127.0.0.1:1", "https://app.example.other.example")) {
            assertThat(request("/v1/job", WORD, "Origin", origin).statusCode())
                    .as(origin)
                    .isEqualTo(403);
        }
    }

    @Test
    void aConnectionPastTheLimitIsToldSo() throws Exception {
        start(FREE_PORTS.withMaxConnections(1));
        RawClient first = connect().send(WORD);
        first.read();

        assertThat(outline(connect().send(WORD).readToEnd())).containsExactly("end overloaded");
        assertThat(request("/v1/job", WORD).statusCode()).isEqualTo(503);
        assertThat(outline(first.send(WORD).read())).isEqualTo("2 ok");
        first.close();
        await().until(() -> request("/v1/job", WORD).statusCode() == 200);
    }

    @Test
    void aBusyPortIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start(FREE_PORTS.withTcpPort(taken.getLocalPort())))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining(taken.getLocalPort() + " (tcpPort)");
        }
    }

    @Test
    void whatTellsOfClientsAnswersToNoForeignName() throws IOException {
        start(FREE_PORTS.withAllowedOrigins(List.of("https://app.example")));

        for (String path : List.of("/v1/streams", "/metrics")) {
            for (String host : List.of("localhost:1", "LOCALHOST", "127.0.0.2", "[::1]:7080", "app.example:8443")) {
                assertThat(statusOf("GET " + path, host, "")).as(host).isEqualTo(200);
            }
            for (String host : List.of("other.example", "localhost.other.example:1", "127.0.0.1.other.example")) {
                assertThat(statusOf("GET " + path, host, "")).as(host).isEqualTo(403);
                assertThat(statusOf("HEAD " + path, host, "")).as(host).isEqualTo(403);
            }
        }
        assertThat(statusOf("POST /v1/job", "other.example", WORD)).isEqualTo(200);
        assertThat(statusOf("GET /health/ready", "other.example", "")).isEqualTo(200);
    }

    @Test
    void aTokenServesUnderAnyName() throws IOException {
        start(FREE_PORTS.withToken("s3cret"));

        assertThat(statusOf("GET /metrics", "other.example\r\nAuthorization: Bearer s3cret", ""))
                .isEqualTo(200);
    }

    /** The JDK's client lets nobody set the Host. */
    private int statusOf(String request, String host, String body) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.httpUri().getPort())) {
            String head = request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\nContent-Length: ";
            socket.getOutputStream().write((head + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }
}
