package dev.gridflux.internal.server.body;

import dev.gridflux.internal.engine.LogLine;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One request's bytes in a temporary file, first in, first out. The file goes whenever all of it has been read. Any
 * thread may call it, and none waits.
 */
public final class SpillQueue implements AutoCloseable {
    private static final int MOST_POLLED_BYTES = 64 * 1024;
    private static final Logger LOG = LoggerFactory.getLogger(SpillQueue.class);

    private final SpillSpace space;

    private @Nullable FileChannel file;
    private long head;
    private long tail;
    private boolean closed;
    private boolean warned;
    private volatile long size;

    SpillQueue(SpillSpace space) {
        this.space = space;
    }

    public long size() {
        return size;
    }

    /**
     * Reads all of {@code body}, and only then passes it on. Fails with a {@link SpillLimitException} if it finds no
     * room.
     */
    public Flux<ByteBuffer> buffer(Flux<ByteBuffer> body) {
        return body.map(Buffers::copy)
                .concatMap(chunk -> Mono.fromFuture(append(chunk), true), 0)
                .thenMany(Mono.fromFuture(this::poll, true).repeat().takeWhile(bytes -> bytes.length > 0))
                .map(ByteBuffer::wrap);
    }

    /** Adds all of the bytes or, with a {@link SpillLimitException}, none. */
    CompletableFuture<Void> append(byte[] bytes) {
        return CompletableFuture.runAsync(() -> write(bytes), space.thread());
    }

    /** Takes some of the oldest bytes; none if the queue is empty. */
    CompletableFuture<byte[]> poll() {
        return CompletableFuture.supplyAsync(this::read, space.thread());
    }

    @Override
    public void close() {
        space.thread().execute(() -> {
            closed = true;
            deleteFile();
        });
    }

    private void write(byte[] bytes) {
        if (closed) {
            return;
        }
        if (tail + bytes.length > space.maxBytesPerRequest()) {
            throw new SpillLimitException("a request may have " + space.maxBytesPerRequest()
                    + " bytes of temporary space (a quarter of maxSpillBytes)");
        }
        space.reserve(bytes.length);
        try {
            file = file != null ? file : space.newFile();
            Channels.newOutputStream(file.position(tail)).write(bytes);
        } catch (IOException e) {
            space.reserve(-bytes.length);
            if (!warned) {
                warned = true;
                LogLine.of("Cannot write a temporary file (java.io.tmpdir): {reason}", e.toString())
                        .writeTo(LOG.atWarn());
            }
            throw new SpillLimitException("the server cannot write a temporary file");
        }
        tail += bytes.length;
        size = tail - head;
    }

    private byte[] read() {
        byte[] bytes = new byte[(int) Math.min(size, MOST_POLLED_BYTES)];
        try {
            if (file != null) {
                new DataInputStream(Channels.newInputStream(file.position(head))).readFully(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        head += bytes.length;
        size = tail - head;
        if (size == 0) {
            deleteFile();
        }
        return bytes;
    }

    private void deleteFile() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            LogLine.of("Cannot close a temporary file (java.io.tmpdir): {reason}", e.toString())
                    .writeTo(LOG.atWarn());
        }
        space.reserve(-tail);
        file = null;
        head = 0;
        tail = 0;
        size = 0;
    }
}
