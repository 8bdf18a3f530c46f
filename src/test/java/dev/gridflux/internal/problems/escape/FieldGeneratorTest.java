package dev.gridflux.internal.problems.escape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Route;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldGeneratorTest {
    private static final Recipe ANY = new Recipe(null, null, null, null, null, null, null);

    static Sample generate(String kind, int rows, int columns, Double density, List<String> moves) {
        return generate(new Recipe(kind, rows, columns, density, moves, null, null), 31L * rows + columns);
    }

    private static Sample generate(Recipe recipe, long seed) {
        return new EscapeProblem().generate(recipe, new SplittableRandom(seed));
    }

    private static Route solve(Sample sample) {
        Route route = (Route) Trials.solve(EscapeProblem.SOLVE, sample.job());
        assertThat(Trials.solve(
                        EscapeProblem.SOLVE, EscapeJob.ofText(sample.text().get())))
                .isEqualTo(route);
        return route;
    }

    @Test
    void theDefaultIsASmallRandomFieldFixedByItsSeed() {
        String text = generate(ANY, 1).text().get();
        assertThat(text)
                .startsWith("20 40\n")
                .endsWith("2S 1V\n2S 1E\n")
                .isEqualTo(generate(ANY, 1).text().get())
                .isNotEqualTo(generate(ANY, 2).text().get());
        assertThat(text.chars().filter(c -> c == 'X').count()).isBetween(120L, 200L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maze", "serpentine", "rooms"})
    void builtFieldsAreSolvableAtAnySize(String kind) {
        for (int rows = 1; rows <= 18; rows++) {
            for (int columns = 1; columns <= 18; columns++) {
                assertThat(solve(generate(kind, rows, columns, null, null)).isSolvable())
                        .as("%dx%d", rows, columns)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"maze", "serpentine", "rooms"})
    void longCorridorsAgreeWithAQueueSearch(String kind) {
        for (int columns : new int[] {61, 250, 311}) {
            List<String> rows = generate(kind, 301, columns, null, null)
                    .text()
                    .get()
                    .lines()
                    .skip(1)
                    .toList();
            for (List<Move> jumps : List.of(
                    List.<Move>of(),
                    List.of(new Move(-2, 0), new Move(0, 3)),
                    List.of(new Move(280, columns - 3), new Move(-290, 2 - columns)))) {
                new Case(rows, jumps, null, null).assertSolvedRightly();
            }
        }
    }

    @Test
    void noMoveClearsTheWallOfAnUnsolvableField() {
        for (int rows = 1; rows <= 12; rows++) {
            for (int south = 0; south <= 13; south++) {
                assertThat(solve(generate("unsolvable", rows, 4, 0.0, List.of(south + "S 1E")))
                                .isSolvable())
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "lake,5,,1S,--kind",
        "random,0,,1S,--rows",
        "random,2000000000,,1S,--rows",
        "random,5,NaN,1S,--density",
        "maze,5,0.5,1S,--density",
        "random,5,,1Q,--moves"
    })
    void aBadOptionIsNamed(String kind, int rows, Double density, String move, String option) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generate(kind, rows, 5, density, List.of(move)))
                .withMessageContaining(option);
    }
}
