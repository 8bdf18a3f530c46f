package dev.gridflux.internal.problems.queens;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.puzzle.Rejection;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.internal.problems.queens.search.Chessboard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A readable submission: a board and the number of pawns stated for it, or no board for "there is no solution". */
record SubmittedBoard(int pawns, @Nullable Chessboard board) {
    private static final SubmittedBoard NO_SOLUTION = new SubmittedBoard(-1, null);

    /** Throws a malformed {@link Rejection} for anything but "no solution" or a whole board of this size. */
    static SubmittedBoard read(Submission submission, int size) {
        return submission.read(
                tokens -> fromText(tokens, size),
                List.of("solvable", "pawns", "board", "lowerBound", "optimal"),
                members -> fromObject(members, size));
    }

    private static SubmittedBoard fromText(NumberScanner tokens, int size) {
        int pawns = tokens.nextInt("the number of pawns");
        if (pawns == -1) {
            return NO_SOLUTION;
        }
        Cells cells = new Cells(size);
        for (int row = 0; row < size; row++) {
            cells.readRow(tokens, row);
        }
        return new SubmittedBoard(pawns, cells.board());
    }

    private static SubmittedBoard fromObject(JobMembers members, int size) {
        JobMember solvable = members.optional("solvable");
        if (solvable != null && !solvable.bool()) {
            if (members.optional("pawns") != null || members.optional("board") != null) {
                throw Rejection.malformed("solvable is false, so there must be no pawns and no board");
            }
            return NO_SOLUTION;
        }
        int pawns = members.required("pawns").integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
        JobMember board = members.required("board");
        if (!board.value().isArray()) {
            throw board.expected("an array of " + counted(size, "string"));
        }
        Cells cells = new Cells(size);
        int row = 0;
        for (JsonValue element : board.value().elements()) {
            if (row == size) {
                throw Rejection.malformed("board has more than " + counted(size, "row"));
            }
            String name = "row " + (row + 1) + " of board";
            NumberScanner tokens = new NumberScanner(
                    new JobMember(name, element).string(), fault -> Rejection.malformed(name + ": " + fault));
            cells.readRow(tokens, row++);
            tokens.expectEnd();
        }
        if (row < size) {
            throw Rejection.malformed("board has " + counted(row, "row") + ", not " + size);
        }
        return new SubmittedBoard(pawns, cells.board());
    }

    /** A board being read. */
    private static final class Cells {
        private final int size;
        private final int[] queens;
        private final int[] pawns;

        Cells(int size) {
            this.size = size;
            queens = new int[size];
            pawns = new int[size];
        }

        /** Reads one packed row, or its cells one by one. Anything between would let a short row borrow a cell. */
        void readRow(NumberScanner tokens, int row) {
            String first = tokens.next("row " + (row + 1));
            if (first.length() > 1) {
                for (int column = 0; column < Math.min(size, first.length()); column++) {
                    put(row, column, Character.toString(first.codePointAt(column)));
                }
                if (first.length() != size) {
                    throw Rejection.malformed("row " + (row + 1) + " must have " + counted(size, "cell") + ", not "
                            + Errors.quote(first));
                }
                return;
            }
            put(row, 0, first);
            for (int column = 1; column < size; column++) {
                put(row, column, tokens.next("cell " + Wording.cell(row, column)));
            }
        }

        private void put(int row, int column, String cell) {
            switch (cell.length() == 1 ? cell.charAt(0) : '?') {
                case Chessboard.QUEEN -> queens[row] |= 1 << column;
                case Chessboard.PAWN -> pawns[row] |= 1 << column;
                case Chessboard.EMPTY -> {}
                default ->
                    throw Rejection.malformed("cell " + Wording.cell(row, column) + " must be 'r', 'p' or '.', not "
                            + Errors.quote(cell));
            }
        }

        Chessboard board() {
            return new Chessboard(queens, pawns);
        }
    }
}
