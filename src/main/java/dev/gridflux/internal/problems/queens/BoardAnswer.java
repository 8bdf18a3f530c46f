package dev.gridflux.internal.problems.queens;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.queens.search.Chessboard;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code solve}.
 *
 * @param board null if the queens do not fit
 * @param lowerBound the fewest pawns proved necessary; only a best effort has more than that, or states it
 */
record BoardAnswer(@Nullable Chessboard board, int lowerBound, boolean bestEffort) implements Answer {
    static final BoardAnswer UNSOLVABLE = new BoardAnswer(null, 0, false);

    boolean isOptimal() {
        return board == null || board.pawnCount() == lowerBound;
    }

    @Override
    public PieceWriter json() {
        return PieceWriter.whole(out -> {
            out.raw("\"solvable\":").bool(board != null);
            if (board != null) {
                out.raw(",\"pawns\":").number(board.pawnCount());
                if (bestEffort) {
                    out.raw(",\"lowerBound\":").number(lowerBound);
                    out.raw(",\"optimal\":").bool(isOptimal());
                }
                out.raw(",\"board\":[");
                for (int row = 0; row < board.size(); row++) {
                    writeRow(board, row, "", out.raw(row == 0 ? "\"" : ",\"")).raw('"');
                }
                out.raw(']');
            }
        });
    }

    @Override
    public PieceWriter text() {
        return PieceWriter.whole(out -> {
            out.number(board == null ? -1 : board.pawnCount()).newline();
            for (int row = 0; board != null && row < board.size(); row++) {
                writeRow(board, row, " ", out).newline();
            }
        });
    }

    @Override
    public Optional<String> remark() {
        return isOptimal()
                ? Optional.empty()
                : Optional.of("not proved optimal: needs at least " + counted(lowerBound, "pawn"));
    }

    private static Output writeRow(Chessboard board, int row, String separator, Output out) {
        for (int column = 0; column < board.size(); column++) {
            out.raw(column == 0 ? "" : separator).raw(board.at(row, column));
        }
        return out;
    }

    @Override
    public long maxWrittenBytes() {
        return 96 + size() * (3 * size() + 4);
    }

    @Override
    public long heldBytes() {
        return 96 + 2 * size() * Integer.BYTES;
    }

    private long size() {
        return board == null ? 0 : board.size();
    }
}
