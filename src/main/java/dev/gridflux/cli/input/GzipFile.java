package dev.gridflux.cli.input;

import dev.gridflux.cli.UnreadableFileException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A gzip file's content. The JDK's reader is not used, since it takes a damaged or late member for the end of the file.
 * All that can be unpacked is given out before an {@link UnreadableFileException} is thrown.
 */
public final class GzipFile extends InputStream {
    private final PushbackInputStream packed;
    private final String name;
    private @Nullable GzipCompressorInputStream content;
    private @Nullable UnreadableFileException fault;

    public GzipFile(InputStream packed, String name) {
        this.packed = new PushbackInputStream(packed, 2);
        this.name = name;
    }

    public static boolean isNamedAsOne(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** The file as it is, unless its name or its first bytes say that it is packed. */
    public static InputStream unpackIfPacked(InputStream file, String name) throws IOException {
        GzipFile archive = new GzipFile(file, name);
        boolean marked = Arrays.equals(archive.peek(), new byte[] {0x1F, (byte) 0x8B});
        return marked || isNamedAsOne(name) ? archive : archive.packed;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        long before = unpackedBytes();
        try {
            if (fault == null) {
                return content().read(into, offset, length);
            }
        } catch (IOException e) {
            fault = new UnreadableFileException(name, e);
        }
        if (unpackedBytes() == before) {
            throw fault;
        }
        return (int) (unpackedBytes() - before);
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(content, packed);
    }

    private byte[] peek() throws IOException {
        byte[] start = packed.readNBytes(2);
        packed.unread(start);
        return start;
    }

    private GzipCompressorInputStream content() throws IOException {
        if (content == null) {
            if (peek().length < 2) {
                throw new EOFException();
            }
            content = GzipCompressorInputStream.builder()
                    .setInputStream(packed)
                    .setDecompressConcatenated(true)
                    .get();
        }
        return content;
    }

    private long unpackedBytes() {
        return content == null ? 0 : content.getBytesRead();
    }
}
