package dev.gridflux.internal.engine.share;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who goes next, for processors and memory alike: first among clients, and then among that client's streams.
 * Its user's lock guards it.
 *
 * <p>At both levels the one that has had least goes first, and the newest among equals, so that a newcomer need not
 * wait for a crowd. Whoever has been away counts as having had a fixed credit less than those who stayed, so nobody
 * saves up. Newcomers alone could then keep the others out for good, so every fourth pick goes to the one that has
 * waited longest.
 */
final class FairQueue<T> {
    private static final int PICKS_PER_OLDEST = 4;

    private final long credit;
    private final Level clients = new Level();

    /** Clients are named by the token file, and so are few. */
    private final Map<String, Ranked> clientsByName = new HashMap<>();

    private long lastArrival;

    FairQueue(long credit) {
        this.credit = credit;
    }

    /** A stream's standing. Its client is asked for when it first waits, by which time it has given its token. */
    Ranked newStream(T item, Supplier<String> client) {
        return new Ranked(item, client, null);
    }

    boolean isEmpty() {
        return clients.byAge.isEmpty();
    }

    /** The waiting stream that goes next among those that are suited, or null. It waits on until it is removed. */
    @Nullable
    T next(Predicate<T> suited) {
        return clients.next(suited);
    }

    /** A stream, or a client with its streams. */
    final class Ranked implements Comparable<Ranked> {
        private final @Nullable T item;
        private final Supplier<String> clientName;
        private final @Nullable Level streams;
        private @Nullable Ranked client;
        private long used = Long.MIN_VALUE;
        private long arrival;
        private boolean waiting;

        private Ranked(@Nullable T item, Supplier<String> clientName, @Nullable Level streams) {
            this.item = item;
            this.clientName = clientName;
            this.streams = streams;
        }

        void setWaiting(boolean waits) {
            if (waits == waiting) {
                return;
            }
            Level level = level();
            waiting = waits;
            if (waits) {
                used = Math.max(used, level.floor - credit);
                arrival = ++lastArrival;
                level.byUse.add(this);
                level.byAge.add(this);
            } else {
                level.byUse.remove(this);
                level.byAge.remove(this);
            }
            if (client != null) {
                client.setWaiting(!level.byAge.isEmpty());
            }
        }

        /** Counts what it has had, and what its client has. */
        void charge(long amount) {
            Level level = level();
            if (waiting) {
                level.byUse.remove(this);
            }
            used += amount;
            if (waiting) {
                level.byUse.add(this);
            }
            if (client != null) {
                client.charge(amount);
            }
        }

        @Override
        public int compareTo(Ranked other) {
            return used != other.used ? Long.compare(used, other.used) : Long.compare(other.arrival, arrival);
        }

        private Level level() {
            if (streams != null) {
                return clients;
            }
            if (client == null) {
                client = clientsByName.computeIfAbsent(
                        clientName.get(), name -> new Ranked(null, () -> name, new Level()));
            }
            return requireNonNull(client.streams);
        }
    }

    private final class Level {
        final NavigableSet<Ranked> byUse = new TreeSet<>();
        final Set<Ranked> byAge = new LinkedHashSet<>();

        /** The least that any waiter had when one was last picked. */
        long floor;

        int picks;

        @Nullable
        T next(Predicate<T> suited) {
            for (Ranked candidate : picks == PICKS_PER_OLDEST - 1 ? byAge : byUse) {
                T chosen = candidate.streams == null ? candidate.item : candidate.streams.next(suited);
                if (chosen != null && (candidate.streams != null || suited.test(chosen))) {
                    picks = (picks + 1) % PICKS_PER_OLDEST;
                    floor = Math.max(floor, byUse.first().used);
                    byAge.remove(candidate);
                    byAge.add(candidate);
                    return chosen;
                }
            }
            return null;
        }
    }
}
