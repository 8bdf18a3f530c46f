package dev.gridflux.internal.wire;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import java.time.Duration;

/** A job whose envelope is valid. Its members are views of its line. */
public record Envelope(Operation<?> operation, JobMembers members, Duration timeout) {
    public Task<?> validate(Limits limits) {
        return operation.validator().apply(members, limits);
    }

    /** A job given as text gets its answer as text too. */
    public boolean wantsOutput() {
        return members.optional("input") != null && operation.hasTextAnswer();
    }
}
