package dev.gridflux.internal.problems.escape.route;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import java.util.BitSet;

/** The answer to {@code read} for a field with costs, which bits cannot hold: rows with a character for each cost, or numbers. */
public record TerrainAsRead(EscapeInput input) implements Answer {
    /** A cost of 2 is the first. They are Latin letters that nothing else gives a meaning. */
    private static final char FIRST_LETTER = '\u0100';

    @Override
    public PieceWriter json() {
        return hasLetters() ? letters() : numbers();
    }

    private boolean hasLetters() {
        return requireNonNull(input.terrain()).highBytes() == null;
    }

    private PieceWriter numbers() {
        BitGrid grid = input.grid();
        return PieceWriter.sequence(
                PieceWriter.each((int) grid.cellCount(), (out, i) -> {
                    int cell = grid.cell(i / grid.columns(), i % grid.columns());
                    out.raw(i == 0 ? "\"grid\":[[" : i % grid.columns() == 0 ? "],[" : ",")
                            .number(grid.isFree(cell) ? input.costOf(cell) : 0);
                }),
                PieceWriter.whole(out -> out.raw("]],\"costs\":\"numbers\"").raw(FieldAsRead.movesAndEnds(input))));
    }

    private PieceWriter letters() {
        BitGrid grid = input.grid();
        BitSet costs = new BitSet();
        costs.set(2);
        PieceWriter cells = new PieceWriter() {
            private int cell;

            @Override
            public boolean writeTo(Output out) {
                int end = grid.row(grid.rows() - 1).to();
                for (; cell < end && !out.isFull(); cell++) {
                    int column = grid.columnOf(cell);
                    if (column == grid.columns()) {
                        out.raw("\",\"");
                    } else if (column < grid.columns()) {
                        costs.set(input.costOf(cell));
                        out.text(!grid.isFree(cell) ? "X" : letter(input.costOf(cell)));
                    }
                }
                return cell == end;
            }
        };
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw("\"grid\":[\"")),
                cells,
                PieceWriter.whole(out -> out.text(costs.stream()
                                .filter(cost -> cost > 1)
                                .mapToObj(cost -> '"' + letter(cost) + "\":" + cost)
                                .collect(joining(",", "\"],\"costs\":{", "}")))
                        .raw(FieldAsRead.movesAndEnds(input))));
    }

    private static String letter(int cost) {
        return cost == 1 ? "O" : Character.toString(FIRST_LETTER + cost - 2);
    }

    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        return (hasLetters() ? 2 : 6) * input.grid().cellCount()
                + 3L * input.grid().rows()
                + 4096;
    }

    @Override
    public long heldBytes() {
        return 256 + input.bytes();
    }
}
