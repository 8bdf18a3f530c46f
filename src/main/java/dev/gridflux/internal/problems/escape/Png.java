package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** A PNG of up to sixteen colours. Written here because ImageIO needs the desktop module. */
final class Png {
    private static final byte[] SIGNATURE = "\u0089PNG\r\n\u001A\n".getBytes(ISO_8859_1);
    private static final byte BITS_PER_PIXEL = 4;
    private static final byte INDEXED = 3;

    private final int width;
    private final int height;
    private final int lineBytes;
    private final byte[] lines;
    private boolean firstIsClear;

    /** All in the first colour. */
    Png(int width, int height) {
        this.width = width;
        this.height = height;
        // Each line starts with its filter type; 0 is none.
        lineBytes = 1 + (width + 1) / 2;
        lines = new byte[lineBytes * height];
    }

    void set(int x, int y, int colour) {
        int at = y * lineBytes + 1 + x / 2;
        int shift = 4 - x % 2 * BITS_PER_PIXEL;
        lines[at] = (byte) ((lines[at] & ~(15 << shift)) | (colour << shift));
    }

    Png withClearFirstColour() {
        firstIsClear = true;
        return this;
    }

    /** {@code colours} are written like {@code #1e293b}. */
    String toDataUri(String... colours) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(SIGNATURE);
        byte[] header = new byte[13];
        ByteBuffer.wrap(header).putInt(width).putInt(height).put(BITS_PER_PIXEL).put(INDEXED);
        chunk(file, "IHDR", header);
        chunk(file, "PLTE", HexFormat.of().parseHex(String.join("", colours).replace("#", "")));
        if (firstIsClear) {
            chunk(file, "tRNS", new byte[1]);
        }
        chunk(file, "IDAT", deflated(lines));
        chunk(file, "IEND", new byte[0]);
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(file.toByteArray());
    }

    private static void chunk(ByteArrayOutputStream file, String type, byte[] data) {
        byte[] chunk = new byte[data.length + 12];
        ByteBuffer writer = ByteBuffer.wrap(chunk);
        writer.putInt(data.length).put(type.getBytes(ISO_8859_1)).put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk, 4, data.length + 4);
        writer.putInt((int) checksum.getValue());
        file.writeBytes(chunk);
    }

    private static byte[] deflated(byte[] data) {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (DeflaterOutputStream stream = new DeflaterOutputStream(deflated)) {
            stream.write(data);
        } catch (IOException notInMemory) {
            throw new UncheckedIOException(notInMemory);
        }
        return deflated.toByteArray();
    }
}
