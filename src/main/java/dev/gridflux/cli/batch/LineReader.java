package dev.gridflux.cli.batch;

import dev.gridflux.cli.UnreadableFileException;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.SpilledLine;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole lines of a file that a batch wrote, and that a crash may have cut anywhere. The zeros that a power cut
 * leaves at a file's end are no part of it. A line that is kept in a temporary file lasts until the next is read.
 */
final class LineReader implements Closeable {
    private static final int CHUNK_BYTES = 128 * 1024;

    private final InputStream in;
    private final Framer framer;
    private final byte[] buffer = new byte[CHUNK_BYTES];
    private @Nullable SpilledLine spilled;
    private @Nullable UnreadableFileException damage;
    private long size;

    LineReader(Path file, int maxHeldBytes) throws IOException {
        framer = new Framer(maxHeldBytes).spilling(true);
        InputStream written = BoundedInputStream.builder()
                .setMaxCount(sizeWithoutZeros(file))
                .setInputStream(new FileInputStream(file.toFile()))
                .get();
        in = GzipFile.isNamedAsOne(file.toString()) ? new GzipFile(written, file.toString()) : written;
    }

    /** The next whole line, or null after the last. */
    @Nullable
    Line next() throws IOException {
        IOUtils.close(spilled);
        Line line;
        while ((line = framer.next()) == null) {
            int more = read();
            if (more < 0) {
                return null;
            }
            size += more;
            framer.feed(Arrays.copyOf(buffer, more));
        }
        spilled = line.spilled();
        return line;
    }

    /** After the last line: the unpacked size of the whole lines. */
    long wholeBytes() {
        return size - framer.partialBytes();
    }

    /** After the last line, once: what follows it, as far as a line is held in memory. */
    byte[] rest() {
        framer.end();
        Line rest = framer.next();
        spilled = rest == null ? null : rest.spilled();
        return spilled != null ? spilled.head(Reply.MAX_HELD_BYTES) : rest != null ? rest.toByteArray() : new byte[0];
    }

    /** After the last line: the fault of an archive that is worse off than cut short. */
    @Nullable
    UsageException damage() {
        return damage == null || damage.isCutShort() ? null : damage;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(in, spilled);
    }

    private int read() throws IOException {
        try {
            return in.read(buffer);
        } catch (UnreadableFileException e) {
            damage = e;
            return -1;
        }
    }

    private long sizeWithoutZeros(Path file) throws IOException {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r")) {
            for (long end = bytes.length(); end > 0; ) {
                int length = (int) Math.min(end, buffer.length);
                bytes.seek(end - length);
                bytes.readFully(buffer, 0, length);
                for (; length > 0; length--, end--) {
                    if (buffer[length - 1] != 0) {
                        return end;
                    }
                }
            }
            return 0;
        }
    }
}
