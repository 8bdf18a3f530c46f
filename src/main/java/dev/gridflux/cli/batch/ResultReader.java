package dev.gridflux.cli.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputLines;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.protocol.Framer;
import dev.gridflux.internal.protocol.Framing;
import dev.gridflux.internal.protocol.Line;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads the whole lines of a results file, which a crash may have cut anywhere. */
final class ResultReader implements AutoCloseable {
    private static final int CHUNK_BYTES = 128 * 1024;

    private final Path file;
    private final InputStream packed;
    private final Framer framer = new Framer(Framing.LINES, InputLines.MAX_LINE_BYTES);
    private final byte[] buffer = new byte[CHUNK_BYTES];
    private @Nullable InputStream in;
    private long size;
    private long wholeBytes;
    private long count;
    private boolean cut;

    ResultReader(Path file) throws IOException {
        this.file = file;
        packed = new FileInputStream(file.toFile());
    }

    /** The next whole line, or null after the last. */
    @Nullable
    Reply next() throws IOException {
        Line line;
        while ((line = framer.next()) == null) {
            int more = read();
            if (more < 0) {
                checkRest();
                return null;
            }
            size += more;
            framer.feed(Arrays.copyOf(buffer, more));
        }
        count++;
        try {
            return new Reply(line.toByteArray());
        } catch (IllegalArgumentException e) {
            throw noResult();
        }
    }

    /** After the last line: whether the file stops in the middle of a line or of its archive. */
    boolean isCut() {
        return cut;
    }

    /** After the last line: the unpacked size of the whole lines. */
    long wholeBytes() {
        return wholeBytes;
    }

    /** The refusal of the line that was read last. */
    UsageException noResult() {
        return new UsageException("cannot resume " + file + ": its line " + count + " is no result of a batch");
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(in, packed);
    }

    private int read() throws IOException {
        try {
            if (in == null) {
                in = LineWriter.isGzip(file) ? new GZIPInputStream(packed, CHUNK_BYTES) : packed;
            }
            return in.read(buffer);
        } catch (EOFException cutArchive) {
            cut = true;
            return -1;
        }
    }

    /** Only the start of a result may be thrown away, or the zeros that a power cut leaves in its place. */
    private void checkRest() {
        wholeBytes = size - framer.partialBytes();
        framer.end();
        Line rest = framer.next();
        if (rest != null) {
            cut = true;
            count++;
            String start = new String(rest.bytes(), 0, Math.min(rest.size(), 8), ISO_8859_1);
            if (Stream.of("{\"id\":", "{\"meta\":", "{\"line\":", "\0")
                    .noneMatch(head -> head.startsWith(start) || start.startsWith(head))) {
                throw noResult();
            }
        }
    }
}
