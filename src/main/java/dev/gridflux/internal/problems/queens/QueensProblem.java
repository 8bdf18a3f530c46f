package dev.gridflux.internal.problems.queens;

import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.random.RandomGenerator;

/** Place m queens on an n by n board so that none attacks another, with as few pawns between them as possible. */
public final class QueensProblem implements PuzzleProblem {
    private static final List<String> SOLVE_MEMBERS = List.of("queens", "size", "input", "bestEffort");
    private static final List<String> PUZZLE_MEMBERS = List.of("queens", "size", "input");

    /** The decoded text, and a token as long as all of it. */
    private static final long BYTES_PER_INPUT_BYTE = 6;

    private static final long ANSWER_BYTES = 512;

    @Override
    public String name() {
        return "queens";
    }

    @Override
    public List<String> aliases() {
        return List.of("rainhas");
    }

    @Override
    public List<String> features() {
        return List.of("bestEffort");
    }

    @Override
    public Operation<? extends Puzzle<?>> solve() {
        return new Operation<>(
                "solve", SOLVE_MEMBERS, QueensProblem::workingBytes, (members, limits) -> QueensPuzzle.read(members));
    }

    @Override
    public List<Operation<?>> moreOperations() {
        return List.of(
                new Operation<>(
                        "count",
                        PUZZLE_MEMBERS,
                        QueensProblem::workingBytes,
                        (members, limits) -> new Count(QueensPuzzle.read(members))),
                new Operation<>(
                        "read", PUZZLE_MEMBERS, QueensProblem::workingBytes, (members, limits) -> readOnly(members)));
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        return QueensGenerator.generate(recipe, random);
    }

    private static Task<BoardAsRead> readOnly(JobMembers members) {
        QueensPuzzle puzzle = QueensPuzzle.read(members);
        return deadline -> new BoardAsRead(puzzle.queens(), puzzle.size());
    }

    private static long workingBytes(JobMembers members) {
        return ANSWER_BYTES + BYTES_PER_INPUT_BYTE * members.sizeBytes("input");
    }

    private record Count(QueensPuzzle puzzle) implements Task<CountAnswer> {
        @Override
        public CountAnswer solve(Deadline deadline) {
            return puzzle.count(deadline);
        }

        @Override
        public boolean mayRunLong() {
            return true;
        }
    }
}
