package dev.gridflux.internal.problems.escape.route;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;

/** The answer to {@code read} for a field with costs, which bits cannot hold: rows of numbers. */
public record TerrainAsRead(EscapeInput input) implements Answer {
    @Override
    public PieceWriter json() {
        BitGrid grid = input.grid();
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw("\"grid\":")),
                PieceWriter.matrix((int) grid.cellCount(), grid.columns(), (out, i) -> {
                    int cell = grid.cell(i / grid.columns(), i % grid.columns());
                    out.number(grid.isFree(cell) ? input.costOf(cell) : 0);
                }),
                PieceWriter.whole(out -> out.raw(",\"costs\":\"numbers\"").raw(FieldAsRead.movesAndEnds(input))));
    }

    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        int digits = String.valueOf(requireNonNull(input.terrain()).dearest()).length();
        return (digits + 1L) * input.grid().cellCount()
                + 3L * input.grid().rows()
                + 64
                + FieldAsRead.movesAndEnds(input).length();
    }

    @Override
    public long heldBytes() {
        return 256 + input.bytes();
    }
}
