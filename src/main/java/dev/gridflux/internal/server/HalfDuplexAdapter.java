package dev.gridflux.internal.server;

import dev.gridflux.internal.engine.ClientLimits;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.engine.StallWatch;
import dev.gridflux.internal.listener.Exchange;
import dev.gridflux.internal.server.body.ResultSpool;
import dev.gridflux.internal.server.body.SpillQueue;
import dev.gridflux.internal.server.body.SpillSpace;
import dev.gridflux.internal.wire.End;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;

/**
 * Lets one request to {@code /v1/stream} work for a client that cannot send and read at once.
 *
 * <ul>
 *   <li>A body with a Content-Length goes to disk before any job starts, or is refused. A proxy may stop sending once it sees a response,
 *       and holding the results back instead would delay the first until the last job had started.
 *   <li>A chunked body is solved as it comes. If the client stops reading
 *       while it sends, its results go to disk.
 * </ul>
 */
final class HalfDuplexAdapter {
    /** Any socket takes this much in one write, so a client has sent it all before it can see a response. */
    private static final long UNSPILLED_BODY_BYTES = 16 * 1024;

    /** A client that reads takes a piece sooner than this, and gets backpressure instead of the disk. */
    private static final long SPILL_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final ClientConnection connection;
    private final JobStream jobs;
    private final ClientLimits limits;
    private final SpillSpace space;
    private final SpillQueue spilledBody;
    private final SpillQueue spilledResults;
    private final ResultSpool results;
    private final StallWatch watch;
    private final AtomicLong movedBytes = new AtomicLong();
    private volatile boolean uploading = true;
    private volatile boolean storing;

    HalfDuplexAdapter(Channel channel, JobStream jobs, ClientLimits limits, SpillSpace space) {
        this.jobs = jobs;
        this.limits = limits;
        watch = new StallWatch(limits, System.nanoTime());
        this.space = space;
        connection = ClientConnection.of(channel);
        spilledBody = space.newQueue();
        spilledResults = space.newQueue();
        results = new ResultSpool(spilledResults, channel.eventLoop(), jobs::noteRead);
    }

    /** 0 for a chunked body. Netty has checked the header. */
    static long contentLength(Exchange exchange) {
        String header = exchange.header(HttpHeaderNames.CONTENT_LENGTH);
        return header == null ? 0 : Long.parseLong(header);
    }

    Flux<ByteBuffer> input(Exchange exchange, Flux<ByteBuffer> body) {
        Flux<ByteBuffer> measured =
                body.doOnNext(chunk -> movedBytes.addAndGet(chunk.remaining())).doFinally(signal -> uploading = false);
        if (contentLength(exchange) <= UNSPILLED_BODY_BYTES) {
            return measured;
        }
        storing = true;
        // The stream sees none of the body until it is whole, and would take a long upload for idleness.
        return spilledBody.buffer(measured.doOnNext(chunk -> jobs.noteActivity()));
    }

    Flux<byte[]> output(Flux<Piece> pieces) {
        return connection
                .checkedBy(this::check, results.relay(pieces).doOnNext(piece -> movedBytes.addAndGet(piece.length)))
                .doFinally(signal -> {
                    spilledBody.close();
                    spilledResults.close();
                });
    }

    private void check(long nowNanos) {
        long stallNanos = limits.stallTimeout().toNanos();
        long blockedNanos = results.isBlocked() ? results.nanosSinceLastPiece(nowNanos) : 0;
        if (uploading && blockedNanos > Math.min(SPILL_DELAY_NANOS, stallNanos / 4)) {
            results.readAhead();
            String refusal = results.refusal();
            if (refusal != null && blockedNanos > stallNanos) {
                jobs.stop(End.OVERLOADED, refusal + "; read the results while sending, or send fewer jobs");
            }
        }
        // The stream watches a client that holds memory; this watches one that holds disk space.
        // While the server does not read from it, the client is not to blame for sending nothing.
        boolean waiting = uploading ? (storing || results.isBlocked()) && !connection.isUnread() : results.isBlocked();
        if (watch.isStalled(
                nowNanos, waiting, movedBytes.get(), spilledBody.size() + spilledResults.size(), space::isCrowded)) {
            connection.close();
        }
    }
}
