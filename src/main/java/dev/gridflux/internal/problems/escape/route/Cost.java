package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.problems.escape.map.RouteMap;

/** What a route costs: {@code straight + diagonal * sqrt(2)}. */
public record Cost(long straight, long diagonal) {
    public static Cost of(Walk walk, RouteMap map) {
        long straight = 0;
        long diagonal = 0;
        int[] offsets = map.grid().offsets(walk.moves());
        for (int i = 0, cell = map.grid().cell(walk.firstRow(), walk.firstColumn()); i < walk.length() - 1; i++) {
            cell += offsets[walk.moveAfter(i)];
            int price = map.costOf(cell);
            straight += walk.isDiagonalAfter(i) ? 0 : price;
            diagonal += walk.isDiagonalAfter(i) ? price : 0;
        }
        return new Cost(straight, diagonal);
    }

    public double value() {
        return straight + diagonal * Math.sqrt(2);
    }

    /** As a JSON number. */
    @Override
    public String toString() {
        return diagonal == 0 ? Long.toString(straight) : Double.toString(value());
    }
}
