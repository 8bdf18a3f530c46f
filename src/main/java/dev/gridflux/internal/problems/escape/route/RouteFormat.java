package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.notation.Move;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the routes of one job, whose field has this size. */
public record RouteFormat(PathForm form, List<Move> specialMoves, int rows, int columns) {
    private static final int MOVES_PER_PIECE = 4096;

    /** The members of a result. The walk is not needed if the form is {@link PathForm#NONE}. */
    public PieceWriter json(RouteSummary route, @Nullable Walk walk) {
        NoRoute reason = route.reason();
        if (reason != null) {
            return PieceWriter.whole(
                    out -> out.raw("\"solvable\":false,\"reason\":").string(reason.toString()));
        }
        PieceWriter head = PieceWriter.whole(out -> out.raw("\"solvable\":true,\"length\":")
                .number(route.length())
                .raw(route.cost() == null ? "" : ",\"cost\":" + route.cost())
                .raw(route.gap() == 0 ? "" : ",\"partial\":true"));
        int[] waypoints = route.waypoints();
        if (waypoints != null) {
            return PieceWriter.sequence(
                    head,
                    PieceWriter.whole(out -> out.raw(",\"waypoints\":")),
                    PieceWriter.matrix(waypoints.length, 2, (out, i) -> out.number(waypoints[i] + 1L)));
        }
        if (walk == null || form == PathForm.NONE) {
            return head;
        }
        if (form == PathForm.CELLS) {
            return PieceWriter.sequence(
                    head,
                    PieceWriter.whole(out -> out.raw(",\"path\":[[")),
                    WalkWriter.json(walk),
                    PieceWriter.whole(out -> out.raw("]]")));
        }
        return PieceWriter.sequence(
                head,
                PieceWriter.whole(out -> out.raw(",\"start\":[")
                        .number(walk.firstRow() + 1L)
                        .raw(',')
                        .number(walk.firstColumn() + 1L)
                        .raw("],\"steps\":\"")),
                steps(walk),
                PieceWriter.whole(out -> out.raw('"')));
    }

    /** A letter for each move. */
    private PieceWriter steps(Walk walk) {
        byte[] letters = walk.letters(specialMoves);
        int moves = walk.length() - 1;
        return PieceWriter.each((moves + MOVES_PER_PIECE - 1) / MOVES_PER_PIECE, (out, piece) -> {
            int first = piece * MOVES_PER_PIECE;
            int count = Math.min(MOVES_PER_PIECE, moves - first);
            byte[] bytes = out.reserve(count);
            int at = out.size();
            for (int i = 0; i < count; i++) {
                bytes[at + i] = letters[walk.moveAfter(first + i)];
            }
            out.setSize(at + count);
        });
    }

    /** The text format; without a walk, its first line alone. */
    public PieceWriter text(RouteSummary route, @Nullable Walk walk) {
        PieceWriter head = PieceWriter.whole(out -> out.number(route.length() == 0 ? -1 : route.length())
                .raw(route.cost() == null ? "" : " " + route.cost())
                .newline());
        return walk == null
                ? head
                : PieceWriter.sequence(head, WalkWriter.text(walk), PieceWriter.whole(Output::newline));
    }

    /** The most that {@link #json} and an escaped {@link #text} write together for so many routes and cells. */
    public long maxWrittenBytes(int routes, long cells) {
        int digits = Integer.toString(rows).length() + Integer.toString(columns).length();
        int inJson = switch (form) {
            case NONE -> 0;
            case CELLS, WAYPOINTS -> digits + "[,],".length();
            case STEPS -> 1;
        };
        return 176L * routes + cells * (digits + " \\n".length() + inJson);
    }
}
