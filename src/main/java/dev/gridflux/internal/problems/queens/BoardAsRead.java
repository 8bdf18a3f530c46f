package dev.gridflux.internal.problems.queens;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;

/** The answer to {@code read}: the members of a job that asks the same. */
record BoardAsRead(int queens, int size) implements Answer {
    @Override
    public PieceWriter json() {
        return PieceWriter.whole(
                out -> out.raw("\"queens\":").number(queens).raw(",\"size\":").number(size));
    }

    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        return 32;
    }

    @Override
    public long heldBytes() {
        return 32;
    }
}
