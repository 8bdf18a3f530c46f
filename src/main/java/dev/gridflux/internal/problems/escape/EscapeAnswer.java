package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.escape.route.Walk;
import org.jspecify.annotations.Nullable;

/** A best route; no walk if there is none. */
record EscapeAnswer(@Nullable Walk walk, RouteSummary summary, RouteFormat format) implements Answer {
    @Override
    public PieceWriter json() {
        return format.json(summary, walk);
    }

    @Override
    public PieceWriter text() {
        return format.text(summary, walk);
    }

    @Override
    public long maxWrittenBytes() {
        return format.maxWrittenBytes(1, summary.length());
    }

    @Override
    public long heldBytes() {
        return 360L + summary.length() + summary.waypointBytes();
    }
}
