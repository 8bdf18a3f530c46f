package dev.gridflux.internal.engine.share;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the work of many streams on a fixed number of <i>slots</i>. Any thread may call it.
 *
 * <p>A search may run for minutes, and a short job must not wait for it. So long work offers its slot after each slice
 * of time, and waits on its own thread for its next slice, which keeps its state. A free slot goes to whoever has run
 * least, as the {@link FairQueue} says. Work that fails to offer its slot loses it, and goes on beside the others.
 *
 * <p>Threads are bounded too, so pausing takes a <i>permit</i>, half of which are kept for streams that have none.
 * Starting takes no permit. With two slots and a thousand searches, two run, the others are paused or queued, and a new
 * short job starts when the next slice ends. A search that finds no permit can stop, and be queued again to start with
 * one.
 */
public final class FairPool {
    public static final long SLICE_NANOS = 4_000_000;
    static final long OVERRUN_NANOS = 50_000_000;

    /** A newcomer runs this long before it takes turns with a crowd. */
    private static final long CREDIT_NANOS = 50_000_000;

    /** A thread waits this long for more work, since being given back to the scheduler costs more than a small job. */
    private static final long LINGER_NANOS = 100_000_000;

    private static final int PERMITS_PER_SLOT_IF_OVERTAKING = 32;

    private final Threads threads;
    private final int slots;
    private final int maxThreads;
    private final LongSupplier clock;

    @GuardedBy("this")
    private final FairQueue<Share> ready = new FairQueue<>(CREDIT_NANOS);

    @GuardedBy("this")
    private final FairQueue<Share> wantingPermits = new FairQueue<>(0);

    @GuardedBy("this")
    private final List<Turn> onSlots = new ArrayList<>();

    @GuardedBy("this")
    private final Deque<Idler> idlers = new ArrayDeque<>();

    @GuardedBy("this")
    private int freePermits;

    @GuardedBy("this")
    private int started;

    @GuardedBy("this")
    private int queued;

    private volatile boolean closed;

    /** How work is queued. */
    public enum Queueing {
        /** In order of rank, which for a batch is its first line, as far as its stream may start more. */
        RANKED,

        /** The same, once it has a permit. */
        WITH_PERMIT,

        /** Ahead of the stream's other work, whatever that has started. It must be short. */
        URGENT
    }

    /** There are half as many permits as threads. */
    public FairPool(Threads threads, int slots, int maxThreads, LongSupplier clock) {
        this.threads = threads;
        this.slots = slots;
        this.maxThreads = maxThreads;
        this.clock = clock;
        freePermits = maxThreads / 2;
    }

    /** A new stream's part. {@code onFailure} is told if its work throws, or is refused a thread. */
    public Share newShare(Supplier<String> client, Consumer<Throwable> onFailure) {
        return new Share(client, onFailure);
    }

    public int slots() {
        return slots;
    }

    /** Work that is running or has given way, each on its own thread. */
    public synchronized int started() {
        return started;
    }

    public synchronized int queued() {
        return queued;
    }

    /** Takes the slots of work that has not offered them for a long time. Call it often. */
    public void reclaimSlots() {
        List<Turn> due;
        synchronized (this) {
            boolean canAddThread = started + slots <= maxThreads;
            long now = clock.getAsLong();
            onSlots.removeIf(turn -> canAddThread && now - turn.sliceStartNanos > OVERRUN_NANOS);
            due = handOut();
        }
        due.forEach(Turn::wake);
    }

    /** Lets the threads go. Work that has started goes on, so that it can end. */
    public void close() {
        List<Idler> waiting;
        synchronized (this) {
            closed = true;
            waiting = List.copyOf(idlers);
        }
        waiting.forEach(idler -> LockSupport.unpark(idler.thread));
    }

    /** Gives out what is free, after any change. Returns the turns to wake once the lock is released. */
    @GuardedBy("this")
    private List<Turn> handOut() {
        List<Turn> due = new ArrayList<>(0);
        for (Share share; freePermits > 0 && (share = nextForPermit()) != null; ) {
            share.givePermit();
        }
        for (Share share; onSlots.size() < slots && (share = ready.next(any -> true)) != null; ) {
            due.add(share.nextTurn());
        }
        return due;
    }

    @GuardedBy("this")
    private @Nullable Share nextForPermit() {
        return wantingPermits.isEmpty() ? null : wantingPermits.next(Share::mayTakePermit);
    }

    private void work(Turn first) {
        Idler self = new Idler();
        for (Turn turn = first; turn != null; turn = self.awaitTurn()) {
            turn.run(self);
        }
    }

    /** A thread between two turns. */
    private final class Idler {
        final Thread thread = Thread.currentThread();
        volatile @Nullable Turn next;

        @Nullable
        Turn awaitTurn() {
            threads.await(() -> next != null || closed, LINGER_NANOS);
            synchronized (FairPool.this) {
                Turn turn = next;
                next = null;
                if (turn == null) {
                    idlers.remove(this);
                }
                return turn;
            }
        }
    }

