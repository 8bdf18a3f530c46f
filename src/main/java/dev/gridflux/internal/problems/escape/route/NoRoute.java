package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.field.Span;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Why a query has no route. */
public enum NoRoute {
    START_BLOCKED,
    GOAL_BLOCKED,
    UNREACHABLE;

    /** For a query that has none. */
    public static NoRoute of(Ends ends, IntPredicate isFree) {
        Predicate<Span> isBlocked =
                span -> IntStream.range(span.from(), span.to()).noneMatch(isFree);
        return isBlocked.test(ends.start())
                ? START_BLOCKED
                : ends.goals().stream().allMatch(isBlocked) ? GOAL_BLOCKED : UNREACHABLE;
    }

    /** As a result's {@code reason}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
