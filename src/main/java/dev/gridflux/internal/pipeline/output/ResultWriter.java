package dev.gridflux.internal.pipeline.output;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.pipeline.job.EncodedBatch;
import dev.gridflux.internal.pipeline.job.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes results one after another, a piece at a time. Used by one thread at a time. */
public final class ResultWriter {
    private final Deque<Outcome> unwritten;
    private @Nullable PieceWriter begun;

    private final Supplier<String> client;

    public ResultWriter(List<Outcome> outcomes, Supplier<String> client) {
        this.client = client;
        unwritten = new ArrayDeque<>(outcomes);
    }

    /** An upper bound on what the results not yet begun will take. */
    public long maxBytes() {
        long bytes = 0;
        for (Outcome outcome : unwritten) {
            bytes += outcome.result().maxBytes();
        }
        return bytes;
    }

    /** Roughly the memory that they hold until then. */
    public long heldBytes() {
        return unwritten.stream()
                .mapToLong(outcome -> outcome.result().heldBytes())
                .sum();
    }

    public boolean isDone() {
        return begun == null && unwritten.isEmpty();
    }

    /**
     * Writes until {@code out} is full, and takes what it holds. A result that cannot be written becomes an error. Only
     * if part of its line has left in an earlier piece is the failure thrown, since nothing can then be put right.
     */
    public EncodedBatch.Piece nextPiece(Output out) {
        List<EncodedBatch.Answered> results = new ArrayList<>();
        if (begun != null && begun.writeTo(out)) {
            begun = null;
        }
        while (begun == null && !unwritten.isEmpty() && !out.isFull()) {
            Outcome outcome = unwritten.remove();
            int lineStart = out.size();
            try {
                begin(outcome, out);
            } catch (RuntimeException | Error e) {
                out.rollBack(lineStart);
                outcome = Outcome.failed(outcome.header(), e);
                begin(outcome, out);
            }
            outcome.logBug(client);
            count(results, outcome.header().problem(), outcome.errorCode());
        }
        return new EncodedBatch.Piece(out.take(), results);
    }

    private static void count(List<EncodedBatch.Answered> results, String problem, @Nullable ErrorCode error) {
        int last = results.size() - 1;
        boolean alike = last >= 0
                && results.get(last).problem().equals(problem)
                && Objects.equals(results.get(last).error(), error);
        results.add(new EncodedBatch.Answered(
                problem, error, alike ? results.remove(last).count() + 1 : 1));
    }

    private void begin(Outcome outcome, Output out) {
        PieceWriter writer = outcome.result().writer();
        begun = writer.writeTo(out) ? null : writer;
    }
}
