package dev.gridflux.internal.pipeline;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.pipeline.job.Batch;
import dev.gridflux.internal.pipeline.job.BatchMemory;
import dev.gridflux.internal.pipeline.job.EncodedBatch;
import dev.gridflux.internal.pipeline.job.Outcome;
import dev.gridflux.internal.pipeline.output.ResultWriter;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;

/** Writes results as lines. Short ones are written at once; long ones stay compact until the client takes them. */
record SerializeStage(Scheduler forLongResults, StageTimer timer, Supplier<String> client)
        implements Function<Batch<Outcome>, EncodedBatch> {
    /** As memory runs out pieces shrink to these sizes, so that a client which then stalls holds little of it. */
    private static final int LEAST_PIECE_BYTES = 2048;

    private static final int LEAST_PIECE_BYTES_OF_LARGE_JOB = 16 * 1024;

    /** The buffer, the piece that the socket has, and the next. */
    private static final int PIECES_IN_FLIGHT = 3;

    @Override
    public EncodedBatch apply(Batch<Outcome> batch) {
        BatchMemory memory = batch.memory();
        int size = batch.size();
        ResultWriter writer = new ResultWriter(batch.jobs(), client);
        batch.jobs().clear();
        long maxBytes = writer.maxBytes();
        Flux<EncodedBatch.Piece> pieces = maxBytes <= (long) PIECES_IN_FLIGHT * pieceBytes(memory)
                ? atOnce(writer, (int) maxBytes, memory)
                : onDemand(writer, writer.heldBytes(), memory);
        return new EncodedBatch(batch.position(), size, batch.arrival(), memory, pieces);
    }

    private Flux<EncodedBatch.Piece> atOnce(ResultWriter writer, int maxBytes, BatchMemory memory) {
        EncodedBatch.Piece piece = write(writer, new Output(maxBytes / 4, Integer.MAX_VALUE));
        memory.hold(piece.bytes().length);
        return Flux.just(piece);
    }

    private Flux<EncodedBatch.Piece> onDemand(ResultWriter writer, long heldBytes, BatchMemory memory) {
        memory.hold(heldBytes);
        return Flux.<EncodedBatch.Piece, Output>generate(
                        () -> {
                            int pieceBytes = pieceBytes(memory);
                            memory.hold(heldBytes + (long) PIECES_IN_FLIGHT * pieceBytes);
                            // Writers run a little over, and that should not double the buffer.
                            return new Output(pieceBytes + pieceBytes / 4, pieceBytes);
                        },
                        (out, sink) -> {
                            sink.next(write(writer, out));
                            if (writer.isDone()) {
                                sink.complete();
                            }
                            return out;
                        })
                .subscribeOn(forLongResults)
                .limitRate(1);
    }

    private EncodedBatch.Piece write(ResultWriter writer, Output out) {
        return timer.time(PipelineObserver.Step.SERIALIZE, () -> writer.nextPiece(out));
    }

    private static int pieceBytes(BatchMemory memory) {
        double ease = Math.pow(Math.min(1, memory.freeFraction() / 0.75), 6);
        int least = memory.hasLargeLines() ? LEAST_PIECE_BYTES_OF_LARGE_JOB : LEAST_PIECE_BYTES;
        return Math.max(least, (int) (Output.PIECE_BYTES * ease));
    }
}
