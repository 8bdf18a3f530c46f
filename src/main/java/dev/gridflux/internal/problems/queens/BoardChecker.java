package dev.gridflux.internal.problems.queens;

import static dev.gridflux.internal.formats.Errors.counted;
import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.problems.puzzle.Rejection;
import dev.gridflux.internal.problems.queens.search.Chessboard;
import dev.gridflux.internal.problems.queens.search.QueensSearch;
import java.util.List;
import java.util.function.Supplier;

/** Judges a submission by the rules of the game. It searches only if a legal board might have a pawn too many. */
final class BoardChecker {
    private record LineOfAttack(int rows, int columns, String line) {}

    private static final List<LineOfAttack> BACKWARDS = List.of(
            new LineOfAttack(-1, -1, "diagonal"),
            new LineOfAttack(-1, 0, "column"),
            new LineOfAttack(-1, 1, "diagonal"),
            new LineOfAttack(0, -1, "row"));

    private BoardChecker() {}

    static void judge(QueensPuzzle puzzle, SubmittedBoard submitted, Supplier<BoardAnswer> best) {
        Chessboard board = submitted.board();
        if (board == null) {
            if (puzzle.isSolvable()) {
                throw Rejection.wrong("the answer says that there is no solution, but there is one");
            }
            return;
        }
        if (board.pawnCount() != submitted.pawns()) {
            throw Rejection.wrong("the answer says " + counted(submitted.pawns(), "pawn") + ", but the board has "
                    + board.pawnCount());
        }
        if (board.queenCount() != puzzle.queens()) {
            throw Rejection.wrong("the board has " + counted(board.queenCount(), "queen") + ", not " + puzzle.queens());
        }
        for (int row = 0; row < board.size(); row++) {
            for (int column = 0; column < board.size(); column++) {
                if (board.at(row, column) == Chessboard.QUEEN) {
                    requireUnattacked(board, row, column);
                }
            }
        }
        if (submitted.pawns() > QueensSearch.pawnsForRows(puzzle.queens(), puzzle.size())) {
            requireFewest(submitted.pawns(), best.get());
        }
    }

    /** A best effort may leave the question open, and a verdict is never a guess. */
    private static void requireFewest(int pawns, BoardAnswer best) {
        int found = requireNonNull(best.board()).pawnCount();
        if (pawns > found) {
            throw Rejection.wrong("the board has " + counted(pawns, "pawn") + ", but the fewest is "
                    + (best.isOptimal() ? "" : "at most ") + found);
        }
        if (pawns > best.lowerBound()) {
            throw QueensPuzzle.timeout(best.lowerBound());
        }
    }

    private static void requireUnattacked(Chessboard board, int row, int column) {
        for (LineOfAttack direction : BACKWARDS) {
            int r = row + direction.rows();
            int c = column + direction.columns();
            while (r >= 0 && c >= 0 && c < board.size() && board.at(r, c) != Chessboard.PAWN) {
                if (board.at(r, c) == Chessboard.QUEEN) {
                    throw Rejection.wrong("the queens at " + Wording.cell(r, c) + " and " + Wording.cell(row, column)
                            + " attack each other along a " + direction.line());
                }
                r += direction.rows();
                c += direction.columns();
            }
        }
    }
}
