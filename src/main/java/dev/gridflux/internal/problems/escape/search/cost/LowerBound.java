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
        BySteps steps = BySteps.to(target, map, units);
        if (!map.hasJumps()) {
            return steps;
        }
        Gauge.ToBox gauge = map.gauge().toBox(steps.row, steps.left, steps.row, steps.right, steps.step, backward);
        return (cell, fromRow, fromColumn) -> gauge.from(fromRow, fromColumn);
    }

    /** {@code saving} is what a diagonal step costs less than two straight ones. */
    record BySteps(int row, int left, int right, long step, long saving) implements LowerBound {
        static BySteps to(Span target, RouteMap map, Units units) {
            int left = map.grid().columnOf(target.from());
            long step = map.cheapest() * units.straight();
            long saving = map.hasDiagonals() ? 2 * step - map.cheapest() * units.diagonal() : 0;
            return new BySteps(map.grid().rowOf(target.from()), left, left + target.size() - 1, step, saving);
        }

        @Override
        public long from(int cell, int fromRow, int fromColumn) {
            int down = Math.abs(row - fromRow);
            int across = Math.max(0, Math.max(left - fromColumn, fromColumn - right));
            return (down + across) * step - Math.min(down, across) * saving;
        }
    }
}
