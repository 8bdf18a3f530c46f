package dev.gridflux.internal.engine.share;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Shelf;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Shelf} for each client, within one limit. Room is made on the fullest, by dropping what was least recently used
 * there. So a client keeps at least an equal share, whatever the others do. Any thread may call it.
 */
public final class Shelves {
    private final long maxBytes;
    private final Lane.Reservation memory;

    /** Clients are named by the token file, and so are few. */
    private final Map<String, Contents> byClient = new HashMap<>();

    private long usedBytes;

    private record Kept(Object item, long bytes) {}

    private static final class Contents {
        final Map<String, Kept> byUse = new LinkedHashMap<>(16, 0.75f, true);
        long bytes;
    }

    /** What is kept counts against the spare part of the lane of long lines, of which it may take half. */
    public Shelves(Budget budget) {
        maxBytes = budget.totalBytes() / 8;
        memory = budget.lines().newAccount(() -> "", () -> {}).newReservation();
    }

    public Shelf of(Supplier<String> client) {
        return new Shelf() {
            @Override
            public @Nullable Object get(String name) {
                return find(client.get(), name);
            }

            @Override
            public void put(String name, Object item, long bytes) {
                add(client.get(), name, new Kept(item, bytes));
            }

            @Override
            public long maxBytes() {
                return maxBytes;
            }
        };
    }

    public synchronized long usedBytes() {
        return usedBytes;
    }

    public synchronized int count() {
        return byClient.values().stream()
                .mapToInt(contents -> contents.byUse.size())
                .sum();
    }

    private synchronized @Nullable Object find(String client, String name) {
        Contents contents = byClient.get(client);
        Kept kept = contents == null ? null : contents.byUse.get(name);
        return kept == null ? null : kept.item;
    }

    private synchronized void add(String client, String name, Kept kept) {
        Contents own = byClient.computeIfAbsent(client, unknown -> new Contents());
        if (own.byUse.putIfAbsent(name, kept) != null) {
            return;
        }
        own.bytes += kept.bytes;
        usedBytes += kept.bytes;
        while (usedBytes > maxBytes) {
            Contents fullest = Collections.max(byClient.values(), Comparator.comparingLong(contents -> contents.bytes));
            Iterator<Kept> oldest = fullest.byUse.values().iterator();
            long freed = oldest.next().bytes;
            oldest.remove();
            fullest.bytes -= freed;
            usedBytes -= freed;
        }
        memory.resize(usedBytes);
        if (!own.byUse.containsKey(name)) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "keeping this takes " + kept.bytes + " bytes, which is more than this client's share of the "
                            + maxBytes + " that can be kept (an eighth of memoryBytes)");
        }
    }
}
