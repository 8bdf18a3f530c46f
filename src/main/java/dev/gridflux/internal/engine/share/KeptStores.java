package dev.gridflux.internal.engine.share;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.KeptStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link KeptStore} for each client, within one limit. Any thread may call it.
 *
 * <p>Items come first. Room for one is made by dropping tables, and then what was least recently used in the fullest
 * store. So a client keeps at least an equal share, whatever the others do. Tables get what the items leave: each
 * client an equal part, and each of its items that are in use an equal part of that, so that none pushes out another's.
 */
public final class KeptStores {
    private final long maxBytes;
    private final Lane lines;

    /** Clients are named by the token file, and so are few. */
    @GuardedBy("this")
    private final Map<String, Contents> byClient = new HashMap<>();

    /** Those that have asked for room for tables. */
    @GuardedBy("this")
    private final Set<Kept> wantingTables = new HashSet<>();

    @GuardedBy("this")
    private long itemBytes;

    @GuardedBy("this")
    private long tableBytes;

    /** Counts uses, and so orders them. */
    @GuardedBy("this")
    private long now;

    private static final class Contents {
        final Map<String, Kept> byUse = new LinkedHashMap<>(16, 0.75f, true);
        long itemBytes;
        long tableBytes;
    }

    /** What is kept counts against the spare part of the lane of long lines, of which it may take half. */
    public KeptStores(Budget budget) {
        maxBytes = budget.totalBytes() / 8;
        lines = budget.lines();
    }

    public KeptStore of(Supplier<String> client) {
        return new KeptStore() {
            @Override
            public @Nullable Entry get(String name) {
                return find(client.get(), name);
            }

            @Override
            public void put(String name, Object item, long bytes) {
                add(client.get(), name, item, bytes);
            }
        };
    }

    public synchronized long usedBytes() {
        return itemBytes + tableBytes;
    }

    public synchronized int count() {
        return byClient.values().stream()
                .mapToInt(contents -> contents.byUse.size())
                .sum();
    }

    private synchronized @Nullable Kept find(String client, String name) {
        Contents contents = byClient.get(client);
        Kept kept = contents == null ? null : contents.byUse.get(name);
        if (kept != null) {
            kept.usedAt = ++now;
        }
        return kept;
    }

    private synchronized void add(String client, String name, Object item, long bytes) {
        if (find(client, name) != null) {
            return;
        }
        Contents own = byClient.computeIfAbsent(client, unknown -> new Contents());
        // No store is cut down to less than this item, which would then be in the fullest.
        long staying = byClient.values().stream()
                .filter(other -> !other.equals(own))
                .mapToLong(other -> Math.min(other.itemBytes, bytes))
                .sum();
        if (staying + bytes > maxBytes) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "keeping this takes " + bytes + " bytes, which is more than this client's share of the " + maxBytes
                            + " that can be kept (an eighth of memoryBytes); give the solver a larger heap or budget");
        }
        own.byUse.put(name, new Kept(own, item, bytes));
        own.itemBytes += bytes;
        itemBytes += bytes;
        dropTables(Comparator.comparingLong(kept -> kept.usedAt), null);
        while (itemBytes > maxBytes) {
            Contents fullest = byClient.values().stream()
                    .filter(store -> !store.equals(own) || store.byUse.size() > 1)
                    .max(Comparator.comparingLong(store -> store.itemBytes))
                    .orElseThrow();
            Iterator<Kept> oldest = fullest.byUse.values().iterator();
            oldest.next().drop();
            oldest.remove();
        }
        lines.setAside(usedBytes());
    }

    @GuardedBy("this")
    private void dropTables(Comparator<Kept> order, @Nullable Kept spared) {
        if (usedBytes() > maxBytes) {
            for (Kept kept : wantingTables.stream().sorted(order).toList()) {
                if (usedBytes() > maxBytes && !kept.equals(spared)) {
                    kept.emptyTables(0);
                }
            }
        }
    }

    @SuppressWarnings("GuardedBy") // The checker cannot follow the lock from one inner object to another.
    private final class Kept implements KeptStore.Entry {
        private final Contents store;
        private final long bytes;
        private volatile @Nullable Object item;
        private volatile @Nullable Object tables;
        private long reservedBytes;
        private long usedAt = ++now;
        private long askedAt = now;

        /** Items that were last used before this count as idle. */
        private long idleBefore;

        Kept(Contents store, Object item, long bytes) {
            this.store = store;
            this.item = item;
            this.bytes = bytes;
        }

        @Override
        public @Nullable Object item() {
            return item;
        }

        @Override
        public @Nullable Object tables() {
            return tables;
        }

        @Override
        public long roomForTables() {
            synchronized (KeptStores.this) {
                idleBefore = askedAt;
                askedAt = now;
                if (item != null) {
                    wantingTables.add(this);
                }
                return room();
            }
        }

        @Override
        public boolean reserveTables(long size) {
            synchronized (KeptStores.this) {
                if (size > room()) {
                    return false;
                }
                emptyTables(size);
                dropTables(
                        Comparator.comparing(this::isRival)
                                .thenComparingLong(other -> -other.store.tableBytes)
                                .thenComparingLong(other -> -other.reservedBytes),
                        this);
                lines.setAside(usedBytes());
                return true;
            }
        }

        @Override
        public void setTables(@Nullable Object made) {
            synchronized (KeptStores.this) {
                if (made == null) {
                    emptyTables(0);
                    lines.setAside(usedBytes());
                } else if (reservedBytes > 0) {
                    tables = made;
                }
            }
        }

        private long room() {
            List<Kept> rivals = wantingTables.stream().filter(this::isRival).toList();
            long free = item == null ? 0 : maxBytes - itemBytes;
            long unused = free
                    - rivals.stream().mapToLong(rival -> rival.reservedBytes).sum();
            long otherClients = rivals.stream()
                    .map(rival -> rival.store)
                    .filter(other -> !other.equals(store))
                    .distinct()
                    .count();
            long ownRivals =
                    rivals.stream().filter(rival -> rival.store.equals(store)).count();
            return Math.max(unused, free / (1 + otherClients) / (1 + ownRivals));
        }

        private boolean isRival(Kept other) {
            return !other.equals(this) && other.usedAt > idleBefore;
        }

        private void emptyTables(long newReservedBytes) {
            tables = null;
            store.tableBytes += newReservedBytes - reservedBytes;
            tableBytes += newReservedBytes - reservedBytes;
            reservedBytes = newReservedBytes;
        }

        private void drop() {
            emptyTables(0);
            wantingTables.remove(this);
            item = null;
            store.itemBytes -= bytes;
            itemBytes -= bytes;
        }
    }
}
