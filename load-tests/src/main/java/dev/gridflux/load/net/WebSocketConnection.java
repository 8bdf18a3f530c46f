package dev.gridflux.load.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One message a line. The JDK's client would decode and copy every byte, and Reactor Netty's halves the rate of small
 * jobs, so either would be what is measured.
 */
final class WebSocketConnection extends LineConnection {
    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final int SHORT_LENGTH = 126;
    private static final int LONG_LENGTH = 127;
    private static final int LONGEST_HEADER = 14;
    private static final int LONGEST_REPLY = 16 * 1024;

    private final DataInputStream frames = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
    private ByteBuffer frame = ByteBuffer.allocate(0);

    /** Answered with the next line: a reader that wrote could block, and then neither side would read. */
    private final AtomicReference<byte @Nullable []> lastPing = new AtomicReference<>();

    WebSocketConnection(Socket socket, Target target) throws IOException {
        super(socket, target);
        out.write(upgradeRequest(target).getBytes(UTF_8));
        out.flush();
        StringBuilder reply = new StringBuilder();
        while (reply.indexOf("\r\n\r\n") < 0 && reply.length() < LONGEST_REPLY) {
            int next = frames.read();
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            reply.append((char) next);
        }
        if (reply.indexOf("HTTP/1.1 101") != 0) {
            throw new IOException("the WebSocket was refused: "
                    + reply.toString().lines().findFirst().orElse(""));
        }
    }

    private static String upgradeRequest(Target target) {
        URI uri = target.uri();
        boolean namesRoute =
                target.transport() == Transport.WS && uri.getRawPath().length() > 1;
        String path = namesRoute ? uri.getRawPath() : target.path("/v1/ws");
        byte[] key = new byte[16];
        ThreadLocalRandom.current().nextBytes(key);
        return String.join(
                "\r\n",
                "GET " + path + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()) + " HTTP/1.1",
                "Host: " + uri.getRawAuthority(),
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: " + Base64.getEncoder().encodeToString(key),
                "\r\n");
    }

    @Override
    public void write(byte[] line) throws IOException {
        byte[] ping = lastPing.getAndSet(null);
        if (ping != null) {
            writeFrame(PONG, ping);
        }
        // As text, a job that is not UTF-8 could end the connection instead of getting its error.
        writeFrame(BINARY, line);
    }

    private void writeFrame(int opcode, byte[] payload) throws IOException {
        int length = payload.length;
        if (frame.capacity() < LONGEST_HEADER + length + Long.BYTES) {
            frame = ByteBuffer.allocate(LONGEST_HEADER + length + BUFFER_BYTES);
        }
        frame.clear().put((byte) (FINAL | opcode));
        if (length < SHORT_LENGTH) {
            frame.put((byte) (MASKED | length));
        } else if (length <= 0xFFFF) {
            frame.put((byte) (MASKED | SHORT_LENGTH)).putShort((short) length);
        } else {
            frame.put((byte) (MASKED | LONG_LENGTH)).putLong(length);
        }
        int mask = ThreadLocalRandom.current().nextInt();
        int start = frame.putInt(mask).position();
        frame.put(payload);
        long twoMasks = Integer.toUnsignedLong(mask) * 0x1_0000_0001L;
        for (int at = start; at < start + length; at += Long.BYTES) {
            frame.putLong(at, frame.getLong(at) ^ twoMasks);
        }
        out.write(frame.array(), 0, start + length);
    }

    @Override
    public byte[] read() throws IOException {
        ByteArrayOutputStream fragments = null;
        while (true) {
            int first = frames.read();
            int opcode = first & 0xF;
            if (first < 0 || opcode == CLOSE) {
                throw new EOFException("the server closed the WebSocket");
            }
            byte[] payload = new byte[readLength()];
            frames.readFully(payload);
            boolean last = (first & FINAL) != 0;
            if (opcode == PING) {
                lastPing.set(payload);
            } else if (opcode != PONG) {
                if (last && fragments == null) {
                    return payload;
                }
                fragments = fragments == null ? new ByteArrayOutputStream() : fragments;
                fragments.writeBytes(payload);
                if (last) {
                    return fragments.toByteArray();
                }
            }
        }
    }

    private int readLength() throws IOException {
        int length = frames.readUnsignedByte();
        return switch (length) {
            case SHORT_LENGTH -> frames.readUnsignedShort();
            case LONG_LENGTH -> Math.toIntExact(frames.readLong());
            default -> length;
        };
    }
}
