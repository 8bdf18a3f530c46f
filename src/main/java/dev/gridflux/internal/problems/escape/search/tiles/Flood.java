package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Queries between one row or cell and many cells, which a single search of the field answers. */
public final class Flood {
    private Flood() {}

    /** Gives the route to the cell at an index, or null if it has none. {@code moves} are the steps, then the jumps. */
    public static IntFunction<@Nullable Walk> from(
            Span hub, List<Span> cells, TileGrid grid, List<Move> moves, Deadline deadline) {
        Targets targets = new Targets(grid, cells);
        int[] distances = new int[targets.count()];
        Arrays.fill(distances, -1);
        TileBfs search = new TileBfs(grid, moves);
        for (search.start(hub); search.size() > 0; search.advance(deadline)) {
            targets.forEachIn(search, target -> distances[target] = search.distance());
        }
        return index -> {
            int cell = grid.cell(cells.get(index), 0);
            int distance = distances[targets.indexOf(cell)];
            return distance < 0 ? null : search.walkTo(cell, distance);
        };
    }

    /** As {@link #from}, for the routes from the cells to the hub. */
    public static IntFunction<@Nullable Walk> to(
            Span hub, List<Span> cells, TileGrid grid, List<Move> moves, Deadline deadline) {
        IntFunction<@Nullable Walk> backward = from(hub, cells, grid, Move.opposites(moves), deadline);
        return index -> {
            Walk walk = backward.apply(index);
            return walk == null ? null : walk.reversed();
        };
    }
}
