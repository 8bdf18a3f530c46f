package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.Walk;
import org.jspecify.annotations.Nullable;

/** A best route; no walk if there is none, and no cost unless the field is weighted. */
record EscapeAnswer(
        @Nullable Walk walk, @Nullable Cost cost, @Nullable NoRoute reason, RouteFormat format) implements Answer {
    /** The number of cells; 0 if there is no route. */
    int length() {
        return walk == null ? 0 : walk.length();
    }

    @Override
    public PieceWriter json() {
        return format.json(length(), cost, walk, reason);
    }

    @Override
    public PieceWriter text() {
        return format.text(length(), cost, walk);
    }

    @Override
    public long maxWrittenBytes() {
        return format.maxWrittenBytes(1, length());
    }

    @Override
    public long heldBytes() {
        return 320L + length();
    }
}
