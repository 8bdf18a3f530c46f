package dev.gridflux.internal.engine.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.problems.Pages;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkMemoryTest {
    private static final int MIB = 1 << 20;

    /** One job may have 16 MiB, and the spare part is 8. */
    private final Budget budget = Budget.of(64 * MIB);

    private final PagePool pages = new PagePool(1, MIB);
    private final FairPool pool = new FairPool(new EndlessWaits(), 1, 16, () -> 0);

    /** Time stands still, so no wait runs out. */
    private static final class EndlessWaits implements Threads {
        @Override
        public void start(Runnable work) {
            new Thread(work).start();
        }

        @Override
        public void await(BooleanSupplier condition, long nanos) {
            Threads.super.await(condition, Long.MAX_VALUE);
        }
    }

    @AfterEach
    void closePool() {
        pool.close();
    }

    private Lane.Reservation reservation() {
        return budget.work().newAccount(() -> "other", () -> {}).newReservation();
    }

    private WorkMemory job() {
        return new WorkMemory(budget, reservation(), 0, true, () -> "own");
    }

    /** Gives what was reserved while the search ran. */
    private CompletableFuture<Long> search(WorkMemory job, long bytes, boolean patient) {
        CompletableFuture<Long> used = new CompletableFuture<>();
        Function<Pages, Long> search = lent -> {
            lent.count(bytes);
            return budget.work().usedBytes();
        };
        pool.newShare(() -> "own", used::completeExceptionally)
                .submit(FairPool.Queueing.RANKED, 0, turn -> used.complete(job.lend(search, pages, turn, patient)));
        return used;
    }

    @Test
    void betweenTwoSearchesAJobHoldsOnlyItsClaims() {
        WorkMemory job = job();
        job.accept(MIB);

        assertThat(search(job, 12 * MIB, true).join()).isGreaterThanOrEqualTo(13 * MIB);
        assertThat(budget.work().usedBytes()).isEqualTo(MIB);
    }

    @Test
    void aSmallSearchWaitsForNobody() {
        reservation().resize(64 * MIB);

        assertThat(search(job(), 200_000, false)).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void onlyWhatASearchReallyNeedsIsTooLarge() {
        assertThat(search(job(), 16 * MIB, false)).succeedsWithin(Duration.ofMinutes(1));
        assertThatThrownBy(search(job(), 16 * MIB + 1, false)::join).hasCauseInstanceOf(JobException.class);
    }

    @Test
    void aLongJobWaitsForRoomWithoutItsSlotAndAShortOneStartsAfresh() {
        Lane.Reservation other = reservation();
        other.tryReserve(12 * MIB, true);

        CompletableFuture<Long> waiting = search(job(), 10 * MIB, true);
        // It runs only once the first has left the one slot.
        assertThatThrownBy(search(job(), 10 * MIB, false)::join).hasCauseInstanceOf(WorkMemory.NoRoomYet.class);
        assertThat(waiting).isNotDone();
        other.resize(0);

        assertThat(waiting.join()).isGreaterThanOrEqualTo(10 * MIB);
        assertThat(budget.work().usedBytes()).isZero();
    }
}
