package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Problem;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A built-in problem: its jobs can be generated, and its answers judged. */
public interface PuzzleProblem extends Problem {
    /** The operation {@code solve}. Its puzzles can judge, which gives the problem {@code check} as well. */
    Operation<? extends Puzzle<?>> solve();

    /** Operations besides {@code solve} and {@code check}. */
    default List<Operation<?>> moreOperations() {
        return List.of();
    }

    @Override
    default List<Operation<?>> operations() {
        return Stream.concat(Stream.of(solve(), Check.of(solve())), moreOperations().stream())
                .toList();
    }

    /**
     * Makes one job, using no randomness but {@code random}.
     *
     * @throws IllegalArgumentException naming the option, if the recipe does not suit this problem
     */
    Sample generate(Recipe recipe, RandomGenerator random);
}
