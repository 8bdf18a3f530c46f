package dev.gridflux.internal.problems.queens;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;

/** The answer to {@code count}: the fewest pawns, and how many boards have that many; none if the queens do not fit. */
record CountAnswer(int pawns, long solutions) implements Answer {
    @Override
    public PieceWriter json() {
        return PieceWriter.whole(out -> {
            out.raw("\"solvable\":").bool(solutions > 0);
            if (solutions > 0) {
                out.raw(",\"pawns\":").number(pawns).raw(",\"solutions\":").number(solutions);
            }
        });
    }

    @Override
    public PieceWriter text() {
        return PieceWriter.whole(
                out -> out.raw(solutions > 0 ? pawns + " " + solutions : "-1").newline());
    }

    @Override
    public long maxWrittenBytes() {
        return 128;
    }

    @Override
    public long heldBytes() {
        return 32;
    }
}
