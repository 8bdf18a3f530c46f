package dev.gridflux.internal.problems.escape.format;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.problem.Field;
import dev.gridflux.internal.problem.Fields;
import dev.gridflux.internal.problems.escape.model.BitGrid;
import dev.gridflux.internal.problems.escape.search.RouteSearch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a job's field and moves: by a fast path if that will have them, otherwise by the {@link GeneralReader}. */
public final class EscapeReader {
    /** A string, its builder and one piece of it, each at two bytes a character. */
    private static final long BYTES_PER_DECODED_BYTE = 6;

    private EscapeReader() {}

    /** Packs and checks the cells, in one pass over their bytes if they are plainly packed. */
    public static EscapeInput read(Fields fields, Limits limits) {
        Field input = fields.inputInPlaceOf("grid", "moves");
        Field source = input != null ? input : fields.required("grid");
        if (source.value().isObject()) {
            if (fields.optional("blocked") != null) {
                throw Errors.invalid("blocked", "blocked names characters, but a field of bits or a picture has none");
            }
            return new EscapeInput(Base64Rows.read(source, limits), moves(fields));
        }
        PackedRows rows = packedRows(fields);
        BitGrid grid = rows == null ? null : rows.pack();
        if (rows == null || grid == null) {
            return general(fields, source, limits);
        }
        if (grid.cellCount() > limits.maxCells()) {
            // The general reader would find the same, but with memory that was not asked for.
            throw TextFormat.tooManyCells(source.name(), limits);
        }
        List<Move> moves = input == null ? moves(fields) : movesAfter(rows);
        return moves == null ? general(fields, source, limits) : new EscapeInput(grid, moves);
    }

    private static EscapeInput general(Fields fields, Field source, Limits limits) {
        if (fields.bitRows() != null) {
            // Never shown: on any fault JobReader reads the job again, from its whole text.
            throw source.invalid("the rows hold more than cells");
        }
        return GeneralReader.read(fields, limits);
    }

    /** Whether the fast path finds the field, with all of its rows that are held as bits. */
    public static boolean hasPackedRows(Fields fields) {
        return packedRows(fields) != null;
    }

    /** The memory that is needed to work on a field of this size, its bits included. */
    @FunctionalInterface
    public interface Work {
        long bytes(int rows, int columns, int jumps);
    }

    /** The memory to read a field and to work on it, from its shape alone: its cells are not visited. */
    public static long workingBytes(Fields fields, Work work) {
        long movesBytes = BYTES_PER_DECODED_BYTE * fields.sizeBytes("moves");
        // No move is written in fewer bytes.
        int jumps = Math.min(Move.MOST_JUMPS, fields.sizeBytes("moves") / "'2S',".length());
        Field grid = fields.optional("grid");
        if (grid != null && grid.value().isObject() && fields.optional("input") == null) {
            return movesBytes + Base64Rows.workingBytes(grid, jumps, work);
        }
        PackedRows rows = packedRows(fields);
        if (rows != null) {
            jumps = Math.min(Move.MOST_JUMPS, jumps + rows.restBytes() / "2S1E".length());
            return movesBytes + work.bytes(rows.rows(), rows.columns(), jumps);
        }
        // The shape is not known. No cell takes less than a byte, and the reader's memory covers one search.
        int size = Math.max(fields.sizeBytes("input"), fields.sizeBytes("grid"));
        int side = (int) Math.sqrt(size) + 1;
        long extra = work.bytes(side, side, jumps) - RouteSearch.workingBytes(side, side, jumps);
        return movesBytes + GeneralReader.workingBytes(fields) + extra;
    }

    /** The members of an object that may have only these, each once. */
    public static Fields members(Field object, List<String> names) {
        if (!object.value().isObject()) {
            throw object.expected("an object with " + String.join(", ", names));
        }
        List<JsonValue.Member> members = object.value().members(names.size() + 1);
        int seen = 0;
        for (JsonValue.Member member : members) {
            int index = names.indexOf(member.name());
            if (index < 0) {
                throw object.invalid(object.name() + " has no member " + Errors.quote(member.name()) + "; it takes "
                        + String.join(", ", names));
            }
            if ((seen & (1 << index)) != 0) {
                throw object.invalid(member.name() + " is given twice");
            }
            seen |= 1 << index;
        }
        return new Fields(members);
    }

    private static @Nullable PackedRows packedRows(Fields fields) {
        Field input = fields.optional("input");
        Field grid = fields.optional("grid");
        if (fields.optional("blocked") != null) {
            return null;
        }
        return input != null
                ? PackedRows.ofInput(input.value(), fields.bitRows())
                : grid != null ? PackedRows.ofGrid(grid.value(), fields.bitRows()) : null;
    }

    private static @Nullable List<Move> movesAfter(PackedRows rows) {
        try {
            return TextFormat.moves(rows.rest(), 0);
        } catch (JobException perhapsMoreRows) {
            return null;
        }
    }

    /** The job's field {@code moves}. */
    static List<Move> moves(Fields fields) {
        Field field = fields.optional("moves");
        List<Move> moves = new ArrayList<>();
        for (String text : field == null ? List.<String>of() : field.strings(0, Move.MOST_JUMPS)) {
            Move move = Move.parse(text);
            if (move == null) {
                throw Errors.invalid(
                        "moves", "move " + (moves.size() + 1) + " is " + Move.complaint(Errors.quote(text)));
            }
            moves.add(move);
        }
        return moves;
    }
}
