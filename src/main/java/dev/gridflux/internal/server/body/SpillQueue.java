package dev.gridflux.internal.server.body;

import static dev.gridflux.internal.server.body.SpillFile.BLOCK_BYTES;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One request's bytes on disk, first in, first out. Any thread may call it, and none waits. */
public final class SpillQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SpillQueue.class);

    private final SpillFile file;

    /** The file's block for each of the queue's, which are numbered from its first byte ever. */
    private final Map<Long, Integer> blocks = new HashMap<>();

    private long head;
    private long tail;
    private boolean closed;
    private boolean warned;
    private volatile long size;

    SpillQueue(SpillFile file) {
        this.file = file;
    }

    public long size() {
        return size;
    }

    /** Reads all of {@code body}, and only then passes it on. Fails with a {@link SpillLimitException} if it finds no room. */
    public Flux<ByteBuffer> buffer(Flux<ByteBuffer> body) {
        return body.map(Buffers::copy)
                .concatMap(chunk -> Mono.fromFuture(append(chunk), true), 0)
                .thenMany(Mono.fromFuture(this::poll, true).repeat().takeWhile(bytes -> bytes.length > 0))
                .map(ByteBuffer::wrap);
    }

    /** Adds all of the bytes or, with a {@link SpillLimitException}, none. */
    CompletableFuture<Void> append(byte[] bytes) {
        return CompletableFuture.runAsync(() -> write(bytes), file.thread());
    }

    /** Takes up to a block of the oldest bytes; none if the queue is empty. */
    CompletableFuture<byte[]> poll() {
        return CompletableFuture.supplyAsync(this::read, file.thread());
    }

    @Override
    public void close() {
        file.thread().execute(() -> {
            closed = true;
            size = 0;
            blocks.values().forEach(file::free);
            blocks.clear();
        });
    }

    private void write(byte[] bytes) {
        if (closed) {
            return;
        }
        if (size + bytes.length > file.maxBytesPerRequest()) {
            throw new SpillLimitException("a request may have " + file.maxBytesPerRequest()
                    + " bytes of temporary space (a quarter of maxSpillBytes)");
        }
        try {
            for (int done = 0, length; done < bytes.length; done += length) {
                long index = (tail + done) / BLOCK_BYTES;
                int offset = (int) ((tail + done) % BLOCK_BYTES);
                length = Math.min(bytes.length - done, BLOCK_BYTES - offset);
                if (!blocks.containsKey(index)) {
                    blocks.put(index, file.allocate());
                }
                file.write(requireNonNull(blocks.get(index)), offset, ByteBuffer.wrap(bytes, done, length));
            }
        } catch (IOException e) {
            if (!warned) {
                warned = true;
                LOG.warn("Cannot write a temporary file (java.io.tmpdir): {}", e.toString());
            }
            throw new SpillLimitException("the server cannot write a temporary file");
        }
        tail += bytes.length;
        size = tail - head;
    }

    private byte[] read() {
        int offset = (int) (head % BLOCK_BYTES);
        byte[] bytes = new byte[(int) Math.min(size, BLOCK_BYTES - offset)];
        if (bytes.length > 0) {
            long index = head / BLOCK_BYTES;
            try {
                file.read(requireNonNull(blocks.get(index)), offset, ByteBuffer.wrap(bytes));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            head += bytes.length;
            size = tail - head;
            if (head % BLOCK_BYTES == 0) {
                file.free(requireNonNull(blocks.remove(index)));
            }
        }
        return bytes;
    }
}
