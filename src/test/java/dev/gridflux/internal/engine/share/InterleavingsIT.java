package dev.gridflux.internal.engine.share;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;

/** What takes locks, under Lincheck's model checker, which tries the interleavings of each race in turn. */
class InterleavingsIT {
    private static final int INTERLEAVINGS = 300;

    private static void race(Runnable... sides) {
        List<Thread> threads = new ArrayList<>();
        // Lincheck does not see a thread that is made through a method reference.
        for (Runnable side : sides) {
            threads.add(new Thread(side));
        }
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            join(thread);
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    @Test
    void aRequestThatRacesAReleaseIsGrantedAtOnceOrToldOnceAndNeverOverdraws() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            Lane lane = new Lane(100, 10);
            Lane.Reservation held = lane.newAccount(() -> "a", () -> {}).newReservation();
            held.reserve(100, 100, true);
            AtomicInteger grants = new AtomicInteger();
            Runnable ask = () -> {
                Lane.Account account = lane.newAccount(() -> "b", grants::incrementAndGet);
                if (account.newReservation().reserve(60, 60, true)) {
                    grants.incrementAndGet();
                }
            };

            race(ask, ask, () -> held.resize(0));

            require(grants.get() == 1 && lane.usedBytes() == 60, "exactly one of the two fits");
        });
    }

    @Test
    void aCloseThatRacesAGrantAndAWorkersClaimLeavesNothing() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            Lane lane = new Lane(100, 100);
            Lane.Account holder = lane.newAccount(() -> "a", () -> {});
            Lane.Account closing = lane.newAccount(() -> "b", () -> {});
            holder.newReservation().reserve(100, 100, true);
            closing.newReservation().reserve(90, 90, true);

            race(holder::close, closing::close, () -> closing.newReservation().tryReserve(10, false));

            require(lane.usedBytes() == 0, "all is released");
        });
    }

    @Test
    void workThatRacesItsWithdrawalAndACloseRunsAtMostOnceAndTheCloseEndsOnce() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            Queue<Runnable> started = new ConcurrentLinkedQueue<>();
            FairPool pool = new FairPool(started::add, 1, 12, () -> 0);
            // So that no thread lingers.
            pool.close();
            FairPool.Share share = pool.newShare(() -> "a", failure -> {});
            AtomicInteger runsAndWithdrawals = new AtomicInteger();
            AtomicInteger ends = new AtomicInteger();
            share.submit(FairPool.Queueing.RANKED, 1, turn -> {});
            FairPool.Turn second =
                    share.submit(FairPool.Queueing.WITH_PERMIT, 2, turn -> runsAndWithdrawals.incrementAndGet());

            race(
                    started.remove(),
                    () -> runsAndWithdrawals.addAndGet(second.withdraw() ? 1 : 0),
                    () -> share.close(ends::incrementAndGet));

            require(runsAndWithdrawals.get() <= 1, "it ran or was withdrawn, and not both");
            require(
                    ends.get() == 1 && pool.started() == 0 && pool.queued() == 0 && started.isEmpty(),
                    "all has ended, once");
        });
    }
}
