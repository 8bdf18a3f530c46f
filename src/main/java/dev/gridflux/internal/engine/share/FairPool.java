package dev.gridflux.internal.engine.share;

import static java.util.Objects.requireNonNull;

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
 * <p>A free slot goes to whoever the {@link FairQueue} names, by the time that they have run. Long work offers its slot
 * after each slice of time, and waits on its own thread for its next turn, so it keeps its state. Work that fails to
 * offer its slot loses it, and goes on beside the others.
 *
 * <p>Waiting so takes one of a bounded number of <i>places</i>, half of which are kept for streams that have none.
 * Starting takes no place, so short work gets its turn however many streams run long work. Long work that finds no place
 * can stop, and be queued again to start with one.
 */
public final class FairPool {
    public static final long SLICE_NANOS = 4_000_000;
    static final long OVERRUN_NANOS = 50_000_000;

    /** A newcomer runs this long before it takes turns with a crowd. */
    private static final long CREDIT_NANOS = 50_000_000;

    /** A thread waits this long for more work, since being given back to the scheduler costs more than a small job. */
    private static final long LINGER_NANOS = 100_000_000;

    private static final int PLACES_PER_SLOT_IF_OVERTAKING = 32;

    private final Threads threads;
    private final int slots;
    private final int maxThreads;
    private final LongSupplier clock;
    private final FairQueue<Share> ready = new FairQueue<>(CREDIT_NANOS);
    private final FairQueue<Share> wantingPlaces = new FairQueue<>(0);
    private final List<Turn> onSlots = new ArrayList<>();
    private final Deque<Idler> idlers = new ArrayDeque<>();
    private int freePlaces;
    private int started;
    private int queued;
    private volatile boolean closed;

    /** How work is queued. */
    public enum Queueing {
        /** In order of rank, as far as its stream may start more. */
        RANKED,

        /** The same, once it has a place. */
        WITH_PLACE,

        /** Ahead of the stream's other work, whatever that has started. It must be short. */
        ERRAND
    }

