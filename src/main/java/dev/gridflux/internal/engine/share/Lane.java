package dev.gridflux.internal.engine.share;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of one kind that streams reserve and release. Any thread may call it.
 *
 * <p>Results leave in order, so a stream's later jobs could fill all memory while its first job waits for some, and
 * then none would ever leave. So a lane has two parts. The <i>main</i> part is as large as the largest item. It is for
 * a stream's <i>first</i> job, and for work that is already running. It is given in fair order with no passing. The
 * <i>spare</i> part is for any job. Every job comes to be its stream's first, and all who then hold the main part are
 * running, or are waiting for a client that can be cut off.
 *
 * <p>Nobody takes more than half of what is free in the spare part, so a crowd of large jobs leaves room for a smaller
 * one. A job that is not its stream's first also needs two thirds of that part to be free, unless its whole stream
 * holds no more than a 64th of what is. With 30 of 90 MB free, a first job may take 15 MB, and a later job only what
 * brings its stream up to about 0.5 MB.
 *
 * <p>Whoever releases bytes grants them under the lock, and tells each waiter by its callback, which must only post.
 */
public final class Lane {
    private static final int SMALL_STREAMS_PER_FREE_BYTES = 64;

    private final long mainBytes;
    private final long spareBytes;

    @GuardedBy("this")
    private final FairQueue<Account> waiting;

    @GuardedBy("this")
    private long asideBytes;

    @GuardedBy("this")
    private long mainFree;

    private volatile long spareFree;
    private volatile boolean overdrawn;

    @GuardedBy("this")
    private int firstsWaiting;

    /** Once it is chosen nobody passes it, or a large request would never find the main part empty enough. */
    @GuardedBy("this")
    private @Nullable Account nextForMain;

    /** No waiter can have spare bytes while fewer than this are free. */
    @GuardedBy("this")
    private long leastSpareNeeded = Long.MAX_VALUE;

    public Lane(long mainBytes, long spareBytes) {
        this.mainBytes = mainBytes;
        this.spareBytes = spareBytes;
        mainFree = mainBytes;
        spareFree = spareBytes;
        waiting = new FairQueue<>(spareBytes);
    }

    public Account newAccount(Supplier<String> client, Runnable onGrant) {
        return new Account(client, onGrant);
    }

    public synchronized long usedBytes() {
        return mainBytes - mainFree + spareBytes - spareFree;
    }

    /** Makes the spare part smaller by so many bytes in all, which are in use for good. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    void setAside(long bytes) {
        List<Account> granted;
        synchronized (this) {
            spareFree -= bytes - asideBytes;
            asideBytes = bytes;
            granted = serve();
        }
        tell(granted);
    }

    /** A hint of how much room there is. */
    public long spareFreeBytes() {
        return spareFree;
    }

    /** Whether results have outgrown the whole lane. */
    public boolean isOverdrawn() {
        return overdrawn;
    }

    /** Returns those who are to be told, once the lock is released. */
    @GuardedBy("this")
    private List<Account> serve() {
        List<Account> granted = waiting.isEmpty() ? List.of() : new ArrayList<>();
        for (Account next; (next = nextToServe()) != null; ) {
            Reservation wanted = requireNonNull(next.wanted);
            next.standing.charge(next.wantedBytes);
            next.withdraw();
            wanted.take(next.wantedBytes, next.wantedInMain, next.fitsSpare());
            granted.add(next);
        }
        if (overdrawn != (mainFree + spareFree < 0)) {
            overdrawn = mainFree + spareFree < 0;
        }
        return granted;
    }

    @GuardedBy("this")
    private @Nullable Account nextToServe() {
        if (spareFree >= leastSpareNeeded) {
            long[] leastPassed = {Long.MAX_VALUE};
            Account next = waiting.next(account -> {
                leastPassed[0] = Math.min(leastPassed[0], account.spareNeeded);
                return account.fitsSpare();
            });
            if (next != null) {
                return next;
            }
            leastSpareNeeded = leastPassed[0];
        }
        if (nextForMain == null && firstsWaiting > 0) {
            nextForMain = waiting.next(account -> account.first);
        }
        return nextForMain != null && nextForMain.fitsMain() ? nextForMain : null;
    }

    private static void tell(List<Account> granted) {
        for (int i = 0; i < granted.size(); i++) {
            granted.get(i).onGrant.run();
        }
    }

    /** The free spare bytes that it takes for a grant. */
    @GuardedBy("this")
    private long spareNeeded(Reservation item, long bytes, boolean first) {
        long leavingAsMuch = 2 * bytes - item.bytes;
        long asSmallStream = SMALL_STREAMS_PER_FREE_BYTES * (item.account.heldBytes() + bytes - item.bytes);
        return first
                ? leavingAsMuch
                : Math.max(leavingAsMuch, Math.min((spareBytes - asideBytes) / 3 * 2, asSmallStream));
    }

    /** One stream's part. It has at most one request waiting, and a new one takes the place of the old. */
    @SuppressWarnings("GuardedBy") // The checker cannot follow the lock from one inner object to another.
    public final class Account {
        private final FairQueue<Account>.Ranked standing;
        private final Runnable onGrant;
        private long inMain;
        private long inSpare;
        private boolean closed;

        private @Nullable Reservation wanted;
        private long wantedBytes;
        private long wantedInMain;
        private long spareNeeded;
        private boolean first;

