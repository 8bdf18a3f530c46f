package dev.gridflux.internal.server.body;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.handler.codec.compression.DecompressionException;
import io.netty.handler.codec.compression.Decompressor;
import io.netty.handler.codec.compression.JdkZlibDecompressor;
import io.netty.handler.codec.compression.ZlibWrapper;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Unpacks bodies a piece at a time, on demand, and off the event loops: a chunk can grow a thousandfold. */
public final class Gunzip implements AutoCloseable {
    private static final int PIECE_BYTES = 64 * 1024;
    private static final ByteBufAllocator HEAP = new UnpooledByteBufAllocator(false, true);

    private final ExecutorService threads;
    private final Scheduler scheduler;

    public Gunzip(int threadCount) {
        threads = DaemonThreads.pool("gridflux-gunzip", threadCount);
        // As a plain executor, so that a cancellation interrupts nothing.
        scheduler = Schedulers.fromExecutor(threads);
    }

    /** Fails with a {@link DecompressionException} if the bytes are not gzip, are damaged, or end too soon. */
    public Flux<ByteBuffer> unpack(Flux<ByteBuffer> packed) {
        return Flux.using(
                Unpacker::new,
                unpacker -> packed.map(Buffers::copy)
                        .concatMap(chunk -> pieces(unpacker, chunk), 0)
                        .concatWith(Mono.<byte[]>fromRunnable(unpacker::end).subscribeOn(scheduler))
                        .map(ByteBuffer::wrap),
                unpacker -> threads.execute(unpacker::close));
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** Each piece is a task of its own, so that requests take turns. */
    private Flux<byte[]> pieces(Unpacker unpacker, byte[] chunk) {
        ByteBuf input = Unpooled.wrappedBuffer(chunk);
        return Mono.fromSupplier(() -> unpacker.next(input))
                .subscribeOn(scheduler)
                .repeat()
                .takeWhile(piece -> piece.length > 0);
    }

    private static final class Unpacker {
        @GuardedBy("this")
        private final Decompressor gzip = JdkZlibDecompressor.builder()
                .wrapper(ZlibWrapper.GZIP)
                .decompressConcatenated(true)
                .maxAllocation(PIECE_BYTES)
                .build(HEAP);

        @GuardedBy("this")
        private boolean fed;

        @GuardedBy("this")
        private boolean closed;

        /** Empty once all of the input is unpacked. */
        synchronized byte[] next(ByteBuf input) {
            while (!closed) {
                if (gzip.status() == Decompressor.Status.NEED_OUTPUT) {
                    ByteBuf output = gzip.takeOutput();
                    byte[] piece = ByteBufUtil.getBytes(output);
                    output.release();
                    if (piece.length > 0) {
                        return piece;
                    }
                } else if (input.isReadable()) {
                    fed = true;
                    gzip.addInput(input.readRetainedSlice(input.readableBytes()));
                } else {
                    break;
                }
            }
            return new byte[0];
        }

        synchronized void end() {
            if (!fed) {
                throw new DecompressionException("it is empty");
            }
            if (!closed) {
                gzip.endOfInput();
            }
        }

        synchronized void close() {
            closed = true;
            gzip.close();
        }
    }
}
