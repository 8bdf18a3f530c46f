package dev.gridflux.internal.problems.queens;

import dev.gridflux.internal.formats.Fields;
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
    private static final List<String> SOLVE_FIELDS = List.of("queens", "size", "input", "bestEffort");
    private static final List<String> PUZZLE_FIELDS = List.of("queens", "size", "input");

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
                "solve", SOLVE_FIELDS, QueensProblem::workingBytes, (fields, limits) -> QueensPuzzle.read(fields));
    }

    @Override
    public List<Operation<?>> moreOperations() {
        return List.of(
                new Operation<>(
                        "count",
                        PUZZLE_FIELDS,
                        QueensProblem::workingBytes,
                        (fields, limits) -> new Count(QueensPuzzle.read(fields))),
                new Operation<>(
                        "read", PUZZLE_FIELDS, QueensProblem::workingBytes, (fields, limits) -> readOnly(fields)));
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        return QueensGenerator.generate(recipe, random);
    }

    private static Task<BoardAsRead> readOnly(Fields fields) {
        QueensPuzzle puzzle = QueensPuzzle.read(fields);
        return deadline -> new BoardAsRead(puzzle.queens(), puzzle.size());
    }

    private static long workingBytes(Fields fields) {
        return ANSWER_BYTES + BYTES_PER_INPUT_BYTE * fields.sizeBytes("input");
    }

    private record Count(QueensPuzzle puzzle) implements Task<CountAnswer> {
        @Override
        public CountAnswer solve(Deadline deadline) {
            return puzzle.count(deadline);
        }

        @Override
        public boolean isSearch() {
            return true;
        }
    }
}
