package dev.gridflux.internal.problems.escape.route;

import org.jspecify.annotations.Nullable;

/**
 * What a result says of a route besides its moves.
 *
 * @param length 0 if there is no route, and then it has a {@code reason}
 * @param cost null unless the field is weighted
 * @param gap the square of how far from its goal it ends
 * @param waypoints rows and columns in turn, from 0; null unless the job asks for them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RouteSummary(
        int length, @Nullable Cost cost, @Nullable NoRoute reason, long gap, int @Nullable [] waypoints) {
    public long waypointBytes() {
        return waypoints == null ? 0 : 16 + (long) Integer.BYTES * waypoints.length;
    }
}
