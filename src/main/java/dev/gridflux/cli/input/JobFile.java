package dev.gridflux.cli.input;

import dev.gridflux.cli.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One job file as people save it, read as NDJSON. */
public final class JobFile implements AutoCloseable {
    private static final int CHUNK_BYTES = 128 * 1024;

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

    /** Blocks for the next chunk, which may be empty. The last ends with a line end, and null follows it. */
    public byte @Nullable [] nextChunk() {
        if (ended) {
            return null;
        }
        try {
            if (utf8 == null) {
                utf8 = Encodings.asUtf8(file);
            }
            int size = utf8.read(buffer);
            ended = size < 0;
            return ended ? layout.finish() : layout.convert(buffer, size);
        } catch (IOException e) {
            String cause = e instanceof CharacterCodingException ? "it is not UTF-8 or UTF-16 text" : e.getMessage();
            throw new UsageException("cannot read " + name + ": " + cause);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(file);
    }
}
