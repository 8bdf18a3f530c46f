package dev.gridflux.internal.problems.escape.route;

import java.util.Locale;

/** Why a query has no route. */
public enum NoRoute {
    START_BLOCKED,
    GOAL_BLOCKED,
    UNREACHABLE;

    /** As a result's {@code reason}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