    /** One stream's work. */
    @SuppressWarnings("GuardedBy") // The checker cannot follow the lock from one inner object to another.
    public final class Share {
        private final FairQueue<Share>.Ranked standing;
        private final FairQueue<Share>.Ranked standingForPermits;
        private final Consumer<Throwable> onFailure;
        private final Queue<Turn> urgent = new ArrayDeque<>(1);
        private final Queue<Turn> ranked = new PriorityQueue<>(1);
        private final Queue<Turn> unpermitted = new PriorityQueue<>(1);
        private final Queue<Turn> paused = new ArrayDeque<>(1);
        private boolean overtaking;
        private boolean startedLast;
        private int startedRanked;
        private int startedUrgent;
        private int permits;
        private volatile boolean outOfPermits;
        private @Nullable Runnable whenEnded;

        private Share(Supplier<String> client, Consumer<Throwable> onFailure) {
            standing = ready.newStream(this, client);
            standingForPermits = wantingPermits.newStream(this, client);
            this.onFailure = onFailure;
        }

        /**
         * Lets later work start beside long work, which is of use only if results may leave in any order. Call it
         * before any work.
         */
        public void allowOvertaking() {
            synchronized (FairPool.this) {
                overtaking = true;
            }
        }

        public Turn submit(Queueing how, long rank, Consumer<Turn> work) {
            Turn turn = new Turn(this, how, rank, work);
            List<Turn> due;
            synchronized (FairPool.this) {
                if (whenEnded == null) {
                    (how == Queueing.URGENT ? urgent : how == Queueing.RANKED ? ranked : unpermitted).add(turn);
                    queued++;
                    update();
                }
                due = handOut();
            }
            due.forEach(Turn::wake);
            return turn;
        }

        /** Drops the queued work, and runs {@code then} once the rest has ended. Call it once. */
        public void close(Runnable then) {
            List<Turn> due;
            boolean ended;
            synchronized (FairPool.this) {
                Stream.of(urgent, ranked, unpermitted)
                        .flatMap(Queue::stream)
                        .toList()
                        .forEach(Turn::dequeue);
                whenEnded = then;
                ended = hasEnded();
                due = handOut();
            }
            due.forEach(Turn::wake);
            if (ended) {
                then.run();
            }
        }

        private boolean hasEnded() {
            return whenEnded != null && startedRanked + startedUrgent == 0;
        }

        private int maxPermits() {
            return overtaking ? PERMITS_PER_SLOT_IF_OVERTAKING * slots : slots;
        }

        private boolean mayTakePermit() {
            return permits < maxPermits() && freePermits > (permits == 0 ? 0 : maxThreads / 4);
        }

        private void givePermit() {
            Turn turn = unpermitted.remove();
            turn.takePermit();
            standingForPermits.charge(1);
            ranked.add(turn);
            update();
        }

        private boolean mayStart() {
            Turn next = ranked.peek();
            if (next == null || startedRanked - (overtaking ? paused.size() : 0) >= slots) {
                return false;
            }
            // In input order, later results would only wait for the work that has no permit.
            return overtaking
                    || next.hasPermit
                    || unpermitted.isEmpty()
                    || next.rank < unpermitted.element().rank
                    || permits > startedRanked;
        }

        /** New work alternates with paused work, so that neither kind keeps the other out. */
        private Turn nextTurn() {
            startedLast = (!urgent.isEmpty() || mayStart()) && (paused.isEmpty() || !startedLast);
            Turn turn = !startedLast ? paused.remove() : urgent.isEmpty() ? ranked.remove() : urgent.remove();
            if (startedLast) {
                turn.start();
            }
            turn.takeSlot();
            update();
            return turn;
        }

        private void update() {
            standing.setWaiting(!urgent.isEmpty() || !paused.isEmpty() || mayStart());
            standingForPermits.setWaiting(!unpermitted.isEmpty() && permits < maxPermits());
            if (outOfPermits != (!unpermitted.isEmpty() || permits == maxPermits())) {
                outOfPermits = !unpermitted.isEmpty() || permits == maxPermits();
            }
        }
    }

    /** One piece of work, and its time on the pool. Only its own thread may give way or leave the slot. */
    @SuppressWarnings("GuardedBy") // The checker cannot follow the lock from one inner object to another.
    public final class Turn implements Comparable<Turn> {
        private final Share share;
        private final Queueing how;
        private final long rank;
        private final Consumer<Turn> work;
        private final long createdNanos = clock.getAsLong();
        private @Nullable Thread thread;
        private boolean hasPermit;
        private volatile boolean hasSlot;
        private volatile long sliceStartNanos;
        private long earlierNanos;

        private Turn(Share share, Queueing how, long rank, Consumer<Turn> work) {
            this.share = share;
            this.how = how;
            this.rank = rank;
            this.work = work;
        }

        /** Queues more work of the same stream and rank, which starts with a permit. */
        public Turn submitHelper(Consumer<Turn> help) {
            return share.submit(Queueing.WITH_PERMIT, rank, help);
        }

