package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.Job;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindTest {
    @Test
    void punctuationIsSkippedWhereTheGridHasNoSuchCell() {
        List<String> words = List.of("O'Hare", "O\u2019Hare", "St. Paul", "R&B", "?!", "C++");
        assertThat(Jobs.find(FindJob.of(List.of("OHARE-", "STPAUL", "RBC---"), words))
                        .missing())
                .containsExactly("?!", "C++");
        assertThat(Jobs.find(FindJob.of(List.of("O'HARE", "STPAUL", "RBC.&-"), words))
                        .missing())
                .containsExactly("St. Paul", "R&B", "?!", "C++");
    }

    @Test
    void accentsCanBeIgnoredInWordsAndInCells() {
        FindJob job = FindJob.of(List.of("MACA", "CAFÉ", "LODZ", "かきくけ"), List.of("maçã", "cafe", "Łódź", "がき"));
        assertThat(Jobs.find(job).found()).isEmpty();
        assertThat(Jobs.find(job.withIgnoreAccents()).missing()).containsExactly("がき");
    }

    @Test
    void answersInTheOrderAndSpellingOfTheWords() {
        FindJob job = FindJob.of(Jobs.ROWS, List.of("pear", "apple", "Go-at", "eat me", "apple"));
        assertThat(Jobs.text(job)).isEqualTo("pear -\napple 0 4 4 0\nGo-at 1 7 4 7\neat me 0 6 4 6\napple 0 4 4 0\n");
        assertThat(Trials.json(Trials.solve(Jobs.FIND, Jobs.json(FindJob.of(Jobs.ROWS, List.of("apple", "pear"))))))
                .isEqualTo(
                        "{'matches':[{'word':'apple','from':[0,4],'to':[4,0]}],'missing':['pear']}".replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource({
        "CAFE\u0301,café,true",
        "CAFÉ,cafe\u0301,true",
        "CAFÉ,cafe,false",
        "CAFE,café,false",
        "STRASSE,straße,true",
        "STRAẞE,strasse,true",
        "Aß,as,false",
        "ΟΔΟΣ,οδος,true",
        "КОТ,ток,true",
        "한글,\u1112\u1161\u11ab글,true",
        "한글,하,false",
        "İZMİR,izmir,true",
        "ＣＡＴ,cat,true",
        "IJ S,ĳs,true",
        "S IJ,ijs,true",
        "IJ S,js,false",
        "S IJ,si,false",
        "CA-T,cat,false",
        "👍🏽A,👍,false",
        "😀😁,😁😀,true"
    })
    void foldsCaseAndNormalFormButNotAccents(String row, String word, boolean found) {
        assertThat(Jobs.find(FindJob.of(List.of(row), List.of(word))).missing().isEmpty())
                .isEqualTo(found);
    }

    @Test
    void agreesWithTryingEveryLine() {
        SplittableRandom random = new SplittableRandom(3);
        List<List<String>> alphabets = List.of(
                List.of("a"),
                List.of("a", "b"),
                List.of("a", "b", "c", "-"),
                List.of("a", "b", "ab", "aa", "bab"),
                List.of("e", "e\u0301", "ij"),
                "abcdefghijklmnopqrstuvwxyz0123456789"
                        .chars()
                        .mapToObj(Character::toString)
                        .toList());
        for (int trial = 0; trial < 900; trial++) {
            List<String> alphabet = alphabets.get(trial % alphabets.size());
            String[][] cells = new String[random.nextInt(1, 8)][random.nextInt(2, 8)];
            for (String[] row : cells) {
                Arrays.setAll(row, column -> alphabet.get(random.nextInt(alphabet.size())));
            }
            Map<String, List<String>> lines = everyLine(cells);
            List<String> spelled =
                    lines.keySet().stream().filter(word -> !word.contains("-")).toList();
            List<String> words = new ArrayList<>(List.of("ba", "j", "\u0301"));
            for (int i = spelled.isEmpty() ? 0 : random.nextInt(30); i > 0; i--) {
                String word = spelled.get(random.nextInt(spelled.size()));
                words.add(random.nextInt(3) > 0 ? word : word.substring(random.nextInt(word.length())) + "a");
            }
            int limit = random.nextBoolean() ? random.nextInt(1, 4) : random.nextInt(1, 101);
            String expected = words.stream()
                    .flatMap(word -> lines.getOrDefault(word, List.of("-")).stream()
                            .limit(limit)
                            .map(place -> word + " " + place + "\n"))
                    .collect(Collectors.joining());
            List<String> rows =
                    Arrays.stream(cells).map(row -> String.join(" ", row)).toList();
            assertThat(Jobs.text(FindJob.of(rows, words).withLimit(limit).withOriginTopLeft()))
                    .as("%s", rows)
                    .isEqualTo(expected);
        }
    }

    /** What each pair of cells on a line spells, with the pairs in order. */
    private static Map<String, List<String>> everyLine(String[][] cells) {
        Map<String, List<String>> lines = new LinkedHashMap<>();
        int columns = cells[0].length;
        for (int from = 0; from < cells.length * columns; from++) {
            for (int to = 0; to < cells.length * columns; to++) {
                int down = to / columns - from / columns;
                int right = to % columns - from % columns;
                if (down == 0 || right == 0 || Math.abs(down) == Math.abs(right)) {
                    StringBuilder word = new StringBuilder();
                    for (int i = 0; i <= Math.max(Math.abs(down), Math.abs(right)); i++) {
                        word.append(cells[from / columns + i * Integer.signum(down)][
                                from % columns + i * Integer.signum(right)]);
                    }
                    lines.computeIfAbsent(word.toString(), unused -> new ArrayList<>())
                            .add(from % columns + " " + from / columns + " " + to % columns + " " + to / columns);
                }
            }
        }
        return lines;
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "é", "ij"})
    void nestedWordsInOneRepeatedLetterCostLittleMoreWorkThanOne(String letter) {
        List<String> rows = Collections.nCopies(200, (letter + " ").repeat(200));
        List<String> nested =
                IntStream.rangeClosed(1, 200).mapToObj(letter::repeat).toList();
        assertThat(deadlineChecks(FindJob.of(rows, nested)))
                .isLessThan(2 * deadlineChecks(FindJob.of(rows, List.of(letter.repeat(200)))));
    }

    /** The search looks at its deadline after each fixed amount of work. */
    private static int deadlineChecks(FindJob job) {
        int[] checks = {0};
        Trials.validate(Jobs.FIND, Jobs.json(job)).solve(() -> ++checks[0] < 0);
        return checks[0];
    }

    @Test
    void stopsAtTheDeadline() {
        String job = Jobs.json(FindJob.of(Collections.nCopies(300, "ab".repeat(150)), List.of("aab")));
        assertThatThrownBy(() -> Trials.validate(Jobs.FIND, job).solve(() -> true))
                .matches(Deadlines::isTimeout);
    }

    @Test
    void findsAListOfSeveralBatchesAndWritesItInPieces() {
        Job<?> job = Jobs.PROBLEM
                .generate(new Recipe(null, 150, 150, null, null, null, 50_000), new SplittableRandom(4))
                .job();
        Answer answer = Trials.solve(Jobs.FIND, Jobs.json(job));
        Output piece = new Output();
        assertThat(answer.json().writeTo(piece)).isFalse();
        assertThat(piece.size()).isLessThan(Output.PIECE_BYTES + 100);
        assertThat(Jobs.find((FindJob) job).found()).hasSize(50_000);
        long written = (long) Trials.json(answer).length()
                + Trials.quoted(Trials.text(answer)).length();
        assertThat(answer.maxWrittenBytes()).isBetween(written, 2 * written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'words':[]              | words must be an array of 1 to 100000 strings
            'words':['a',' - ']     | entry 2 of words has no letters
            'words':['a'],'limit':0 | limit must be a whole number from 1 to 100
            'limit':1               | words is missing
            """)
    void namesTheFault(String members, String message) {
        String job = ("{'grid':['AB']," + members + "}").replace('\'', '"');
        assertThat(Trials.claimedBytes(Jobs.FIND, job)).isPositive();
        assertThatThrownBy(() -> Trials.solve(Jobs.FIND, job)).hasMessageContaining(message);
    }

    @Test
    void aSavedPuzzleClaimsMemoryForTheWordsThatItHas() {
        String puzzle = ("A B C D E F G H I J ".repeat(32) + "\n").repeat(320) + "\nabc\nhij\n";

        assertThat(Trials.claimedBytes(Jobs.FIND, "{\"input\":" + Trials.quoted(puzzle) + "}"))
                .isLessThan(12 << 20);
    }
}
