package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.spi.Deadline;
import java.util.stream.Stream;

/** The operation {@code check}, which is the same for every problem: its {@code solve} members and a submission. */
public record Check<A extends Answer>(Puzzle<A> puzzle, Submission submission) implements Task<Judgement> {
    /** The decoded text, a token as long as all of it, and the numbers read from it. */
    private static final int BYTES_PER_SUBMITTED_BYTE = 6;

    public static Operation<Check<?>> of(Operation<? extends Puzzle<?>> solve) {
        return new Operation<>(
                "check",
                Stream.concat(solve.members().stream(), Stream.of("submission")).toList(),
                members -> (long) BYTES_PER_SUBMITTED_BYTE * members.sizeBytes("submission"),
                (members, limits) -> {
                    Puzzle<?> puzzle = solve.validator().apply(members, limits);
                    return new Check<>(puzzle, Submission.of(members.required("submission")));
                });
    }

    @Override
    public Judgement solve(Deadline deadline) {
        return solveOn(TaskThread.alone(deadline));
    }

    @Override
    public Judgement solveOn(TaskThread thread) {
        return Judgement.of(puzzle, submission, () -> puzzle.solveOn(thread));
    }

    @Override
    public boolean mayRunLong() {
        return puzzle.mayRunLong();
    }
}
