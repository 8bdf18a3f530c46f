package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.notation.Move;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the routes of one job, whose field has this size. A length of 0 means that there is no route. */
public record RouteFormat(PathForm form, List<Move> specialMoves, int rows, int columns) {
    /** The members of a result. The walk is not needed if the form is {@link PathForm#NONE}. */
    public PieceWriter json(int length, @Nullable Cost cost, @Nullable Walk walk, @Nullable NoRoute reason) {
        if (reason != null) {
            return PieceWriter.whole(
                    out -> out.raw("\"solvable\":false,\"reason\":").string(reason.toString()));
        }
        PieceWriter head = PieceWriter.whole(out ->
                out.raw("\"solvable\":true,\"length\":").number(length).raw(cost == null ? "" : ",\"cost\":" + cost));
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
                new StepsWriter(walk, specialMoves),
                PieceWriter.whole(out -> out.raw('"')));
    }

    /** The text format; without a walk, its first line alone. */
    public PieceWriter text(int length, @Nullable Cost cost, @Nullable Walk walk) {
        PieceWriter head = PieceWriter.whole(out -> out.number(length == 0 ? -1 : length)
                .raw(cost == null ? "" : " " + cost)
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
            case CELLS -> digits + "[,],".length();
            case STEPS -> 1;
        };
        return 160L * routes + cells * (digits + " \\n".length() + inJson);
    }
}
