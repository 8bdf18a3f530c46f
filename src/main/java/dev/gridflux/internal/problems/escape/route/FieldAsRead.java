package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.field.Base64Rows;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Answer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The answer to {@code read}: the members of a job that asks the same, with the field as bits. */
public final class FieldAsRead implements Answer {
    /** Whole groups of three bytes, so that the pieces' base64 joins up. */
    private static final int PIECE_BYTES = 3 * 1024;

    private final String head;
    private final byte[] bits;
    private final String tail;

    public FieldAsRead(EscapeInput input) {
        BitGrid grid = input.grid();
        head = "\"grid\":{\"rows\":" + grid.rows() + ",\"columns\":" + grid.columns() + ",\"bits\":\"";
        bits = Base64Rows.pack(grid);
        tail = "\"}" + movesAndEnds(input);
    }

    static String movesAndEnds(EscapeInput input) {
        BitGrid grid = input.grid();
        List<String> moves = input.specialMoves().stream()
                .map(Move::toString)
                .map(move -> '"' + move + '"')
                .toList();
        return ",\"moves\":[" + String.join(",", moves) + "]" + (input.diagonal() ? ",\"diagonal\":true" : "")
                + ends("start", Stream.ofNullable(input.start()).toList(), grid) + ends("goal", input.goals(), grid);
    }

    private static String ends(String name, List<Span> cells, BitGrid grid) {
        List<String> positions = cells.stream()
                .map(cell -> "[" + (grid.rowOf(cell.from()) + 1) + "," + (grid.columnOf(cell.from()) + 1) + "]")
                .toList();
        return cells.isEmpty()
                ? ""
                : ",\"" + name
                        + (cells.size() == 1 ? "\":" + positions.get(0) : "s\":[" + String.join(",", positions) + "]");
    }

    @Override
    public PieceWriter json() {
        PieceWriter base64 = PieceWriter.each((bits.length + PIECE_BYTES - 1) / PIECE_BYTES, (out, piece) -> {
            int at = piece * PIECE_BYTES;
            out.raw(Base64.getEncoder().encode(Arrays.copyOfRange(bits, at, Math.min(bits.length, at + PIECE_BYTES))));
        });
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw(head)), base64, PieceWriter.whole(out -> out.raw(tail)));
    }

    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        return head.length() + (bits.length / 3 + 1) * 4L + tail.length();
    }

    @Override
    public long heldBytes() {
        return 256L + bits.length + tail.length();
    }
}