        private Account(Supplier<String> client, Runnable onGrant) {
            standing = waiting.newStream(this, client);
            this.onGrant = onGrant;
        }

        public Reservation newReservation() {
            return new Reservation(this);
        }

        public long heldBytes() {
            synchronized (Lane.this) {
                return inMain + inSpare;
            }
        }

        public boolean isWaiting() {
            synchronized (Lane.this) {
                return wanted != null;
            }
        }

        /** Whether another stream can do nothing until it has room, of which this one holds some. */
        public boolean isInTheWay() {
            synchronized (Lane.this) {
                return inMain + inSpare > 0 && firstsWaiting > (first ? 1 : 0);
            }
        }

        /** Releases everything, for good. */
        public void close() {
            List<Account> granted;
            synchronized (Lane.this) {
                withdraw();
                add(true, -inMain);
                add(false, -inSpare);
                closed = true;
                granted = serve();
            }
            tell(granted);
        }

        private boolean fitsSpare() {
            return spareNeeded <= spareFree;
        }

        private boolean fitsMain() {
            Reservation item = requireNonNull(wanted);
            return wantedInMain - (item.inMain ? item.bytes : 0) <= mainFree;
        }

        private void want(Reservation item, long bytes, long bytesInMain, boolean isFirst) {
            if (!isFirst && nextForMain == this) {
                nextForMain = null;
            }
            firstsWaiting += (isFirst ? 1 : 0) - (first ? 1 : 0);
            first = isFirst;
            wanted = item;
            wantedBytes = bytes;
            wantedInMain = bytesInMain;
            spareNeeded = spareNeeded(item, bytes, isFirst);
            leastSpareNeeded = Math.min(leastSpareNeeded, spareNeeded);
            standing.setWaiting(true);
        }

        private void withdraw() {
            firstsWaiting -= first ? 1 : 0;
            first = false;
            wanted = null;
            nextForMain = nextForMain == this ? null : nextForMain;
            standing.setWaiting(false);
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
        private void add(boolean main, long bytes) {
            if (closed) {
                return;
            }
            if (main) {
                inMain += bytes;
                mainFree -= bytes;
            } else {
                inSpare += bytes;
                spareFree -= bytes;
            }
        }
    }

    /** The bytes that one item holds. */
    @SuppressWarnings("GuardedBy") // The checker cannot follow the lock from one inner object to another.
    public final class Reservation {
        private final Account account;
        private long bytes;
        private boolean inMain;

        private Reservation(Account account) {
            this.account = account;
        }

        public long bytes() {
            synchronized (Lane.this) {
                return bytes;
            }
        }

        /**
         * Whether it has this many bytes, or can have them at once. If not it waits: ask again after the callback, or
         * when an argument has changed.
         *
         * @param mostBytes what the item may grow to, all of which it takes if it gets the main part
         */
        public boolean reserve(long size, long mostBytes, boolean first) {
            return reserve(size, Math.min(mostBytes, mainBytes), first, true);
        }

        /** As {@link #reserve}, for an item that must not wait. */
        public boolean tryReserve(long size, boolean first) {
            return reserve(size, Math.min(size, mainBytes), first, false);
        }

        private boolean reserve(long size, long sizeInMain, boolean first, boolean mayWait) {
            List<Account> granted;
            boolean reserved;
            synchronized (Lane.this) {
                if (account.closed || bytes >= (inMain ? sizeInMain : size)) {
                    return true;
                }
                boolean spare = !inMain && spareNeeded(this, size, first) <= spareFree;
                // A running job that holds the main part may grow there, since those who wait need it to end.
                boolean passes = firstsWaiting == 0 || (inMain && !mayWait);
                boolean main = first && passes && sizeInMain - (inMain ? bytes : 0) <= mainFree;
                reserved = spare || main;
                if (reserved) {
                    withdraw();
                    take(size, sizeInMain, spare);
                } else if (mayWait) {
                    account.want(this, size, sizeInMain, first);
                }
                granted = serve();
            }
            tell(granted);
            return reserved;
        }

        /** Stops waiting, and takes this size, room or no room: to shrink, or for bytes that are in use already. */
        public void resize(long size) {
            List<Account> granted;
            synchronized (Lane.this) {
                withdraw();
                account.add(inMain, size - bytes);
                bytes = size;
                inMain &= size > 0;
                granted = serve();
            }
            tell(granted);
        }

        /** Gives back what it has beyond this size, unless it holds the main part in order to grow. */
        public void shrinkIfSpare(long size) {
            List<Account> granted = List.of();
            synchronized (Lane.this) {
                if (!inMain && size < bytes && account.wanted != this) {
                    account.add(false, size - bytes);
                    bytes = size;
                    granted = serve();
                }
            }
            tell(granted);
        }

        /** Moves up to this many bytes to a new reservation. */
        public Reservation split(long most) {
            synchronized (Lane.this) {
                Reservation part = new Reservation(account);
                part.bytes = Math.min(most, bytes);
                part.inMain = inMain && part.bytes > 0;
                bytes -= part.bytes;
                inMain &= bytes > 0;
                return part;
            }
        }

        private void withdraw() {
            if (account.wanted == this) {
                account.withdraw();
            }
        }

        private void take(long size, long sizeInMain, boolean spare) {
            account.add(inMain, -bytes);
            inMain = !spare;
            bytes = spare ? size : sizeInMain;
            account.add(inMain, bytes);
        }
    }
}
