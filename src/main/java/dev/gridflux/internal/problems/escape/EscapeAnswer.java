package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.Walk;
import org.jspecify.annotations.Nullable;

/** A shortest route; no walk if there is none. */
record EscapeAnswer(@Nullable Walk walk, RouteFormat format) implements Answer {
    /** The number of cells; 0 if there is no route. */
    int length() {
        return walk == null ? 0 : walk.length();
    }

    @Override
    public PieceWriter json() {
        return format.json(length(), walk);
    }

    @Override
    public PieceWriter text() {
        return format.text(length(), walk);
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
