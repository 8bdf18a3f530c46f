package dev.gridflux.internal.problems;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.spi.Deadline;
import java.time.Duration;
import java.util.Optional;

/** A valid job, ready to solve. It is immutable and holds no reference to the job's line. */
public interface Task<A extends Answer> {
    /**
     * Gives the same answer every time, but for ties on a kept field and for the best one found by a deadline. Asks the deadline
     * at least once a millisecond or so.
     */
    A solve(Deadline deadline);

    /** On the calling thread, outside any engine. */
    default A solveWithin(Duration timeout) {
        try {
            return solve(Deadlines.after(timeout));
        } catch (JobException error) {
            throw Deadlines.explain(error, timeout);
        }
    }

    /** As {@link #solve(Deadline)}, within an engine. */
    default A solveOn(TaskThread thread) {
        return solve(thread);
    }

    /** Whether solving may take long although the job is small, so that it needs a permit to pause. */
    default boolean mayRunLong() {
        return false;
    }

    /** What a person should know of how the job was read. Commands print it on standard error. */
    default Optional<String> describe(A answer) {
        return answer.remark();
    }

    /** An SVG document of the job with its answer. */
    default String draw(A answer) {
        throw Errors.invalid("op", "this op has no picture");
    }
}
