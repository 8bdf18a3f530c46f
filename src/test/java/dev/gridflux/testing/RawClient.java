package dev.gridflux.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A plain blocking socket to a server on loopback. */
public final class RawClient implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader in;

    public RawClient(URI server) throws IOException {
        this(new Socket(InetAddress.getLoopbackAddress(), server.getPort()));
    }

    public RawClient(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    public RawClient send(String text) throws IOException {
        return send(text.getBytes(UTF_8));
    }

    public RawClient send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    public RawClient upgradeToWebSocket() throws IOException {
        return send("GET /v1/ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A".repeat(22) + "==\r\n\r\n")
                .skipHeaders();
    }

    public RawClient skipHeaders() throws IOException {
        while (!in.readLine().isEmpty()) {
            // An empty line ends them.
        }
        return this;
    }

    /** Sends from another thread, then half-closes if asked. Stops quietly when the socket is closed. */
    public RawClient sendInBackground(String text, int times, boolean halfClose) {
        Thread sender = new Thread(() -> {
            try {
                byte[] bytes = text.getBytes(UTF_8);
                for (int i = 0; i < times; i++) {
                    socket.getOutputStream().write(bytes);
                }
                if (halfClose) {
                    socket.shutdownOutput();
                }
            } catch (IOException closed) {
                // The reading side shows what was lost.
            }
        });
        sender.setDaemon(true);
        sender.start();
        return this;
    }

    public boolean hasInput() throws IOException {
        return in.ready();
    }

    public String readLine() throws IOException {
        return in.readLine();
    }

    public String readLineWith(String text) {
        return in.lines().filter(line -> line.contains(text)).findFirst().orElse("");
    }

    public JsonNode read() throws IOException {
        return Lines.JSON.readTree(requireNonNull(in.readLine(), "the server closed"));
    }

    public List<JsonNode> readToEnd() {
        return in.lines().map(Lines.JSON::readTree).toList();
    }

    public void reset() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