    /** Half of the threads are places. */
    public FairPool(Threads threads, int slots, int maxThreads, LongSupplier clock) {
        this.threads = threads;
        this.slots = slots;
        this.maxThreads = maxThreads;
        this.clock = clock;
        freePlaces = maxThreads / 2;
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
        change(() -> {
            long now = clock.getAsLong();
            onSlots.removeIf(turn -> started + slots <= maxThreads && now - turn.sliceStartNanos > OVERRUN_NANOS);
        });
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

    private void change(Runnable change) {
        List<Turn> due = new ArrayList<>(0);
        // Both are called from one place, so that the JIT compiles each once and not into every caller.
        Runnable[] steps = {change, () -> handOut(due)};
        synchronized (this) {
            for (Runnable step : steps) {
                step.run();
            }
        }
        due.forEach(Turn::wake);
    }

    private void handOut(List<Turn> due) {
        for (Share share; freePlaces > 0 && (share = nextForPlace()) != null; ) {
            share.givePlace();
        }
        for (Share share; onSlots.size() < slots && (share = ready.next(any -> true)) != null; ) {
            due.add(share.nextTurn());
        }
    }

    private @Nullable Share nextForPlace() {
        return wantingPlaces.isEmpty() ? null : wantingPlaces.next(Share::mayTakePlace);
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
    public final class Share {
        private final FairQueue<Share>.Ranked standing;
        private final FairQueue<Share>.Ranked standingForPlaces;
        private final Consumer<Throwable> onFailure;
        private final Queue<Turn> errands = new ArrayDeque<>(1);
        private final Queue<Turn> ranked = new PriorityQueue<>(1);
        private final Queue<Turn> placeless = new PriorityQueue<>(1);
        private final Queue<Turn> paused = new ArrayDeque<>(1);
        private boolean overtaking;
        private boolean startedLast;
        private int startedRanked;
        private int startedErrands;
        private int places;
        private volatile boolean outOfPlaces;
        private @Nullable Runnable whenEnded;

        private Share(Supplier<String> client, Consumer<Throwable> onFailure) {
            standing = ready.newStream(this, client);
            standingForPlaces = wantingPlaces.newStream(this, client);
            this.onFailure = onFailure;
        }

        /** Lets later work start beside long work, which is of use only if results may leave in any order. */
        public void allowOvertaking() {
            change(() -> overtaking = true);
        }

        public Turn submit(Queueing how, long rank, Consumer<Turn> work) {
            Turn turn = new Turn(this, how, rank, work);
            change(() -> {
                if (whenEnded == null) {
                    (how == Queueing.ERRAND ? errands : how == Queueing.RANKED ? ranked : placeless).add(turn);
                    queued++;
                    update();
                }
            });
            return turn;
        }

        /** Drops the queued work, and runs {@code then} once the rest has ended. Call it once. */
        public void close(Runnable then) {
            boolean[] ended = {false};
            change(() -> {
                Stream.of(errands, ranked, placeless)
                        .flatMap(Queue::stream)
                        .toList()
                        .forEach(Turn::dequeue);
                whenEnded = then;
                ended[0] = hasEnded();
            });
            if (ended[0]) {
                then.run();
            }
        }

        private boolean hasEnded() {
            return whenEnded != null && startedRanked + startedErrands == 0;
        }

        private int maxPlaces() {
            return overtaking ? PLACES_PER_SLOT_IF_OVERTAKING * slots : slots;
        }

        private boolean mayTakePlace() {
            return places < maxPlaces() && freePlaces > (places == 0 ? 0 : maxThreads / 4);
        }

        private void givePlace() {
            Turn turn = placeless.remove();
            turn.takePlace();
            standingForPlaces.charge(1);
            ranked.add(turn);
            update();
        }

        private boolean mayStart() {
            Turn next = ranked.peek();
            if (next == null || startedRanked - (overtaking ? paused.size() : 0) >= slots) {
                return false;
            }
            // In input order, later results would only wait for the work that has no place.
            return overtaking
                    || next.hasPlace
                    || placeless.isEmpty()
                    || next.rank < placeless.element().rank
                    || places > startedRanked;
        }

        /** New work alternates with paused work, so that neither kind keeps the other out. */
        private Turn nextTurn() {
            startedLast = (!errands.isEmpty() || mayStart()) && (paused.isEmpty() || !startedLast);
            Turn turn = !startedLast ? paused.remove() : errands.isEmpty() ? ranked.remove() : errands.remove();
            if (startedLast) {
                turn.start();
            }
            turn.takeSlot();
            update();
            return turn;
        }

        private void update() {
            standing.setWaiting(!errands.isEmpty() || !paused.isEmpty() || mayStart());
            standingForPlaces.setWaiting(!placeless.isEmpty() && places < maxPlaces());
            if (outOfPlaces != (!placeless.isEmpty() || places == maxPlaces())) {
                outOfPlaces = !placeless.isEmpty() || places == maxPlaces();
            }
        }
    }

    /** One piece of work, and its time on the pool. Only its own thread may give way or leave the slot. */
    public final class Turn implements Comparable<Turn> {
        private final Share share;
        private final Queueing how;
        private final long rank;
        private final Consumer<Turn> work;
        private final long createdNanos = clock.getAsLong();
        private @Nullable Thread thread;
        private boolean hasPlace;
        private volatile boolean hasSlot;
        private volatile long sliceStartNanos;
        private long earlierNanos;

        private Turn(Share share, Queueing how, long rank, Consumer<Turn> work) {
            this.share = share;
            this.how = how;
            this.rank = rank;
            this.work = work;
        }

        /** Queues more work of the same stream and rank, which starts with a place. */
        public Turn submitHelper(Consumer<Turn> help) {
            return share.submit(Queueing.WITH_PLACE, rank, help);
        }

        /** Takes it out of the queue. Returns false if it has started. */
        public boolean withdraw() {
            boolean[] withdrawn = {false};
            change(() -> withdrawn[0] = dequeue());
            return withdrawn[0];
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

        /** A hint that long work would find no place. */
        public boolean isOutOfPlaces() {
            return !hasPlace && share.outOfPlaces;
        }

        /** Offers the slot, and returns once it has one again. Returns false at once if there is no place. */
        public boolean giveWay() {
            return giveWayUntil(() -> true, 0);
        }

        /** As {@link #giveWay}, but asks for no slot until the condition holds or the time is over. */
        public boolean giveWayUntil(BooleanSupplier condition, long nanos) {
            boolean[] gaveWay = {false};
            change(() -> {
                gaveWay[0] = offerSlot();
                if (gaveWay[0] && nanos == 0) {
                    askForSlot();
                }
            });
            if (gaveWay[0] && nanos > 0) {
                threads.await(condition, nanos);
                change(this::askForSlot);
            }
            threads.await(() -> hasSlot, Long.MAX_VALUE);
            return gaveWay[0];
        }

        /** Frees the slot before the work waits for other work, which may need it. */
        public void leaveSlot() {
            change(() -> onSlots.remove(this));
        }

        @Override
        public int compareTo(Turn other) {
            return Long.compare(rank, other.rank);
        }

        private boolean offerSlot() {
            if (!hasPlace && share.placeless.isEmpty() && share.mayTakePlace()) {
                takePlace();
            }
            if (!hasPlace) {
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
            boolean wasQueued = share.errands.remove(this) || share.ranked.remove(this) || share.placeless.remove(this);
            if (wasQueued) {
                queued--;
                leavePlace();
            }
            return wasQueued;
        }

        private void takePlace() {
            hasPlace = true;
            share.places++;
            freePlaces--;
        }

        private void leavePlace() {
            share.places -= hasPlace ? 1 : 0;
            freePlaces += hasPlace ? 1 : 0;
            hasPlace = false;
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
            share.startedErrands += how == Queueing.ERRAND ? change : 0;
            share.startedRanked += how == Queueing.ERRAND ? 0 : change;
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
            boolean[] wasLast = {false};
            change(() -> {
                endSlice();
                count(-1);
                leavePlace();
                wasLast[0] = share.hasEnded();
                if (idle != null) {
                    idlers.addFirst(idle);
                }
            });
            if (wasLast[0]) {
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
