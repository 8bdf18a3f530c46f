package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * A hidden file beside the results, with four bytes for each job that was read. Results alone cannot tell whose they
 * are, since jobs need no id. It also holds the lock, because the results file may be replaced while it is in use.
 */
final class JobChecksums implements AutoCloseable {
    private static final int UNKNOWN = 0;
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Path path;
    private final RandomAccessFile file;
    private final ByteBuffer read = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private final ByteBuffer unwritten = ByteBuffer.allocate(BUFFER_BYTES);
    private long nextRead;
    private long nextWritten;
    private boolean closed;

    /** Takes the lock on these results, or refuses. */
    JobChecksums(Path results) throws IOException {
        path = results.resolveSibling("." + results.getFileName() + ".jobs");
        file = new RandomAccessFile(path.toFile(), "rw");
        if (!tryLock()) {
            file.close();
            throw new UsageException("another batch is writing " + results);
        }
    }

    void clear() throws IOException {
        file.setLength(0);
    }

    /** Whether this is the job that was recorded in its place, or none was. */
    boolean matches(InputJob job) throws IOException {
        long skipped = (job.index() - nextRead) * Integer.BYTES;
        if (skipped + Integer.BYTES <= read.remaining()) {
            read.position(read.position() + (int) skipped);
        } else {
            file.getChannel().read(read.clear(), job.index() * Integer.BYTES);
            read.flip();
        }
        nextRead = job.index() + 1;
        int recorded = read.remaining() < Integer.BYTES ? UNKNOWN : read.getInt();
        return recorded == UNKNOWN || recorded == checksum(job);
    }

    synchronized void record(InputJob job) {
        if (job.index() != nextWritten || !unwritten.hasRemaining()) {
            flush();
        }
        unwritten.putInt(checksum(job));
        nextWritten = job.index() + 1;
    }

    /** To be called before results are written, so that no result is ever without its job's checksum. */
    synchronized void flush() {
        try {
            if (unwritten.position() > 0 && !closed) {
                file.seek(nextWritten * Integer.BYTES - unwritten.position());
                file.write(unwritten.array(), 0, unwritten.position());
            }
            unwritten.clear();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    /** Gives the lock back. A batch that was refused leaves no file behind. */
    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (file) {
            if (file.length() == 0) {
                Files.deleteIfExists(path);
            }
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private static int checksum(InputJob job) {
        CRC32C crc = new CRC32C();
        crc.update(job.bytes());
        return (int) crc.getValue() + Long.hashCode(job.line());
    }
}
