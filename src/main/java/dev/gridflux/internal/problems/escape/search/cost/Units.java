package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.problems.escape.map.RouteMap;

/**
 * What a straight step and a diagonal one cost, as whole numbers, for a cell whose price is 1.
 *
 * <p>Their ratio is a convergent of the root of 2, so no fraction with a smaller denominator lies between the two. Costs of up
 * to {@code straight} steps are therefore put in their true order, and dearer ones can be confused only within the last bits
 * of a double. It is the finest convergent with which any route on the map fits {@link #COST_BITS}.
 */
record Units(long straight, long diagonal) {
    static final int COST_BITS = 58;

    private static final long FINEST = 1L << 32;

    static Units of(RouteMap map) {
        long most = Math.min(FINEST, (1L << COST_BITS) / (map.grid().cellCount() * map.dearest() + 1));
        if (!map.hasDiagonals()) {
            return new Units(Long.highestOneBit(most), 0);
        }
        long straight = 1;
        long diagonal = 1;
        while (diagonal + 2 * straight <= most) {
            straight += diagonal;
            diagonal = 2 * straight - diagonal;
        }
        return new Units(straight, diagonal);
    }
}
