package dev.gridflux.internal.problems.queens;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Board;
import dev.gridflux.api.QueensJob;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Check;
import dev.gridflux.internal.problems.puzzle.Judgement;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class BestEffortTest {
    private static final Operation<?> SOLVE = new QueensProblem().solve();

    /** A deadline that is measured in work, so that the machine's speed does not matter. */
    private static Deadline afterChecks(int checks) {
        AtomicInteger left = new AtomicInteger(checks);
        return () -> left.decrementAndGet() < 0;
    }

    private static BoardAnswer answer(int queens, int size, int checks) {
        return new QueensPuzzle(queens, size, true).solve(afterChecks(checks));
    }

    /** The answer as a library user gets it, once it has been found legal. */
    private static Board legalBoard(int queens, int size, int checks) {
        String line = "{\"status\":\"ok\",\"result\":" + Trials.json(answer(queens, size, checks)) + "}";
        Board board = QueensJob.of(queens, size)
                .readResult(line.getBytes(StandardCharsets.UTF_8))
                .answer();
        List<String> rows = board.rows();
        assertThat(rows).hasSize(size).allMatch(row -> row.length() == size);
        assertThat(Oracle.count(rows, 'r')).isEqualTo(queens);
        assertThat(Oracle.count(rows, 'p')).isEqualTo(board.pawns());
        assertThat(Oracle.isPeaceful(rows)).as("%s", board).isTrue();
        assertThat(board.lowerBound()).isBetween(Math.max(0, queens - size), board.pawns());
        return board;
    }

    @Test
    void everySolvableBoardGetsAnAnswerWithNoTimeAtAll() {
        for (int size = 1; size <= 32; size++) {
            for (int queens = 0; queens <= new QueensPuzzle(0, size, true).mostQueens(); queens++) {
                legalBoard(queens, size, 0);
            }
        }
    }

    @Test
    void theBoardIsLegalWheneverTheDeadlineComes() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 150; trial++) {
            int size = random.nextInt(5, 33);
            legalBoard(random.nextInt(new QueensPuzzle(0, size, true).mostQueens() + 1), size, random.nextInt(60));
        }
    }

    @ParameterizedTest
    @CsvFileSource(resources = "fewest-pawns.csv")
    void theFewestPawnsLieBetweenTheBounds(int queens, int size, int fewest) {
        for (int checks : new int[] {1, 10, 100}) {
            if (fewest < 0) {
                assertThat(Trials.json(answer(queens, size, checks))).isEqualTo("{\"solvable\":false}");
            } else {
                Board board = legalBoard(queens, size, checks);
                assertThat(fewest).isBetween(board.lowerBound(), board.pawns());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"24,12,15", "50,16,42", "64,32,40", "150,32,155"})
    void aCrowdedBoardGetsFewPawnsSoon(int queens, int size, int mostPawns) {
        Board board = legalBoard(queens, size, 2000);
        assertThat(board.pawns()).isLessThanOrEqualTo(mostPawns);
        assertThat(board.isOptimal()).isFalse();
    }

    @Test
    void aFinishedSearchSaysThatItsBoardIsOptimal() {
        assertThat(Trials.json(Trials.solve(SOLVE, "{\"input\":\"4 3\",\"bestEffort\":true}")))
                .isEqualTo("{\"solvable\":true,\"pawns\":5,\"lowerBound\":5,\"optimal\":true,"
                        + "\"board\":[\"rpr\",\"ppp\",\"rpr\"]}");
        assertThat(answer(4, 3, 1000).remark()).isEmpty();
        assertThat(Trials.solve(SOLVE, QueensJob.of(13, 8).withBestEffort(true)))
                .matches(board -> board.isOptimal() && board.lowerBound() == 7);
    }

    @Test
    void anUnprovedBoardSaysSoInEveryForm() {
        BoardAnswer answer = answer(60, 20, 5);
        assertThat(Trials.json(answer)).contains("\"lowerBound\":40,\"optimal\":false");
        assertThat(answer.remark()).contains("not proved optimal: needs at least 40 pawns");
        assertThat(new QueensPuzzle(60, 20, true).draw(answer)).contains("pawns, at least 40 needed");
    }

    @Test
    void theFieldIsSentOnlyWhereItMeansSomething() {
        QueensJob job = QueensJob.of(9, 8).withBestEffort(true);
        assertThat(job).hasToString("{\"problem\":\"queens\",\"queens\":9,\"size\":8,\"bestEffort\":true}");
        assertThat(job.withBestEffort(false)).hasToString(QueensJob.of(9, 8).toString());
        assertThat(job.count()).hasToString(QueensJob.of(9, 8).count().toString());
    }

    @Test
    void itsResultCanBeSubmitted() {
        String job = "{\"input\":\"13 8\",\"bestEffort\":true";
        String result = Trials.json(Trials.solve(SOLVE, job + "}"));
        assertThat(Trials.json(
                        Trials.solve(Check.of(new QueensProblem().solve()), job + ",\"submission\":" + result + "}")))
                .isEqualTo("{\"verdict\":\"accepted\"}");
    }

    @Test
    void aVerdictIsNeverAGuess() {
        BoardAnswer good = answer(60, 20, 200);
        assertThat(check(answer(60, 20, 0), 200).reason())
                .endsWith("but the fewest is at most "
                        + requireNonNull(good.board()).pawnCount());
        assertThatThrownBy(() -> check(good, 200)).matches(Deadlines::isTimeout).hasMessage("needs at least 40 pawns");
    }

    private static Judgement check(BoardAnswer submitted, int checks) {
        return new Check<>(new QueensPuzzle(60, 20, true), Submission.ofText(Trials.text(submitted)))
                .solve(afterChecks(checks));
    }
}
