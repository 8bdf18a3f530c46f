package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A search that its caller advances a little at a time. It is used once, by one thread, and lives in {@link Pages}. Cells are
 * numbered as in the {@link BitGrid}.
 */
public interface Search {
    /** Work is counted in about nanoseconds, but never by a clock, so the same search always counts the same. */
    int SLICE = 20_000;

    /** Does about this much work. Returns false once the search has ended. */
    boolean advance(int work);

    default void runToEnd(Deadline deadline) {
        while (advance(SLICE)) {
            deadline.check();
        }
    }

    /** A search for one best route. */
    interface ToGoal extends Search {
        /** Once it has ended. Null if there is none. */
        @Nullable
        Walk route();
    }

    /** A search that spreads from its hub with no goal, and so finds the best routes to all cells, or from them. */
    interface Exploration extends Search {
        /** Whether the best route of this cell is known. */
        boolean hasSettled(int cell);

        /** In no order. */
        void forEachSettled(IntConsumer visitor);

        /** The route of a settled cell. */
        Walk routeOf(int cell);
    }
}
