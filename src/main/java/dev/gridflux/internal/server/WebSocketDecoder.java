package dev.gridflux.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Output;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.util.List;

/**
 * Turns a client's WebSocket data frames (RFC 6455, section 5) into NDJSON: one binary frame per read, in which the end
 * of each message is a line end. Control frames go on unchanged to Netty's decoder.
 *
 * <p>That decoder would hold a frame until it is whole, 32 MiB a connection outside any budget; hand over small
 * messages one by one, each a batch of its own; and end the stream for bad UTF-8, which should be one job's error.
 */
final class WebSocketDecoder extends ByteToMessageDecoder {
    private static final int FINAL = 0x80;
    private static final int CONTINUATION = 0;
    private static final int BINARY = 2;
    private static final int CONTROL = 0x08;
    private static final int MASKED = 0x80;
    private static final int SHORTEST_HEADER_BYTES = 6;

    private static final int CLOSE = 8;
    private static final int PONG = 10;

    /** The message fits a Close frame, and quotes nothing. */
    static final class BadFrameException extends CorruptedFrameException {
        BadFrameException(String rule) {
            super(rule);
        }
    }

    private boolean failed;
    private boolean inMessage;
    private boolean lastFrame;
    private boolean endsInNewline;
    private long payloadLeft;

    /** The masking key, turned so that its lowest byte is for the next byte of the payload. */
    private int mask;

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (failed) {
            in.skipBytes(in.readableBytes());
            return;
        }
        if (payloadLeft == 0 && isControl(in)) {
            passControlFrame(in, out);
            return;
        }
        // A header is longer than the line end that its frame may add.
        Output lines = new Output(in.readableBytes() + 1);
        while (in.isReadable() && (payloadLeft > 0 || readHeader(in))) {
            unmask(in, (int) Math.min(payloadLeft, in.readableBytes()), lines);
            if (payloadLeft == 0 && lastFrame) {
                lines.raw(endsInNewline ? "" : "\n");
                endsInNewline = false;
            }
        }
        if (lines.size() > 0) {
            out.add(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(lines.reserve(0), 0, lines.size())));
        }
    }

    private void unmask(ByteBuf in, int size, Output lines) {
        byte[] bytes = lines.reserve(size);
        int at = lines.size();
        int end = at + size;
        in.readBytes(bytes, at, size);
        for (long twice = Integer.toUnsignedLong(mask) * 0x1_0000_0001L; at < end - 7; at += 8) {
            Bytes.putLong(bytes, at, Bytes.longAt(bytes, at) ^ twice);
        }
        for (; at < end; at++, mask = Integer.rotateRight(mask, 8)) {
            bytes[at] ^= (byte) mask;
        }
        lines.setSize(end);
        payloadLeft -= size;
        endsInNewline = size == 0 ? endsInNewline : bytes[end - 1] == '\n';
    }

    /** Reads a data frame's header, if all of one is next. */
    private boolean readHeader(ByteBuf in) {
        if (in.readableBytes() < 2 || isControl(in)) {
            return false;
        }
        int kind = in.getUnsignedByte(in.readerIndex()) & ~FINAL;
        int length = in.getUnsignedByte(in.readerIndex() + 1) - MASKED;
        require(length >= 0, "a client's frame must be masked");
        require(kind <= BINARY, "a reserved opcode or bit");
        require((kind == CONTINUATION) == inMessage, "the fragments of a message are out of order");
        if (in.readableBytes() < SHORTEST_HEADER_BYTES + (length == 126 ? 2 : length == 127 ? 8 : 0)) {
            return false;
        }
        lastFrame = (in.readUnsignedShort() >> 8 & FINAL) != 0;
        inMessage = !lastFrame;
        long payload = length == 126 ? in.readUnsignedShort() : length == 127 ? in.readLong() : length;
        require(payload >= 0, "a frame's length is negative");
        payloadLeft = payload;
        mask = in.readIntLE();
        return true;
    }

    private static boolean isControl(ByteBuf in) {
        return in.readableBytes() >= 2 && (in.getByte(in.readerIndex()) & CONTROL) != 0;
    }

    private void passControlFrame(ByteBuf in, List<Object> out) {
        int kind = in.getUnsignedByte(in.readerIndex()) - FINAL;
        int length = in.getUnsignedByte(in.readerIndex() + 1) - MASKED;
        require(kind >= CLOSE && kind <= PONG, "a reserved opcode or bit, or a control frame in fragments");
        require(length >= 0 && length < 126, "a control frame must be masked, and at most 125 bytes long");
        if (in.readableBytes() >= SHORTEST_HEADER_BYTES + length) {
            require(
                    kind != CLOSE || length == 0 || isValidClose(in, length),
                    "a Close frame has a known status, and a reason in UTF-8");
            out.add(in.readRetainedSlice(SHORTEST_HEADER_BYTES + length));
        }
    }

    /** Netty's decoder would close on a bad one without a reply. */
    private static boolean isValidClose(ByteBuf frame, int length) {
        int key = frame.readerIndex() + 2;
        ByteBuf body = Unpooled.wrappedBuffer(new byte[length]);
        for (int at = 0; at < length; at++) {
            body.setByte(at, frame.getByte(key + Integer.BYTES + at) ^ frame.getByte(key + at % Integer.BYTES));
        }
        return length >= 2
                && WebSocketCloseStatus.isValidStatusCode(body.readShort())
                && ByteBufUtil.isText(body, UTF_8);
    }

    private void require(boolean valid, String rule) {
        if (!valid) {
            failed = true;
            throw new BadFrameException(rule);
        }
    }
}
