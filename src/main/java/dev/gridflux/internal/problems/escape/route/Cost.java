package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.field.EscapeInput;

/**
 * What a route costs: {@code straight + diagonal * sqrt(2)}.
 *
 * <p>Searches count in whole units, {@link #STRAIGHT} and {@link #DIAGONAL} to a step. Their ratio is a convergent of the
 * root of 2, and no fraction with a denominator below 4.4 billion lies between the two. That is more than 255 for each of
 * {@link #MOST_CELLS}, so units put costs in their true order, and fit a long.
 */
public record Cost(long straight, long diagonal) {
    public static final long STRAIGHT = 1_311_738_121;
    public static final long DIAGONAL = 1_855_077_841;
    public static final int MOST_CELLS = 1 << 24;

    public static Cost of(Walk walk, EscapeInput field) {
        long straight = 0;
        long diagonal = 0;
        int[] offsets = field.grid().offsets(walk.moves());
        for (int i = 0, cell = field.grid().cell(walk.firstRow(), walk.firstColumn()); i < walk.length() - 1; i++) {
            cell += offsets[walk.moveAfter(i)];
            int price = field.costOf(cell);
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
