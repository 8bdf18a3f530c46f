package dev.gridflux.internal.engine.share;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.problems.Pages;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One job's part of the lane of work. Any of the job's threads may call it.
 *
 * <p>What the job <i>claims</i> lasts until it is answered, when its result counts instead. What a search
 * <i>borrows</i> goes back when that search ends, so a long job holds little between two searches, and whoever waits is
 * served then. A borrower is running and so may always use the main part.
 *
 * <p>Nothing waits for long while it holds memory. Where there is no room, the job throws {@link NoRoomYet} and starts
 * afresh once it has all that it was seen to need.
 */
public final class WorkMemory implements LongConsumer {
    /** What a job may use unreserved once unread results have outgrown their lane. */
    private static final int LEAST_UNRESERVED_BYTES = 4096;

    /** How long a search of a long job waits for its pages, before the job gives up what it has done. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final Budget budget;
    private final Lane.Reservation reservation;
    private final boolean firstOfStream;
    private final Supplier<String> client;
    private final AtomicLong claimedBytes = new AtomicLong();
    private volatile long reservedBytes;

    /** Unwinds a job, which is read again once it has this much. */
    public static final class NoRoomYet extends RuntimeException {
        public final long wantedBytes;

        NoRoomYet(long wantedBytes) {
            super(null, null, false, false);
            this.wantedBytes = wantedBytes;
        }
    }

    /** The reservation holds {@code grantedBytes} already. */
    public WorkMemory(
            Budget budget,
            Lane.Reservation reservation,
            long grantedBytes,
            boolean firstOfStream,
            Supplier<String> client) {
        this.budget = budget;
        this.reservation = reservation;
        this.firstOfStream = firstOfStream;
        this.client = client;
        reservedBytes = grantedBytes;
    }

    /** Takes a claim. A negative one gives bytes back, for the job's own later use. */
    @Override
    public void accept(long bytes) {
        long total = claimedBytes.addAndGet(bytes);
        if (total > Math.max(reservedBytes, unreservedBytes())) {
            requireAllowed(total);
            if (!reservation.tryReserve(total, firstOfStream)) {
                throw new NoRoomYet(total);
            }
            reservedBytes = total;
        }
    }

    /** Gives back to the lane what was reserved and is no longer claimed. */
    public void shrink() {
        if (reservedBytes > Math.max(claimedBytes.get(), Budget.SMALL_WORK_BYTES)) {
            reservedBytes = Math.max(claimedBytes.get(), Budget.SMALL_WORK_BYTES);
            reservation.resize(reservedBytes);
        }
    }

    /**
     * What to ask for after a claim that came late, so that a job which goes on growing starts afresh only a few times.
     */
    public long withRoomToGrow(long bytes) {
        return Math.min(budget.maxItemBytes(), bytes + bytes / 2);
    }

    /** Runs a search, on the thread of {@code turn}. If it is {@code patient}, it waits there for room. */
    public <T extends @Nullable Object> T lend(
            Function<Pages, T> search, PagePool pool, FairPool.Turn turn, boolean patient) {
        Loan loan = new Loan();
        try {
            while (true) {
                long wantedBytes;
                Pages pages = pool.take();
                try {
                    pages.lend(loan::grow);
                    return search.apply(pages);
                } catch (NoRoomYet noRoom) {
                    if (!patient || !loan.wasRefused) {
                        throw noRoom;
                    }
                    wantedBytes = noRoom.wantedBytes;
                } finally {
                    pool.give(pages);
                }
                if (!loan.await(withRoomToGrow(wantedBytes) - claimedBytes.get(), turn)) {
                    throw new NoRoomYet(wantedBytes);
                }
            }
        } finally {
            loan.end();
        }
    }

    private long unreservedBytes() {
        return budget.small().isOverdrawn() ? LEAST_UNRESERVED_BYTES : Budget.SMALL_WORK_BYTES;
    }

    private void requireAllowed(long total) {
        if (total > budget.maxItemBytes()) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job may need " + total + " bytes of memory, and the budget allows one job "
                            + budget.maxItemBytes() + " (memoryBytes); give the solver a larger heap or budget");
        }
    }

    /** What one search has borrowed, beyond what the job has reserved and not claimed. */
    private final class Loan {
        private Lane.@Nullable Reservation borrowed;
        private boolean wasRefused;

        /** Returns what the search may use, which leaves it a little room to grow before it asks again. */
        long grow(long neededBytes) {
            long claimed = claimedBytes.get();
            long own = Math.max(reservedBytes, unreservedBytes()) - claimed;
            if (neededBytes <= own) {
                return own;
            }
            requireAllowed(claimed + neededBytes);
            long allowed = Math.min(neededBytes + neededBytes / 8, budget.maxItemBytes() - claimed);
            wasRefused = !borrowed().tryReserve(allowed - own, true);
            if (wasRefused) {
                throw new NoRoomYet(claimed + neededBytes);
            }
            return allowed;
        }

        boolean await(long bytes, FairPool.Turn turn) {
            Lane.Reservation wanted = borrowed();
            wasRefused = false;
            wanted.resize(0);
            return wanted.reserve(bytes, bytes, true)
                    || (turn.giveWayUntil(() -> wanted.bytes() >= bytes, PATIENCE_NANOS) && wanted.bytes() >= bytes);
        }

        void end() {
            if (borrowed != null) {
                borrowed.resize(0);
            }
        }

        private Lane.Reservation borrowed() {
            if (borrowed == null) {
                Thread thread = Thread.currentThread();
                borrowed = budget.work()
                        .newAccount(client, () -> LockSupport.unpark(thread))
                        .newReservation();
            }
            return borrowed;
        }
    }
}
