package dev.gridflux.internal.server.body;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * The disk space that a server's {@link SpillQueue}s share. One thread does all their I/O, and is never interrupted,
 * which would close a file.
 */
public final class SpillSpace implements AutoCloseable {
    private final Path folder;
    private final long maxBytes;
    private final ExecutorService thread = DaemonThreads.pool("gridflux-spill", 1);
    private volatile long usedBytes;

    public SpillSpace(Path folder, long maxBytes) {
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    public SpillQueue newQueue() {
        return new SpillQueue(this);
    }

    public long maxBytesPerRequest() {
        return maxBytes / 4;
    }

    public long usedBytes() {
        return usedBytes;
    }

    /** Whether another request might find too little room. */
    public boolean isCrowded() {
        return usedBytes > maxBytes / 2;
    }

    /** The queues must have been closed. */
    @Override
    public void close() {
        thread.shutdown();
    }

    /** Only this thread may call the methods below. */
    Executor thread() {
        return thread;
    }

    /** Unix removes its name on opening, and Windows removes the file with the process, so a crash leaves nothing. */
    FileChannel newFile() throws IOException {
        return FileChannel.open(Files.createTempFile(folder, "gridflux-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** A negative number gives bytes back. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void reserve(long bytes) {
        if (usedBytes + bytes > maxBytes) {
            throw new SpillLimitException(
                    "other requests fill the " + maxBytes + " bytes of temporary space (maxSpillBytes)");
        }
        usedBytes += bytes;
    }
}
