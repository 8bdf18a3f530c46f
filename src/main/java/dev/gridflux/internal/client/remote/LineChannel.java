package dev.gridflux.internal.client.remote;

import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Sinks;

/** A link's bytes as lines, on the event loop. Short lines written between two flushes leave as one chunk. */
final class LineChannel {
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final int LONGEST_COPIED_BYTES = 8 * 1024;
    private static final int CHUNKS_READ_AHEAD = 16;

    interface Receiver {
        /** An exception ends the channel. */
        void received(Reply reply);

        void ended(Cut cut);
    }

    private final ClientLoop loop;
    private final Receiver receiver;
    private final Sinks.Many<byte[]> outbound = Sinks.unsafe().many().unicast().onBackpressureBuffer();
    private final Output unflushed = new Output();
    private final Framer framer;

    private @Nullable Subscription inbound;
    private int chunksRequested;
    private boolean paused;
    private boolean active;
    private boolean closed;

    /** Connects, and sends {@code firstLine}. The receiver is called only in later tasks of the loop. */
    LineChannel(Link link, Cluster cluster, byte[] firstLine, Receiver receiver) {
        loop = cluster.loop;
        framer = Reply.newFramer(cluster.spillsResults);
        this.receiver = receiver;
        outbound.tryEmitNext(firstLine);
        link.exchange(outbound.asFlux()).subscribe(new Inbound());
    }

    void write(Line line) {
        if (line.size() > LONGEST_COPIED_BYTES) {
            flush();
            outbound.tryEmitNext(line.withLineEnd());
        } else if (unflushed
                        .raw(line.bytes(), line.start(), line.end())
                        .raw('\n')
                        .size()
                >= CHUNK_BYTES) {
            flush();
        }
    }

    /** {@code line} has its line end. */
    void writeControlLine(byte[] line) {
        unflushed.raw(line);
    }

    void flush() {
        if (unflushed.size() > 0) {
            outbound.tryEmitNext(unflushed.take());
        }
    }

    void setPaused(boolean pause) {
        paused = pause;
        requestChunks();
    }

    /** Whether bytes have come since the last call, or may have been kept away by a pause. */
    boolean takeActivity() {
        boolean wasActive = active || paused;
        active = false;
        return wasActive;
    }

    void close() {
        closed = true;
        if (inbound != null) {
            inbound.cancel();
        }
    }

    private void subscribed(Subscription subscription) {
        inbound = subscription;
        if (closed) {
            subscription.cancel();
        }
        requestChunks();
    }

    private void requestChunks() {
        if (inbound != null && !closed && !paused && chunksRequested <= CHUNKS_READ_AHEAD / 2) {
            int more = CHUNKS_READ_AHEAD - chunksRequested;
            chunksRequested = CHUNKS_READ_AHEAD;
            inbound.request(more);
        }
    }

    private void read(byte[] chunk) {
        chunksRequested--;
        active = true;
        try {
            framer.feed(chunk);
            for (Line line; !closed && (line = framer.next()) != null; ) {
                receiver.received(new Reply(line));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            end(Cut.of(e));
        }
        requestChunks();
    }

    private void end(Cut cut) {
        if (!closed) {
            close();
            receiver.ended(cut);
        }
    }

    private final class Inbound implements CoreSubscriber<byte[]> {
        @Override
        public void onSubscribe(Subscription subscription) {
            loop.execute(() -> subscribed(subscription));
        }

        @Override
        public void onNext(byte[] chunk) {
            loop.execute(() -> read(chunk));
        }

        @Override
        public void onError(Throwable failure) {
            loop.execute(() -> end(Cut.of(failure)));
        }

        @Override
        public void onComplete() {
            loop.execute(() -> end(Cut.disconnected("the connection was closed")));
        }
    }
}
