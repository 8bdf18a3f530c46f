package dev.gridflux.internal.problems.queens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gridflux.api.Board;
import dev.gridflux.api.BoardCount;
import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.QueensJob;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.io.ByteArrayInputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class QueensProblemTest {
    private static final QueensProblem PROBLEM = new QueensProblem();
    private static final Operation<?> SOLVE = PROBLEM.solve();
    private static final Operation<?> COUNT = PROBLEM.moreOperations().get(0);

    @Test
    void writesABoardInBothFormats() {
        Answer answer = Trials.solve(SOLVE, "{\"queens\":4,\"size\":3}");
        assertThat(Trials.json(answer))
                .isEqualTo("{\"solvable\":true,\"pawns\":5,\"board\":[\"rpr\",\"ppp\",\"rpr\"]}");
        assertThat(Trials.text(answer)).isEqualTo("5\nr p r\np p p\nr p r\n");
    }

    @Test
    void writesACountInBothFormats() {
        Answer answer = Trials.solve(COUNT, "{\"input\":\"9 8\"}");
        assertThat(Trials.json(answer)).isEqualTo("{\"solvable\":true,\"pawns\":1,\"solutions\":128}");
        assertThat(Trials.text(answer)).isEqualTo("1 128\n");
    }

    @Test
    void saysWhenThereIsNoSolution() {
        for (Operation<?> operation : List.of(SOLVE, COUNT)) {
            Answer answer = Trials.solve(operation, "{\"queens\":1024,\"size\":32}");
            assertThat(Trials.json(answer)).isEqualTo("{\"solvable\":false}");
            assertThat(Trials.text(answer)).isEqualTo("-1\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 1", "2 1", "32 32", "256 31"})
    void writesNoMoreThanItPromises(String input) {
        Answer answer = Trials.solve(SOLVE, "{\"input\":\"" + input + "\"}");
        String written = Trials.json(answer) + ",\"output\":" + Trials.quoted(Trials.text(answer));
        assertThat((long) written.length()).isLessThanOrEqualTo(answer.maxWrittenBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"9 8", "9 8\n", "\ufeff9\t8\r\n\r\n", "  9\n8\u001a", "+9\u00a008"})
    void readsTextAsPeopleSaveIt(String input) {
        assertThat(Trials.solve(SOLVE, QueensJob.ofText(input))).isEqualTo(Trials.solve(SOLVE, QueensJob.of(9, 8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"size":8}                  |queens|queens is missing
            {"queens":8}                |size  |size is missing
            {"queens":-1,"size":8}      |queens|from 0 to 1024, not -1
            {"queens":1025,"size":8}    |queens|from 0 to 1024, not 1025
            {"queens":8,"size":0}       |size  |from 1 to 32, not 0
            {"queens":8,"size":33}      |size  |from 1 to 32, not 33
            {"queens":8,"input":"8 8"}  |queens|cannot be given together with input
            {"input":98}                |input |must be a string
            {"input":"9"}               |input |ends where the board size should be; expected the queens and the size
            {"input":"9,8"}             |input |the number of queens must be a whole number, not '9,8'
            {"input":"9 33"}            |input |the board size must be from 1 to 32, not 33
            {"input":"-9 8"}            |input |the number of queens must be from 0 to 1024, not -9
            {"input":"9 8 7"}           |input |text is left over: '7'
            """)
    void refusesABadJob(String job, String field, String message) {
        assertThatExceptionOfType(JobException.class)
                .isThrownBy(() -> Trials.validate(SOLVE, job))
                .withMessageContaining(message)
                .matches(e -> e.code().equals(ErrorCode.INVALID_JOB)
                        && e.field().orElseThrow().equals(field));
    }

    @Test
    void givesLibraryUsersTypedAnswers() {
        Board board = Trials.solve(SOLVE, QueensJob.of(4, 3));
        assertThat(board).hasToString("Board[pawns=5, rows=[rpr, ppp, rpr]]");
        Board none = Trials.solve(SOLVE, QueensJob.of(5, 3));
        assertThat(none.rows()).isEmpty();
        assertThat(none).isNotEqualTo(board).hasSameHashCodeAs(Trials.solve(SOLVE, QueensJob.of(6, 3)));

        BoardCount count = Trials.solve(COUNT, QueensJob.of(9, 8).count());
        assertThat(count.pawns()).isEqualTo(1);
        assertThat(count.solutions()).isEqualTo(128);
        assertThat(Trials.solve(COUNT, QueensJob.of(5, 3).count())).hasToString("BoardCount[unsolvable]");
        assertThat(QueensJob.ofText("9 8").withId(7).count())
                .hasToString("{\"problem\":\"queens\",\"input\":\"9 8\",\"id\":7,\"op\":\"count\"}");
    }

    private static Sample generate(Integer rows, Integer columns, Integer queens, long seed) {
        return PROBLEM.generate(new Recipe(null, rows, columns, null, null, queens, null), new SplittableRandom(seed));
    }

    @Test
    void generatesJobsThatVaryWithTheSeedAlone() {
        Set<String> texts = new HashSet<>();
        for (int seed = 0; seed < 100; seed++) {
            Sample sample = generate(null, null, null, seed);
            String text = sample.text().get();
            assertThat(generate(null, null, null, seed).text().get()).isEqualTo(text);
            assertThat(Trials.solve(SOLVE, sample.job())).isEqualTo(Trials.solve(SOLVE, QueensJob.ofText(text)));
            texts.add(text);
        }
        assertThat(texts).hasSizeGreaterThan(20);
    }

    @Test
    void generatesWhatTheRecipeSets() {
        assertThat(generate(8, 8, 9, 0).text().get()).isEqualTo("9 8\n");
        for (int seed = 0; seed < 20; seed++) {
            assertThat(generate(null, 20, null, seed).text().get()).matches("2[012] 20\n");
            assertThat(generate(null, null, 9, seed).text().get()).matches("9 [789]\n");
            assertThat(generate(null, null, 0, seed).text().get()).isEqualTo("0 1\n");
        }
    }

    @Test
    void refusesARecipeThatDoesNotSuit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generate(8, 9, null, 0))
                .withMessageContaining("square");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generate(33, null, null, 0))
                .withMessageContaining("--rows");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generate(null, null, -1, 0))
                .withMessageContaining("--queens");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PROBLEM.generate(
                        new Recipe("maze", null, null, null, null, null, null), new SplittableRandom(0)))
                .withMessageContaining("--kind");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9|8|10|9 queens on 8×8: 1 pawn
            5|4| 0|5 queens on 4×4: no solution, at most 4 can fit
            """)
    void drawsEachPieceAndACaption(int queens, int size, int pieces, String caption) throws Exception {
        QueensPuzzle puzzle = new QueensPuzzle(queens, size, false);
        byte[] svg = puzzle.draw(puzzle.solve(Deadlines.NEVER)).getBytes(UTF_8);
        Document picture =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(svg));
        assertThat(picture.getElementsByTagName("path").getLength()).isEqualTo(1 + pieces);
        assertThat(picture.getElementsByTagName("text").item(0).getTextContent())
                .isEqualTo(caption);
    }
}
