package dev.gridflux.load.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Clients that hold on to a server's memory, and come back whenever they are cut off. They only ever meet a server
 * that this process started.
 */
final class MisbehavingClients implements AutoCloseable {
    static final int MAX = 100;

    private static final int PAUSE_MILLIS = 1000;
    private static final long ENDLESS_BYTES = 1L << 40;

    private enum Kind {
        /** Sends most of a large job, and then a byte a second. */
        TRICKLING,
        /** Asks for long routes, and reads none. */
        NOT_READING,
        /** Resets the connection with jobs in every stage. */
        RESETTING
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Kind, Integer> connections = new ConcurrentHashMap<>();

    private MisbehavingClients() {}

    static MisbehavingClients start(ServerProcess server, int ofEachKind, long seed) {
        MisbehavingClients clients = new MisbehavingClients();
        byte[] job = Workload.SERPENTINE.jobs(seed).get(0).json();
        for (Kind kind : Kind.values()) {
            for (Transport transport : Transport.values()) {
                for (int i = 0; i < ofEachKind; i++) {
                    clients.threads.execute(() -> clients.keepConnecting(kind, server.address(transport), job));
                }
            }
        }
        return clients;
    }

    private void keepConnecting(Kind kind, URI address, byte[] job) {
        try {
            while (true) {
                try (Socket socket = new Socket(address.getHost(), address.getPort())) {
                    connections.merge(kind, 1, Integer::sum);
                    socket.setSoLinger(true, 0);
                    openStream(socket, address);
                    misbehave(kind, socket.getOutputStream(), job);
                } catch (IOException cutOff) {
                    // That is what such a client should get.
                }
                Thread.sleep(PAUSE_MILLIS);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** After this the socket takes plain NDJSON: as an endless request body, or an endless frame masked with zeros. */
    private static void openStream(Socket socket, URI address) throws IOException {
        OutputStream out = socket.getOutputStream();
        String host = " HTTP/1.1\r\nHost: " + address.getAuthority() + "\r\n";
        if (Transport.of(address) == Transport.HTTP) {
            out.write(("POST /v1/stream" + host + "Content-Length: " + ENDLESS_BYTES + "\r\n\r\n").getBytes(UTF_8));
        } else if (Transport.of(address) == Transport.WS) {
            out.write(
                    ("GET /v1/ws" + host + "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                    + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
                            .getBytes(UTF_8));
            // No frame may come before the reply.
            socket.getInputStream().skipNBytes(1);
            out.write(ByteBuffer.allocate(14)
                    .put((byte) 0x82)
                    .put((byte) 0xFF)
                    .putLong(ENDLESS_BYTES)
                    .array());
        }
    }

    private static void misbehave(Kind kind, OutputStream out, byte[] job) throws IOException, InterruptedException {
        int cut = ThreadLocalRandom.current().nextInt(job.length / 2, job.length);
        switch (kind) {
            case TRICKLING -> {
                out.write(job, 0, cut);
                for (int at = cut; at < job.length; at++) {
                    Thread.sleep(PAUSE_MILLIS);
                    out.write(job[at]);
                }
            }
            case NOT_READING -> {
                while (true) {
                    out.write(job);
                    out.write('\n');
                }
            }
            case RESETTING -> {
                out.write(job);
                out.write('\n');
                out.write(job, 0, cut);
                Thread.sleep(ThreadLocalRandom.current().nextInt(50));
            }
        }
    }

    String describe() {
        return Stream.of(Kind.values())
                .map(kind -> connections.getOrDefault(kind, 0) + " "
                        + kind.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", ", "Connections that misbehaved: ", "."));
    }

    /** A thread that is blocked in a write ends with the server. */
    @Override
    public void close() {
        threads.shutdownNow();
    }
}
