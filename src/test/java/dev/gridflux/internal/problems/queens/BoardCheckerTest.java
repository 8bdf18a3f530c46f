package dev.gridflux.internal.problems.queens;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.QueensJob;
import dev.gridflux.api.Verdict;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Check;
import dev.gridflux.internal.problems.puzzle.Judgement;
import dev.gridflux.internal.problems.puzzle.Submission;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardCheckerTest {
    private static final Operation<?> CHECK = Check.of(new QueensProblem().solve());
    private static final List<String> SPACES = List.of(" ", "\t", "\n", "\r\n", "\r", "  \n\n", "\u00a0");
    private static final String EXAMPLE = """
            1
            . . r . . . . .
            r . p . . . . r
            . . . r . . . .
            . . . . . . r .
            . . r . . . . .
            . . . . . r . .
            . r . . . . . .
            . . . . r . . .
            """;

    private final SplittableRandom random = new SplittableRandom(1);

    private static Verdict check(int queens, int size, String submission) {
        return Trials.solve(CHECK, QueensJob.of(queens, size).check(submission));
    }

    private static String checkObject(int queens, int size, String object) {
        String job = "{\"queens\":" + queens + ",\"size\":" + size + ",\"submission\":" + object + "}";
        return Trials.text(Trials.solve(CHECK, job)).strip();
    }

    private static String object(int pawns, List<String> rows) {
        return rows.stream()
                .map(Trials::quoted)
                .collect(joining(",", "{\"solvable\":true,\"pawns\":" + pawns + ",\"board\":[", "]}"));
    }

    /** Each row packed or spaced, with any white space. */
    private String text(int pawns, List<String> rows) {
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "\ufeff" : "").append(pawns);
        for (String row : rows) {
            text.append(space()).append(String.join(random.nextBoolean() ? "" : space(), row.split("")));
        }
        return text + (random.nextBoolean() ? "" : space());
    }

    private String space() {
        return SPACES.get(random.nextInt(SPACES.size()));
    }

    @Test
    void acceptsTheStatementsExample() {
        assertThat(check(9, 8, EXAMPLE).isAccepted()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0,1", "1,1", "2,3", "3,3", "4,3", "4,4", "6,5", "7,5", "8,5", "7,6"})
    void acceptsEveryRightAnswerInEveryForm(int queens, int size) {
        assertThat(Oracle.bestBoards(queens, size)).isNotEmpty().allSatisfy(rows -> {
            int pawns = Oracle.count(rows, 'p');
            assertThat(check(queens, size, text(pawns, rows))).hasToString("accepted");
            assertThat(checkObject(queens, size, object(pawns, rows))).isEqualTo("accepted");
        });
    }

    @ParameterizedTest
    @CsvSource({"2,3", "3,3", "4,4", "6,5", "7,5", "7,6"})
    void aChangedBoardIsAcceptedOnlyIfItIsAnotherRightAnswer(int queens, int size) {
        List<List<String>> right = Oracle.bestBoards(queens, size);
        for (int round = 0; round < 1000; round++) {
            char[] cells =
                    String.join("", right.get(random.nextInt(right.size()))).toCharArray();
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                int from = random.nextInt(cells.length);
                int to = random.nextInt(cells.length);
                char moved = cells[from];
                cells[from] = cells[to];
                cells[to] = random.nextInt(3) > 0 ? moved : "rp.".charAt(random.nextInt(3));
            }
            List<String> rows = Oracle.rows(new String(cells), size);
            int lie = random.nextInt(8) == 0 ? 1 : 0;
            int pawns = Oracle.count(rows, 'p') + lie;
            Verdict verdict = check(queens, size, text(pawns, rows));
            assertThat(verdict.toString())
                    .as("%s", rows)
                    .startsWith(lie == 0 && right.contains(rows) ? "accepted" : "wrong")
                    .isEqualTo(checkObject(queens, size, object(pawns, rows)));
        }
    }

    @Test
    void textCutShortOrWithAnythingAddedOrLostIsMalformed() {
        for (String right : List.of(EXAMPLE.strip(), EXAMPLE.strip().replace(" ", ""))) {
            for (int at = 0; at < right.length(); at++) {
                String head = right.substring(0, at);
                assertThat(check(9, 8, head).isMalformed()).isTrue();
                for (String extra : List.of("x", "R", ".", " r ", "\0", "\ud83d\ude00", "\ud83d")) {
                    assertThat(check(9, 8, head + extra + right.substring(at)).isMalformed())
                            .isTrue();
                }
                if (right.charAt(at) > ' ') {
                    assertThat(check(9, 8, head + right.substring(at + 1)).isMalformed())
                            .isTrue();
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5|4|-1                        |accepted
            4|4|-1                        |wrong: the answer says that there is no solution, but there is one
            4|4|0 r... .r.. ..r. ...r     |wrong: the queens at (1,1) and (2,2) attack each other along a diagonal
            2|3|0 ..r ... r..             |wrong: the queens at (1,3) and (3,1) attack each other along a diagonal
            2|3|0 ... r.r ...             |wrong: the queens at (2,1) and (2,3) attack each other along a row
            2|3|0 ..r ... ..r             |wrong: the queens at (1,3) and (3,3) attack each other along a column
            4|4|0 .r.. ...r r... ....     |wrong: the board has 3 queens, not 4
            4|4|0 .r.. ...r r... p.r.     |wrong: the answer says 0 pawns, but the board has 1
            4|4|-2 .r.. ...r r... ..r.    |wrong: the answer says -2 pawns, but the board has 0
            4|4|1 .r.. ...r r... p.r.     |wrong: the board has 1 pawn, but the fewest is 0
            4|4|``                        |malformed: the text ends where the number of pawns should be
            4|4|99999999999               |malformed: the number of pawns is out of range: '99999999999'
            5|4|-1 0                      |malformed: text is left over: '0'
            4|4|0 rrrr rrrr               |malformed: the text ends where row 3 should be
            4|4|0 . r .                   |malformed: the text ends where cell (1,4) should be
            4|4|0 .r. ....r r... ..r.     |malformed: row 1 must have 4 cells, not '.r.'
            4|4|0 .r.. ...Q r... ..r.     |malformed: cell (2,4) must be 'r', 'p' or '.', not 'Q'
            """)
    void namesTheFirstFaultOfText(int queens, int size, String submission, String verdict) {
        assertThat(check(queens, size, submission)).hasToString(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2|{"solvable":false}                    |accepted
            1|{"pawns":"0","board":["r .",". ."]}   |accepted
            1|{"solvable":false}                    |wrong: the answer says that there is no solution
            2|{"solvable":false,"pawns":0}          |malformed: solvable is false, so
            1|{}                                    |malformed: pawns is missing
            1|{"solvable":"yes"}                    |malformed: solvable must be true or false
            1|{"pawns":0}                           |malformed: board is missing
            1|{"pawns":1e30,"board":["r.",".."]}    |malformed: pawns must be a whole number
            1|{"pawns":0,"board":"r..."}            |malformed: board must be an array of 2 strings
            1|{"pawns":0,"board":["r."]}            |malformed: board has 1 row, not 2
            1|{"pawns":0,"board":["r.","..",".."]}  |malformed: board has more than 2 rows
            1|{"pawns":0,"board":["r.",7]}          |malformed: row 2 of board must be a string, not 7
            1|{"pawns":0,"board":["r.","."]}        |malformed: row 2 of board: the text ends where cell (2,2)
            1|{"pawns":0,"board":["r. .",".."]}     |malformed: row 1 of board: text is left over
            1|{"pawn":0}                            |malformed: 'pawn' is not a field of the submission; did you mean pawns?
            """)
    void namesTheFirstFaultOfAnObject(int queens, String submission, String verdict) {
        assertThat(checkObject(queens, 2, submission)).startsWith(verdict);
    }

    @Test
    void aHugeSubmissionGetsAShortReason() {
        assertThat(check(4, 4, "0 " + "r".repeat(1_000_000)).toString())
                .startsWith("malformed")
                .hasSizeLessThan(120);
    }

    @ParameterizedTest
    @CsvSource({"4,4,-1", "4,4,0 .r.. ...r r... ..r.", "4,4,1 rr.. ...p r... ..r."})
    void doesNotSearchWhenTheRulesDecide(int queens, int size, String submission) {
        Judgement judgement = Judgement.of(new QueensPuzzle(queens, size, false), Submission.ofText(submission), () -> {
            throw new AssertionError("searched");
        });
        assertThat(judgement.kind()).isNotEqualTo(Judgement.Kind.MALFORMED);
    }
}
