package dev.gridflux.internal.problems.queens;

import dev.gridflux.api.QueensJob;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes jobs. What the recipe leaves open is drawn from the cases that are solved quickly. */
final class QueensGenerator {
    private static final int SMALLEST_DRAWN = 4;
    private static final int LARGEST_DRAWN = 12;

    /** Each queen beyond one a row makes the search much longer. */
    private static final int MOST_EXTRA_QUEENS = 2;

    private QueensGenerator() {}

    static Sample generate(Recipe recipe, RandomGenerator random) {
        recipe.allowOnly("queens", "queens");
        Integer givenQueens = within("--queens", recipe.queens(), 0, QueensPuzzle.MAX_QUEENS);
        Integer givenSize = size(recipe);
        int size = givenSize != null ? givenSize : drawSize(givenQueens, random);
        int queens = givenQueens != null ? givenQueens : size + random.nextInt(MOST_EXTRA_QUEENS + 1);
        return new Sample(QueensJob.of(queens, size), () -> queens + " " + size + "\n");
    }

    private static int drawSize(@Nullable Integer queens, RandomGenerator random) {
        if (queens == null) {
            return random.nextInt(SMALLEST_DRAWN, LARGEST_DRAWN + 1);
        }
        return Math.max(1, Math.min(QueensPuzzle.MAX_SIZE, queens - random.nextInt(MOST_EXTRA_QUEENS + 1)));
    }

    private static @Nullable Integer size(Recipe recipe) {
        Integer rows = within("--rows", recipe.rows(), 1, QueensPuzzle.MAX_SIZE);
        Integer columns = within("--columns", recipe.columns(), 1, QueensPuzzle.MAX_SIZE);
        if (rows != null && columns != null && !rows.equals(columns)) {
            throw new IllegalArgumentException(
                    "a board for queens is square, but --rows is " + rows + " and --columns is " + columns);
        }
        return rows != null ? rows : columns;
    }

    private static @Nullable Integer within(String option, @Nullable Integer value, int least, int most) {
        if (value != null && (value < least || value > most)) {
            throw new IllegalArgumentException(
                    option + " must be from " + least + " to " + most + " for queens, not " + value);
        }
        return value;
    }
}
