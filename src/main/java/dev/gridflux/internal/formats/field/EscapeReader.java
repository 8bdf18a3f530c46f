package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Rectangle;
import dev.gridflux.internal.notation.CellPacker;
import dev.gridflux.internal.notation.Move;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a job's field and moves: by a fast path if that will have them, otherwise by the {@link GeneralReader}. */
public final class EscapeReader {
    /** A string, its builder and one piece of it, each at two bytes a character. */
    static final long BYTES_PER_DECODED_BYTE = 6;

    private EscapeReader() {}

    /** Claims the memory of each reader before it runs. What stays claimed is the field's own. */
    public static EscapeInput read(JobMembers members, Limits limits) {
        JobMember diagonal = members.optional("diagonal");
        boolean isDiagonal = diagonal != null && diagonal.bool();
        EscapeInput field = readCells(members, limits);
        return isDiagonal ? field.withDiagonal() : field;
    }

    private static EscapeInput readCells(JobMembers members, Limits limits) {
        JobMember blocked = members.optional("blocked");
        JobMember legend = blocked != null ? blocked : members.optional("costs");
        JobMember input = members.inputInPlaceOf("grid", "moves");
        JobMember source = input != null ? input : members.required("grid");
        members.claim(BYTES_PER_DECODED_BYTE * members.sizeBytes("moves"));
        if (source.value().isObject()) {
            if (legend != null) {
                throw legend.invalid(legend.name() + " names characters, but a field of bits or a picture has none");
            }
            Base64Rows rows = new Base64Rows(source, limits);
            List<Move> moves = moves(members);
            members.claim(rows.workingBytes());
            return new EscapeInput(rows.read(source), moves, "");
        }
        JobMember costs = members.optional("costs");
        if (costs != null && NumberRows.areAskedFor(costs)) {
            if (blocked != null) {
                throw blocked.invalid("blocked names characters, but these cells are numbers, of which 0 is blocked");
            }
            return NumberRows.read(source, members, limits).withMoves(moves(members));
        }
        EscapeInput packed = legend == null ? readPacked(members, source, limits) : null;
        if (packed != null) {
            return packed;
        }
        EscapeInput terrain =
                legend != null && blocked == null ? TerrainRows.read(source.value(), members, limits) : null;
        if (terrain != null) {
            return terrain.withMoves(moves(members));
        }
        long readingBytes = GeneralReader.workingBytes(members);
        members.claim(readingBytes);
        EscapeInput field = GeneralReader.read(members, limits);
        members.release(readingBytes - field.bytes());
        return field;
    }

    /** Packs and checks the cells in one pass over their bytes. Null if the field is for the general reader. */
    private static @Nullable EscapeInput readPacked(JobMembers members, JobMember source, Limits limits) {
        boolean isText = source.name().equals("input");
        PackedRows rows = isText ? PackedRows.ofInput(source.value()) : PackedRows.ofGrid(source.value());
        if (rows == null) {
            return null;
        }
        members.claim(BitGrid.bytesFor(rows.rows(), rows.columns()));
        BitGrid grid = rows.pack();
        if (grid == null) {
            return null;
        }
        Rectangle.requireWithinLimit(grid.cellCount(), source.name(), limits);
        List<Move> moves = isText ? movesAfter(rows) : moves(members);
        return moves == null ? null : new EscapeInput(grid, moves, CellPacker.BLOCKED_CELLS);
    }

    private static @Nullable List<Move> movesAfter(PackedRows rows) {
        try {
            return TextFormat.moves(rows.rest(), 0);
        } catch (JobException perhapsMoreRows) {
            return null;
        }
    }

    /** The job's member {@code moves}. */
    static List<Move> moves(JobMembers members) {
        JobMember member = members.optional("moves");
        List<Move> moves = new ArrayList<>();
        for (String text : member == null ? List.<String>of() : member.strings(0, Move.MOST_JUMPS)) {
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
