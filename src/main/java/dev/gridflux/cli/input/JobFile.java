package dev.gridflux.cli.input;

import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One job file as people save it, read as NDJSON. */
public final class JobFile implements AutoCloseable {
    private static final int CHUNK_BYTES = 128 * 1024;

    /** A size, such as a queens puzzle is, or the second line of a grid or a picture. */
    private static final String PUZZLE = "\\s*+(?:\\d++[ \\t]++\\d++\\s*+|[^\\n]++\\n\\s*+\\S(?s).*)";

    private final InputStream file;
    private final String name;
    private final JobLayout layout = new JobLayout();
    private final byte[] buffer = new byte[CHUNK_BYTES];
    private @Nullable InputStream utf8;
    private boolean ended;

    public JobFile(InputStream file, String name) {
        this.file = file;
        this.name = name;
    }

    /** Blocks for the next chunk, which is lent and may be empty. The last ends with a line end, and null follows it. */
    public @Nullable ByteBuffer nextChunk() {
        try {
            return ended ? null : utf8 == null ? firstChunk() : convertNext(utf8);
        } catch (IOException e) {
            String cause = e instanceof CharacterCodingException ? "it is not UTF-8 or UTF-16 text" : e.getMessage();
            throw new UsageException("cannot read " + name + ": " + cause);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(utf8, file);
    }

    /** Reads as far as the first job. A file with none is refused if it looks like a puzzle. */
    private ByteBuffer firstChunk() throws IOException {
        utf8 = Encodings.asUtf8(GzipFile.unpackIfPacked(file, name));
        Output start = new Output();
        while (!ended && start.size() < CHUNK_BYTES) {
            if (opensAJob(start.raw(convertNext(utf8)))) {
                return ByteBuffer.wrap(start.take());
            }
        }
        if (start.toString().matches(PUZZLE)) {
            throw new UsageException(
                    name + " holds no job, and looks like a puzzle: to solve each file as one, add --problem NAME");
        }
        return ByteBuffer.wrap(start.take());
    }

    /** A picture may hold a brace by chance, but it also holds zeros. */
    private static boolean opensAJob(Output start) {
        int brace = Bytes.indexOf(start.reserve(0), 0, start.size(), '{');
        return brace >= 0 && Bytes.indexOf(start.reserve(0), 0, brace, '\0') < 0;
    }

    private ByteBuffer convertNext(InputStream text) throws IOException {
        int size = text.read(buffer);
        ended = size < 0;
        return ended ? layout.finish() : layout.convert(buffer, size);
    }
}
