package dev.gridflux.internal.problems.queens;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.internal.problems.queens.search.Chessboard;
import dev.gridflux.internal.problems.queens.search.QueensSearch;
import dev.gridflux.spi.Deadline;
import java.util.function.Supplier;

/**
 * So many queens on a board of this many rows and columns.
 *
 * @param bestEffort whether the deadline brings the best board found, in place of a timeout
 */
record QueensPuzzle(int queens, int size, boolean bestEffort) implements Puzzle<BoardAnswer> {
    static final int MAX_SIZE = Chessboard.MAX_SIZE;
    static final int MAX_QUEENS = MAX_SIZE * MAX_SIZE;

    static QueensPuzzle read(JobMembers members) {
        JobMember flag = members.optional("bestEffort");
        boolean bestEffort = flag != null && flag.bool();
        JobMember input = members.inputInPlaceOf("queens", "size");
        if (input == null) {
            return new QueensPuzzle(
                    members.required("queens").integer(0, MAX_QUEENS),
                    members.required("size").integer(1, MAX_SIZE),
                    bestEffort);
        }
        NumberScanner tokens = new NumberScanner(
                input.string(), fault -> input.invalid(fault + "; expected the queens and the size, as in '9 8'"));
        int queens = number(tokens, input, "the number of queens", 0, MAX_QUEENS);
        int size = number(tokens, input, "the board size", 1, MAX_SIZE);
        tokens.expectEnd();
        return new QueensPuzzle(queens, size, bestEffort);
    }

    private static int number(NumberScanner tokens, JobMember input, String what, int least, int most) {
        int number = tokens.nextInt(what);
        if (number < least || number > most) {
            throw input.invalid(what + " must be from " + least + " to " + most + ", not " + number);
        }
        return number;
    }

    /** Queens never touch, so each 2x2 block holds at most one; pawns on all other cells part that many. */
    int mostQueens() {
        int half = (size + 1) / 2;
        return half * half;
    }

    boolean isSolvable() {
        return queens <= mostQueens();
    }

    @Override
    public BoardAnswer solve(Deadline deadline) {
        if (!isSolvable()) {
            return BoardAnswer.UNSOLVABLE;
        }
        QueensSearch search = new QueensSearch(queens, size, deadline);
        Chessboard board = bestEffort ? search.findBest() : search.findOptimal();
        if (board == null) {
            throw timeout(search.lowerBound());
        }
        return new BoardAnswer(board, search.lowerBound(), bestEffort);
    }

    CountAnswer count(Deadline deadline) {
        if (!isSolvable()) {
            return new CountAnswer(0, 0);
        }
        QueensSearch search = new QueensSearch(queens, size, deadline);
        long boards = search.count();
        if (boards == 0) {
            throw timeout(search.lowerBound());
        }
        return new CountAnswer(search.lowerBound(), boards);
    }

    static JobException timeout(int lowerBound) {
        return JobException.of(
                ErrorCode.TIMEOUT,
                lowerBound == 0 ? "the work was stopped" : "needs at least " + counted(lowerBound, "pawn"));
    }

    @Override
    public boolean mayRunLong() {
        return true;
    }

    @Override
    public void judge(Submission submission, Supplier<BoardAnswer> best) {
        BoardChecker.judge(this, SubmittedBoard.read(submission, size), best);
    }

    @Override
    public String draw(BoardAnswer answer) {
        return BoardPicture.draw(this, answer);
    }
}
