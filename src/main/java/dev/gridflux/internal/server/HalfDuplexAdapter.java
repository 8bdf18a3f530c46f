package dev.gridflux.internal.server;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.http.Exchange;
import dev.gridflux.internal.pipeline.JobStream;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.server.body.ResultSpool;
import dev.gridflux.internal.server.body.SpillFile;
import dev.gridflux.internal.server.body.SpillQueue;
import dev.gridflux.internal.server.body.UploadMeter;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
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
    private final ServerSettings settings;
    private final SpillFile file;
    private final SpillQueue spilledBody;
    private final SpillQueue spilledResults;
    private final UploadMeter upload = new UploadMeter();
    private final ResultSpool results;

    HalfDuplexAdapter(Channel channel, JobStream jobs, ServerSettings settings, SpillFile file) {
        this.jobs = jobs;
        this.settings = settings;
        this.file = file;
        connection = ClientConnection.of(channel);
        spilledBody = file.newQueue();
        spilledResults = file.newQueue();
        results = new ResultSpool(spilledResults, channel.eventLoop());
    }

    /** 0 for a chunked body. Netty has checked the header. */
    static long contentLength(Exchange exchange) {
        String header = exchange.header(HttpHeaderNames.CONTENT_LENGTH);
        return header == null ? 0 : Long.parseLong(header);
    }

    Flux<ByteBuffer> input(Exchange exchange, Flux<ByteBuffer> body) {
        Flux<ByteBuffer> measured = upload.measure(body);
        if (contentLength(exchange) <= UNSPILLED_BODY_BYTES) {
            return measured;
        }
        // The stream sees none of the body until it is whole, and would take a long upload for idleness.
        return spilledBody.buffer(measured.doOnNext(chunk -> jobs.noteActivity()));
    }

    Flux<byte[]> output(Flux<byte[]> pieces) {
        return connection.checkedBy(this::check, results.relay(pieces)).doFinally(signal -> {
            spilledBody.close();
            spilledResults.close();
        });
    }

    private void check(long nowNanos) {
        long stallNanos = settings.stallTimeout().toNanos();
        long silentNanos = results.nanosSinceLastPiece(nowNanos);
        long blockedNanos = results.isBlocked() ? silentNanos : 0;
        boolean uploading = upload.isUploading();
        if (uploading && blockedNanos > Math.min(SPILL_DELAY_NANOS, stallNanos / 4)) {
            results.readAhead();
            String refusal = results.refusal();
            if (refusal != null && blockedNanos > stallNanos) {
                jobs.stop(End.OVERLOADED, refusal + "; read the results while sending, or send fewer jobs");
            }
        }
        // The stream cuts off a client that holds memory. This is the same rule for one that holds the disk.
        long stalledNanos = uploading ? Math.min(upload.stalledNanos(nowNanos), silentNanos) : blockedNanos;
        if (spilledBody.size() + spilledResults.size() > 0
                && stalledNanos
                        > (file.isCrowded()
                                ? stallNanos
                                : settings.idleTimeout().toNanos())) {
            connection.close();
        }
    }
}
