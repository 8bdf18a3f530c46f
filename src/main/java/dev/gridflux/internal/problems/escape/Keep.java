package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.Shelf;
import dev.gridflux.internal.formats.field.Base64Rows;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.escape.search.RouteFinder;
import dev.gridflux.spi.Deadline;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A valid job that asks for a field to be kept: the operation {@code keep}. */
public record Keep(String name, EscapeInput field, long bytes, Shelf shelf) implements Task<Keep.KeptName> {
    /** What a name stands for. */
    static final List<String> FIELDS = List.of("grid", "moves", "input", "blocked", "diagonal", "costs");

    private static final int LONGEST_NAME_BYTES = 512;

    static Keep read(Fields fields, Limits limits) {
        boolean hasCosts = fields.optional("costs") != null;
        boolean weighted = hasCosts || EscapeReader.isDiagonal(fields);
        EscapeInput field = EscapeReader.read(fields, limits, (rows, columns, jumps) -> {
            long bytes = RouteFinder.keptBytes(rows, columns, jumps, weighted, hasCosts);
            if (bytes > fields.shelf().maxBytes()) {
                throw Errors.tooLarge(
                        "grid",
                        "keeping the field takes " + bytes + " bytes, and "
                                + fields.shelf().maxBytes()
                                + " can be kept (an eighth of memoryBytes); give the solver a larger heap or budget");
            }
            return bytes + RouteFinder.searchBytes(rows, columns, jumps, hasCosts, hasCosts);
        });
        EscapeQuery.requireWeighable(field.grid(), weighted);
        return new Keep(nameOf(field), field, keptBytes(field), fields.shelf());
    }

    /** The field that a job's {@code kept} names. */
    static RouteFinder find(Field kept, Fields fields) {
        for (String name : FIELDS) {
            if (fields.optional(name) != null) {
                throw Errors.invalid(name, name + " cannot be given together with kept, which already holds it");
            }
        }
        if (kept.value().length() > LONGEST_NAME_BYTES) {
            throw kept.expected("the name that the op keep gave");
        }
        if (fields.shelf().get(kept.string()) instanceof RouteFinder finder) {
            return finder;
        }
        throw JobException.of(
                ErrorCode.NOT_KEPT,
                "kept",
                "no field is kept as " + Errors.quote(kept.string())
                        + "; send it with the op keep, and then this job again");
    }

    static long keptBytes(EscapeInput field) {
        BitGrid grid = field.grid();
        return RouteFinder.keptBytes(
                grid.rows(), grid.columns(), field.specialMoves().size(), field.isWeighted(), field.costs() != null);
    }

    /** SHA-256 of all that the field says, in a form that does not depend on how it was written or is held. */
    private static String nameOf(EscapeInput field) {
        BitGrid grid = field.grid();
        MessageDigest digest = sha256();
        List<Object> head = List.of(
                grid.rows(),
                grid.columns(),
                field.specialMoves(),
                place(field.start(), grid),
                place(field.goal(), grid),
                field.diagonal(),
                field.costs() != null);
        digest.update(head.toString().getBytes(UTF_8));
        digest.update(Base64Rows.pack(grid));
        byte[] costs = field.costs();
        for (int row = 0; costs != null && row < grid.rows(); row++) {
            digest.update(costs, grid.cell(row, 0), grid.columns());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static List<Integer> place(@Nullable Span cell, BitGrid grid) {
        return cell == null ? List.of() : List.of(grid.rowOf(cell.from()), grid.columnOf(cell.from()));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException everyJavaHasIt) {
            throw new IllegalStateException(everyJavaHasIt);
        }
    }

    @Override
    public KeptName solve(Deadline deadline) {
        if (shelf.get(name) == null) {
            shelf.put(name, RouteFinder.toKeep(field, deadline), bytes);
        }
        return new KeptName(name);
    }

    public record KeptName(String name) implements Answer {
        @Override
        public PieceWriter json() {
            return PieceWriter.whole(out -> out.raw("\"kept\":").string(name));
        }

        @Override
        public PieceWriter text() {
            return PieceWriter.whole(out -> out.text(name).newline());
        }

        @Override
        public long maxWrittenBytes() {
            return 2L * name.length() + 16;
        }

        @Override
        public long heldBytes() {
            return 256;
        }
    }
}
