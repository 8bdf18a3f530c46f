package dev.gridflux.internal.pipeline.output;

import dev.gridflux.internal.pipeline.job.EncodedBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts a stream's results back in the order of its jobs. Used by one thread at a time. */
public final class InputOrder {
    private final Map<Long, EncodedBatch> early = new HashMap<>();
    private long nextPosition;

    /** Takes a batch, and returns those that may now leave. */
    public List<EncodedBatch> add(EncodedBatch batch) {
        early.put(batch.position(), batch);
        List<EncodedBatch> due = new ArrayList<>(1);
        for (EncodedBatch next; (next = early.remove(nextPosition)) != null; nextPosition += next.size()) {
            due.add(next);
        }
        return due;
    }
}
