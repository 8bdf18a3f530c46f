package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.escape.map.Gauge;
import dev.gridflux.internal.problems.escape.map.RouteMap;

/** The least that a search must still pay to reach its target, in {@link Units}. */
@FunctionalInterface
interface LowerBound {
    LowerBound NONE = (cell, row, column) -> 0;

    long from(int cell, int row, int column);

    /** As if the map had no walls, and every cell were as cheap as its cheapest. */
    static LowerBound byDistance(RouteMap map, Units units, Span target, boolean backward) {
        int row = map.grid().rowOf(target.from());
        int left = map.grid().columnOf(target.from());
        int right = left + target.size() - 1;
        long step = map.cheapest() * units.straight();
        if (map.hasJumps()) {
            Gauge.ToBox gauge = map.gauge().toBox(row, left, row, right, step, backward);
            return (cell, fromRow, fromColumn) -> gauge.from(fromRow, fromColumn);
        }
        long saving = map.hasDiagonals() ? 2 * step - map.cheapest() * units.diagonal() : 0;
        return (cell, fromRow, fromColumn) -> {
            int down = Math.abs(row - fromRow);
            int across = Math.max(0, Math.max(left - fromColumn, fromColumn - right));
            return (down + across) * step - Math.min(down, across) * saving;
        };
    }
}
