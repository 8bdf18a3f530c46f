package dev.gridflux.internal.wire;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import java.time.Duration;

/** A job whose envelope is valid. Its fields are views of its line. */
public record Envelope(Operation<?> operation, Fields fields, Duration timeout) {
    public Task<?> validate(Limits limits) {
        return operation.validator().apply(fields, limits);
    }

    /** A job given as text gets its answer as text too. */
    public boolean wantsOutput() {
        return fields.optional("input") != null
                && !operation.name().equals("check")
                && !operation.name().equals("read")
                && !operation.name().equals("keep");
    }
}
