package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WebSocketStreamTest extends StreamContract {
    @Override
    List<JsonNode> exchange(String ndjson) {
        return openWebSocket("").send(ndjson).readToEnd();
    }

    @Test
    void theEndOfAMessageEndsALineAndTheEndOfAFragmentDoesNot() {
        JdkWebSocket client = openWebSocket("").send(WORD.strip()).send(WORD);
        client.socket.sendText(WORD.substring(0, 20), false).join();
        client.socket.sendText(WORD.substring(20), false).join();
        client.socket.sendText("", true).join();
        client.socket
                .sendBinary(ByteBuffer.wrap(new byte[] {'"', (byte) 0xFF}), true)
                .join();

        assertThat(outline(client.send(END).readToEnd()))
                .containsExactly("1 ok", "2 ok", "3 ok", "4 malformed_json", "end done");
        assertThat(client.closeCode.join()).isEqualTo(1000);
    }

    @Test
    void takesTheOrderFromTheQuery() throws Exception {
        JdkWebSocket client = openWebSocket("?order=completion")
                .send(Puppet.job("'hold':true"))
                .send(WORD);

        assertThat(outline(client.read())).isEqualTo("2 ok");
    }

    @Test
    void aBadHandshakeOrFrameIsAnsweredAndIsNoErrorOfTheServers() throws IOException {
        LogLines log = closeLater(new LogLines());
        String upgrade = "GET /v1/ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n";
        String key = "Sec-WebSocket-Key: " + "A".repeat(22) + "==\r\n";

        assertThat(connectHttp()
                        .send(upgrade + "Sec-WebSocket-Version: 13\r\n\r\n")
                        .readLine())
                .contains("400");
        assertThat(connectHttp()
                        .send(upgrade + key + "Sec-WebSocket-Version: 99\r\n\r\n")
                        .readLine())
                .contains("426");
        RawClient client = connectHttp().upgradeToWebSocket();
        // A Close frame's status 1002 is the bytes 03 EA, of which the second is not UTF-8.
        assertThat(client.send("\1\1x").readLine()).endsWith("\3\uFFFDa client's frame must be masked");
        assertThat(log.lines).noneMatch(line -> line.startsWith("ERROR"));
    }

    @Test
    void anInvalidCloseFrameGetsACloseInReply() throws IOException {
        for (String body : List.of("03", "03ed", "03e8ff")) {
            byte[] frame = HexFormat.of().parseHex("888" + body.length() / 2 + "00000000" + body);

            assertThat(connectHttp().upgradeToWebSocket().send(frame).readLine())
                    .contains("a Close frame has");
        }
    }

    private RawClient connectHttp() throws IOException {
        return closeLater(new RawClient(server.httpUri()));
    }

    @Test
    void answersPings() {
        JdkWebSocket client = openWebSocket("");
        client.socket.sendPing(ByteBuffer.wrap("are you there".getBytes(UTF_8))).join();

        assertThat(client.pong.join()).isEqualTo("are you there");
    }
}
