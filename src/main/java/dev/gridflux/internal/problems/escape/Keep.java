package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.Base64Rows;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.formats.field.Terrain;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.spi.Deadline;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** The operation {@code keep}. The field is kept as soon as the job is valid, which is all that later jobs wait for. */
public final class Keep implements Task<Keep.KeptName> {
    final KeptMap kept;
    private final String name;

    Keep(JobMembers members, Limits limits) {
        RouteMap map = MapJob.read(members, limits).map();
        if (map.isView()) {
            // The copy may have two bytes a cell.
            members.claim((1 + Character.SIZE) * map.grid().bytes());
        }
        kept = new KeptMap(map.isView() ? RouteMap.of(map.changedField()) : map);
        // The name is taken from a copy of the bits.
        members.claim(kept.map.grid().bytes());
        name = nameOf(kept.map.field());
        members.store().put(name, kept, kept.bytes());
    }

    public String name() {
        return name;
    }

    /** SHA-256 of all that the field says, in a form that does not depend on how it was written or is held. */
    private static String nameOf(EscapeInput field) {
        BitGrid grid = field.grid();
        MessageDigest digest = sha256();
        List<Object> head = List.of(
                grid.rows(),
                grid.columns(),
                field.specialMoves(),
                positions(Stream.ofNullable(field.start()), grid),
                positions(field.goals().stream(), grid),
                field.diagonal(),
                field.terrain() != null);
        digest.update(head.toString().getBytes(UTF_8));
        digest.update(Base64Rows.pack(grid));
        Terrain terrain = field.terrain();
        for (int row = 0; terrain != null && row < grid.rows(); row++) {
            digest.update(terrain.costs(), grid.cell(row, 0), grid.columns());
            if (terrain.highBytes() != null) {
                digest.update(terrain.highBytes(), grid.cell(row, 0), grid.columns());
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static List<Integer> positions(Stream<Span> cells, BitGrid grid) {
        return cells.flatMap(cell -> Stream.of(grid.rowOf(cell.from()), grid.columnOf(cell.from())))
                .toList();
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
