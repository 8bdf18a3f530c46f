package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.Matches;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordSearchGeneratorTest {
    private static Sample generate(int rows, int columns, Integer words, long seed) {
        return Jobs.PROBLEM.generate(
                new Recipe(null, rows, columns, null, null, null, words), new SplittableRandom(seed));
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "1,9,3", "9,1,3", "2,2,2", "4,4,4", "12,12,15", "3,120,30"})
    void theJobAndItsTextAgreeAndEveryWordIsHidden(int rows, int columns, int words) {
        for (int seed = 0; seed < 30; seed++) {
            Sample lookup = generate(rows, columns, null, seed);
            assertThat(Jobs.word(WordJob.ofText(lookup.text().get()))).isEqualTo(Jobs.word((WordJob) lookup.job()));
            Sample findJob = generate(rows, columns, words, seed);
            Matches matches = Jobs.find((FindJob) findJob.job());
            assertThat(matches.found()).hasSize(words).doesNotHaveDuplicates();
            assertThat(Jobs.find(FindJob.ofText(findJob.text().get()))).isEqualTo(matches);
        }
    }

    @Test
    void aSeedDecidesTheJob() {
        assertThat(generate(12, 12, 5, 1).job().toJson())
                .isEqualTo(generate(12, 12, 5, 1).job().toJson())
                .isNotEqualTo(generate(12, 12, 5, 2).job().toJson());
    }

    @Test
    void refusesWhatItCannotMake() {
        assertThatThrownBy(() -> generate(2, 2, 50, 1)).hasMessageContaining("--words 50");
        assertThatThrownBy(() -> generate(0, 2, null, 1)).hasMessageContaining("--rows");
        assertThatThrownBy(() -> Jobs.PROBLEM.generate(
                        new Recipe("maze", null, null, null, null, null, null), new SplittableRandom(1)))
                .hasMessageContaining("--kind");
    }
}
