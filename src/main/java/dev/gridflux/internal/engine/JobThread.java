package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.TaskThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;

/** A job on one thread. Its deadline counts running time alone, and is where the job gives way to other streams. */
final class JobThread implements TaskThread {
    /** How long a search may run without a permit, before it is stopped to wait for one. */
    private static final long TRIAL_NANOS = 20_000_000;

    /** The job that has the deadline. */
    interface Watched {
        /** Any thread may ask. */
        boolean isUnwanted();

        /** The job is about to wait for its next slice, and should keep no other waiting. */
        default void goOnAlone() {}
    }

    private final Thread thread = Thread.currentThread();
    private final Engine engine;
    private final FairPool.Turn turn;
    private final long startNanos;
    private final long timeoutNanos;
    private final boolean mayRunLong;
    private final Watched job;
    private final WorkMemory memory;
    private final int mostThreads;
    private long nextOfferNanos;

    private @Nullable JobThread helped;
    private volatile boolean foundNoPermit;

    /** {@code startNanos} is a running time of the turn. */
    JobThread(
            Engine engine,
            FairPool.Turn turn,
            long startNanos,
            long timeoutNanos,
            boolean mayRunLong,
            Watched job,
            WorkMemory memory,
            int mostThreads) {
        this.engine = engine;
        this.memory = memory;
        this.turn = turn;
        this.startNanos = startNanos;
        this.timeoutNanos = timeoutNanos;
        this.mayRunLong = mayRunLong;
        this.job = job;
        this.mostThreads = mostThreads;
        nextOfferNanos = turn.sliceEndNanos();
    }

    /** Whether the search was stopped only to be started afresh. */
    boolean foundNoPermit() {
        return foundNoPermit;
    }

    @Override
    public boolean hasPassed() {
        if (job.isUnwanted() || (helped == null ? foundNoPermit : helped.foundNoPermit)) {
            return true;
        }
        long nanos = turn.runningNanos();
        // A plug-in may ask from threads of its own, which have no turn to give.
        if (nanos >= nextOfferNanos && Thread.currentThread().equals(thread)) {
            giveWay(nanos);
        }
        return nanos - startNanos >= timeoutNanos || foundNoPermit;
    }

    private void giveWay(long nanos) {
        if (helped == null) {
            job.goOnAlone();
        }
        boolean mustStop = !turn.giveWay() && mayRunLong && nanos - startNanos >= TRIAL_NANOS;
        foundNoPermit = mustStop && nanos - startNanos < timeoutNanos;
        nextOfferNanos = turn.runningNanos() + FairPool.SLICE_NANOS;
    }

    @Override
    public void claim(long bytes) {
        memory.accept(bytes);
    }

    @Override
    public <T extends @Nullable Object> T search(Function<Pages, T> search) {
        return memory.lend(search, engine.pages, turn, mayRunLong);
    }

    @Override
    public void later(Consumer<TaskThread> work) {
        engine.runLater(work);
    }

    @Override
    public void share(int most, Consumer<TaskThread> work) {
        long leftNanos = timeoutNanos - (turn.runningNanos() - startNanos);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        // It ends when the caller and every helper that began have left; a helper that starts later cannot join.
        Phaser running = new Phaser(1);
        List<FairPool.Turn> helpers = new ArrayList<>();
        while (helpers.size() < Math.min(most, mostThreads) - 1) {
            helpers.add(turn.submitHelper(own -> {
                if (running.register() >= 0) {
                    JobThread helper = new JobThread(engine, own, 0, leftNanos, mayRunLong, job, memory, 1);
                    helper.helped = this;
                    helper.takePart(work, failure, running);
                }
            }));
        }
        takePart(work, failure, running);
        helpers.forEach(FairPool.Turn::withdraw);
        if (!running.isTerminated()) {
            turn.leaveSlot();
            running.awaitAdvance(0);
        }
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw Exceptions.propagate(thrown);
        }
    }

    private void takePart(Consumer<TaskThread> work, AtomicReference<@Nullable Throwable> failure, Phaser running) {
        try {
            work.accept(this);
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            running.arriveAndDeregister();
        }
    }
}