        /** Takes it out of the queue. Returns false if it has started. */
        public boolean withdraw() {
            List<Turn> due;
            boolean withdrawn;
            synchronized (FairPool.this) {
                withdrawn = dequeue();
                due = handOut();
            }
            due.forEach(Turn::wake);
            return withdrawn;
        }

        /** How long it has waited for a slot, at its start and in its pauses. */
        public long queuedNanos() {
            return sliceStartNanos - createdNanos - earlierNanos;
        }

        /** How long it has run, without its pauses. */
        public long runningNanos() {
            return earlierNanos + clock.getAsLong() - sliceStartNanos;
        }

        /** The running time at which it is due to give way. */
        public long sliceEndNanos() {
            return earlierNanos + SLICE_NANOS;
        }

        /** A hint that long work would find no permit. */
        public boolean isOutOfPermits() {
            return !hasPermit && share.outOfPermits;
        }

        /** Offers the slot, and returns once it has one again. Returns false at once if there is no permit. */
        public boolean giveWay() {
            return giveWayUntil(() -> true, 0);
        }

        /** As {@link #giveWay}, but asks for no slot until the condition holds or the time is over. */
        public boolean giveWayUntil(BooleanSupplier condition, long nanos) {
            List<Turn> due;
            synchronized (FairPool.this) {
                if (!offerSlot()) {
                    return false;
                }
                if (nanos == 0) {
                    askForSlot();
                }
                due = handOut();
            }
            due.forEach(Turn::wake);
            if (nanos > 0) {
                threads.await(condition, nanos);
                synchronized (FairPool.this) {
                    askForSlot();
                    due = handOut();
                }
                due.forEach(Turn::wake);
            }
            threads.await(() -> hasSlot, Long.MAX_VALUE);
            return true;
        }

        /** Frees the slot before the work waits for other work, which may need it. */
        public void leaveSlot() {
            List<Turn> due;
            synchronized (FairPool.this) {
                onSlots.remove(this);
                due = handOut();
            }
            due.forEach(Turn::wake);
        }

        @Override
        public int compareTo(Turn other) {
            return Long.compare(rank, other.rank);
        }

        private boolean offerSlot() {
            if (!hasPermit && share.unpermitted.isEmpty() && share.mayTakePermit()) {
                takePermit();
            }
            if (!hasPermit) {
                return false;
            }
            endSlice();
            hasSlot = false;
            share.update();
            return true;
        }

        private void askForSlot() {
            share.paused.add(this);
            share.update();
        }

        private boolean dequeue() {
            boolean wasQueued =
                    share.urgent.remove(this) || share.ranked.remove(this) || share.unpermitted.remove(this);
            if (wasQueued) {
                queued--;
                returnPermit();
            }
            return wasQueued;
        }

        private void takePermit() {
            hasPermit = true;
            share.permits++;
            freePermits--;
        }

        private void returnPermit() {
            share.permits -= hasPermit ? 1 : 0;
            freePermits += hasPermit ? 1 : 0;
            hasPermit = false;
            share.update();
        }

        private void start() {
            queued--;
            count(1);
            Idler idler = idlers.pollFirst();
            if (idler != null) {
                thread = idler.thread;
                takeSlot();
                idler.next = this;
            }
        }

        private void takeSlot() {
            if (!hasSlot) {
                onSlots.add(this);
                sliceStartNanos = clock.getAsLong();
                hasSlot = true;
            }
        }

        private void count(int change) {
            started += change;
            share.startedUrgent += how == Queueing.URGENT ? change : 0;
            share.startedRanked += how == Queueing.URGENT ? 0 : change;
        }

        private void wake() {
            if (thread == null) {
                try {
                    threads.start(() -> work(this));
                } catch (RejectedExecutionException | OutOfMemoryError noThread) {
                    share.onFailure.accept(noThread);
                    end(null);
                }
            } else if (!thread.equals(Thread.currentThread())) {
                LockSupport.unpark(thread);
            }
        }

        private void run(Idler self) {
            thread = self.thread;
            try {
                work.accept(this);
            } catch (RuntimeException | Error e) {
                share.onFailure.accept(e);
            }
            // One job's interrupt is not for the next.
            Thread.interrupted();
            end(self);
        }

        private void end(@Nullable Idler idle) {
            List<Turn> due;
            boolean wasLast;
            synchronized (FairPool.this) {
                endSlice();
                count(-1);
                returnPermit();
                wasLast = share.hasEnded();
                if (idle != null) {
                    idlers.addFirst(idle);
                }
                due = handOut();
            }
            due.forEach(Turn::wake);
            if (wasLast) {
                requireNonNull(share.whenEnded).run();
            }
        }

        private void endSlice() {
            long nanos = clock.getAsLong() - sliceStartNanos;
            earlierNanos += nanos;
            onSlots.remove(this);
            share.standing.charge(nanos);
        }
    }
}
