package dev.gridflux.internal.pipeline.job;

import dev.gridflux.api.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * A batch's results as bytes.
 *
 * @param position how many of the stream's jobs come before them
 * @param pieces to be subscribed to once
 */
public record EncodedBatch(long position, int size, Arrival arrival, BatchMemory memory, Flux<Piece> pieces) {
    /** Whole lines and parts of lines, with the results that begin in them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too long to copy.
    public record Piece(byte[] bytes, List<Answered> results) {}

    /** Consecutive results that are counted alike. */
    public record Answered(String problem, @Nullable ErrorCode error, int count) {}
}
