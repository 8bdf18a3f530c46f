package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Verdict;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Check;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordCheckerTest {
    private static final WordJob APPLE = WordJob.of(Jobs.ROWS, 0, 4, 4, 0);
    private static final Operation<?> CHECK = Check.of(Jobs.PROBLEM.solve());

    private static Verdict judge(WordJob job, String submission) {
        return Trials.solve(CHECK, job.check(submission));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "\\ufeff APPLE\\r\\n"              | accepted
            {"word":"APPLE","output":"APPLE"} | accepted
            "APPLY"                           | wrong: letter 5 is 'Y', but should be 'E'
            "apple"                           | wrong: letter 1
            "APP"                             | wrong: letter 4 is missing
            {"word":"APPLES"}                 | wrong: letter 6 is one too many
            ""                                | malformed: the answer is empty
            "APPLE PIE"                       | malformed: text is left over
            "AP\\u0000LE"                     | malformed: the answer is not text
            {"word":5}                        | malformed: word must be a string
            {}                                | malformed: word is missing
            """)
    void judges(String submission, String verdict) {
        String job = Jobs.json(APPLE).replace("}", ",\"submission\":" + submission + "}");
        assertThat(Trials.text(Trials.solve(CHECK, job))).startsWith(verdict);
    }

    @Test
    void oneCellMayBeAnsweredWithNothing() {
        WordJob job = WordJob.of(Jobs.ROWS, 0, 0, 0, 0);
        assertThat(judge(job, "\n").isAccepted()).isTrue();
        assertThat(judge(job, "T").isAccepted()).isTrue();
        assertThat(judge(job, "A").isWrong()).isTrue();
    }

    @Test
    void aHugeAnswerIsMalformed() {
        assertThat(judge(APPLE, "A".repeat(1_000_000)).isMalformed()).isTrue();
    }

    @Test
    void acceptsTheWordInAnyCanonicalFormAndNoCorruptionOfIt() {
        SplittableRandom random = new SplittableRandom(2);
        List<String> letters = List.of("A", "a", "É", "E", "O\u0308", "한", "Ж", "😀");
        for (int trial = 0; trial < 1000; trial++) {
            List<String> cells = random.ints(random.nextInt(2, 7), 0, letters.size())
                    .mapToObj(letters::get)
                    .toList();
            WordJob job = WordJob.of(cells, 0, 0, 0, cells.size() - 1).withOriginTopLeft();
            Normalizer.Form form = random.nextBoolean() ? Normalizer.Form.NFC : Normalizer.Form.NFD;
            assertThat(judge(job, Normalizer.normalize(String.join("", cells), form))
                            .isAccepted())
                    .isTrue();
            List<String> changed = new ArrayList<>(cells);
            int at = random.nextInt(cells.size());
            String letter = letters.get(random.nextInt(letters.size()));
            switch (random.nextInt(4)) {
                case 0 -> changed.remove(at);
                case 1 -> changed.add(at, letter);
                case 2 -> changed.set(at, letter);
                default -> Collections.reverse(changed);
            }
            assertThat(judge(job, String.join("", changed)).isWrong()).isEqualTo(!changed.equals(cells));
        }
    }
}
