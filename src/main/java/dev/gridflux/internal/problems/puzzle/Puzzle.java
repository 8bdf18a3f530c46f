package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import java.util.function.Supplier;

/** A task whose answers can be judged. */
public interface Puzzle<A extends Answer> extends Task<A> {
    /**
     * Returns if the submission is one of the right answers. A submission that is both unreadable and illegal is
     * malformed.
     *
     * @param best solves this puzzle, which may take long: ask only once the submission is known to be legal
     * @throws Rejection for the first fault
     */
    void judge(Submission submission, Supplier<A> best);
}
