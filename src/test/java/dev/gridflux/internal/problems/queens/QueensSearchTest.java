package dev.gridflux.internal.problems.queens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Board;
import dev.gridflux.api.QueensJob;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class QueensSearchTest {
    private static Board solve(int queens, int size) {
        return Trials.solve(new QueensProblem().solve(), QueensJob.of(queens, size));
    }

    private static CountAnswer count(int queens, int size) {
        return new QueensPuzzle(queens, size, false).count(Deadlines.NEVER);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "fewest-pawns.csv")
    void findsALegalBoardWithTheFewestPawns(int queens, int size, int pawns) {
        Board board = solve(queens, size);
        assertThat(board.pawns()).as("%d on %d", queens, size).isEqualTo(pawns);
        if (pawns >= 0) {
            assertThat(board.rows()).hasSize(size).allMatch(row -> row.length() == size);
            assertThat(Oracle.count(board.rows(), 'r')).isEqualTo(queens);
            assertThat(Oracle.count(board.rows(), 'p')).isEqualTo(pawns);
            assertThat(Oracle.isPeaceful(board.rows())).as("%s", board).isTrue();
        }
    }

    @Test
    void upToOneQueenARowNeedsNoPawn() {
        for (int size = 4; size <= 32; size++) {
            for (int queens = 0; queens <= size; queens++) {
                findsALegalBoardWithTheFewestPawns(queens, size, 0);
            }
        }
    }

    @Test
    void onALargeBoardEachOfAFewMoreQueensNeedsOnePawn() {
        for (int size = 10; size <= 32; size++) {
            for (int extra = 1; extra <= 4; extra++) {
                findsALegalBoardWithTheFewestPawns(size + extra, size, extra);
            }
        }
    }

    /** Neither the complete search nor annealing finds these soon. */
    @ParameterizedTest
    @CsvSource({"24,16", "25,16"})
    void restartsFindABoardThatHasNoPawnToSpare(int queens, int size) {
        AtomicInteger looks = new AtomicInteger();
        assertThat(new QueensPuzzle(queens, size, false)
                        .solve(() -> looks.incrementAndGet() > 10_000)
                        .lowerBound())
                .isEqualTo(queens - size);
    }

    @Test
    void aFullBoardOfOddSizeHasAPawnOnEveryOtherCell() {
        for (int size = 1; size <= 31; size += 2) {
            int queens = (size + 1) * (size + 1) / 4;
            findsALegalBoardWithTheFewestPawns(queens, size, size * size - queens);
            findsALegalBoardWithTheFewestPawns(queens + 1, size, -1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0,2", "2,0,2", "3,0,5", "4,0,5", "5,0,10", "6,0,10", "7,0,4"})
    void agreesWithTheSlowSolver(int size, int leastQueens, int mostQueens) {
        for (int queens = leastQueens; queens <= mostQueens; queens++) {
            List<List<String>> boards = Oracle.bestBoards(queens, size);
            if (boards.isEmpty()) {
                assertThat(count(queens, size).solutions()).isZero();
                assertThat(solve(queens, size).isSolvable()).isFalse();
            } else {
                assertThat(count(queens, size))
                        .as("%d on %d", queens, size)
                        .isEqualTo(new CountAnswer(Oracle.count(boards.get(0), 'p'), boards.size()));
                assertThat(boards).contains(solve(queens, size).rows());
            }
        }
    }

    /** OEIS A000170, A103330, A129551 and A129553, each up to a board of 11. */
    @ParameterizedTest
    @CsvSource({
        "0, 4, 2 10 4 40 92 352 724 2680",
        "1, 6, 16 20 128 396 2288 11152",
        "2, 7, 4 44 280 1304 12452",
        "3, 8, 8 44 528 5976"
    })
    void countsThePublishedTotals(int extra, int firstSize, String totals) {
        int size = firstSize;
        for (String total : totals.split(" ", -1)) {
            assertThat(count(size + extra, size)).isEqualTo(new CountAnswer(extra, Long.parseLong(total)));
            size++;
        }
    }

    @Test
    void theDeepestSearchLeavesRoomOnAUsualStack() throws Exception {
        FutureTask<Board> search = new FutureTask<>(() -> solve(256, 31));
        new Thread(null, search, "small stack", 768 * 1024).start();
        assertThat(search.get().pawns()).isEqualTo(705);
    }

    @Test
    void givesTheSameBoardEveryTime() {
        assertThat(solve(35, 30)).isEqualTo(solve(35, 30));
    }

    @Test
    void stopsAtOnceAndSaysWhatWasProved() {
        AtomicInteger looks = new AtomicInteger();
        Deadline deadline = () -> looks.incrementAndGet() >= 50;
        assertThatThrownBy(() -> new QueensPuzzle(70, 22, false).solve(deadline))
                .matches(Deadlines::isTimeout)
                .hasMessage("needs at least 48 pawns");
        assertThat(looks.get()).isBetween(50, 52);
    }

    @Test
    void aTimeoutNeverClaimsMoreThanIsTrue() {
        for (int allowed = 0; allowed < 20; allowed++) {
            AtomicInteger looks = new AtomicInteger(allowed);
            assertThatThrownBy(() -> new QueensPuzzle(13, 8, false).count(() -> looks.decrementAndGet() < 0))
                    .hasMessageMatching("needs at least [567] pawns");
        }
    }

    @Test
    void aTimeoutWithNothingProvedSaysNothing() {
        assertThatThrownBy(() -> new QueensPuzzle(30, 30, false).count(() -> true))
                .matches(Deadlines::isTimeout)
                .hasMessage("the work was stopped");
    }
}
