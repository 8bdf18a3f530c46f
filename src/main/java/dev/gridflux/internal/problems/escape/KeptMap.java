package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A map in a client's store. Its queries pay for its tables: once they have worked about as long as making some would take,
 * the best that fit are made in the background. So no job waits for them, and a map that is seldom asked costs only its
 * cells. Any thread may call it.
 */
final class KeptMap {
    /** Tables are made again only if they can be this much larger. */
    private static final double WORTHWHILE_GROWTH = 1.3;

    /** What the queries pay for, in landmarks. */
    private static final int PRICE = 4;

    private static final int PATIENCE = 10;

    final RouteMap map;
    private final long price;
    private final AtomicLong paid = new AtomicLong();

    KeptMap(RouteMap map) {
        this.map = map;
        price = PRICE * Prepared.Plan.workPerLandmark(map);
    }

    /** With the objects round its cells, and its name. */
    long bytes() {
        return 1024 + map.field().bytes();
    }

    /** Counts a query's work. {@code entry} is the map in its store. */
    void pay(long work, KeptStore.Entry entry, TaskThread thread) {
        long total = paid.addAndGet(work);
        // Only one query passes the price, since the count starts anew when the tables are made.
        if (total >= price && total - work < price) {
            long bytes = Prepared.Plan.within(map, entry.roomForTables(), Long.MAX_VALUE)
                    .bytes();
            if (bytes > WORTHWHILE_GROWTH * (entry.tables() instanceof Prepared tables ? tables.bytes() : 0)) {
                thread.later(own -> prepare(entry, bytes, own));
            } else {
                paid.set(0);
            }
        }
    }

    /** It is static, so that work which waits keeps no dropped map alive. */
    private static void prepare(KeptStore.Entry entry, long bytes, TaskThread thread) {
        if (!(entry.item() instanceof KeptMap kept)) {
            return;
        }
        Prepared.Plan plan = Prepared.Plan.within(kept.map, bytes, Long.MAX_VALUE);
        boolean isReserved = entry.reserveTables(plan.bytes());
        Prepared made = null;
        try {
            made = isReserved ? plan.make(thread) : null;
        } finally {
            if (isReserved) {
                entry.setTables(made);
            }
            // An attempt that found no memory is repeated only after a long while.
            kept.paid.set(isReserved && made == null ? -PATIENCE * kept.price : 0);
        }
    }
}
