package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.Batch.BatchState;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A stream's open batches, from their admission until the client has their results. It belongs to the stream's loop.
 *
 * <pre>
 * add --> WAITS_FOR_CLIENT ------------------> IN_POOL --takeBack--> ANSWERED --delivered--> gone
 *         WAITS_TO_ASK --> WAITS_FOR_GRANT --/    |
 *         WAITS_FOR_KEEP -------------------/     | takeBack: the jobs with no result yet
 *         REFUSED -------------------------/      | are split off, and wait again
 *            ^                                    |
 *            '------ any of the first column <----'
 * </pre>
 *
 * A batch that has not started becomes {@code REFUSED} by {@link #cancel}, {@link #refuseWaitingSince} or
 * {@link #refuseAll}. Events in: those named here. The one event out is a {@link BatchTurn} that is given to the
 * pool.
 */
final class Batches implements Intake.OpenBatches {
    /** As memory runs out pieces shrink, so that a client which then stalls holds little of it. */
    private static final int PIECES_PER_FREE_BYTES = 32;

    private static final int LEAST_PIECE_BYTES = 2048;
    private static final int LEAST_PIECE_BYTES_OF_LARGE_JOB = 16 * 1024;

    /** With more results than this unsent, only the stream's first batch starts. */
    private static final int UNSENT_PIECES_PER_SLOT = 16;

    private final Engine engine;
    private final StreamShare share;
    private final StreamFacts stream;
    private final BatchTurn.TurnEvents turnEvents;
    private final NavigableSet<Batch> open = new TreeSet<>();

    /** The waiting batches by their state, since there may be thousands. Only {@link #move} changes it. */
    private final Map<BatchState, NavigableSet<Batch>> waiting = new EnumMap<>(BatchState.class);

    /** In completion order, the answered ones. */
    private final Queue<Batch> completed = new ArrayDeque<>();

    private Order order;
    private int withLongLines;
    private long unsentBytes;

    Batches(Engine engine, StreamShare share, StreamFacts stream, BatchTurn.TurnEvents turnEvents, Order order) {
        this.engine = engine;
        this.share = share;
        this.stream = stream;
        this.turnEvents = turnEvents;
        this.order = order;
    }

    /** Called before the first batch, with what a {@code hello} asks for. */
    void open(@Nullable Order asked) {
        order = requireNonNullElse(asked, order);
        if (order == Order.COMPLETION) {
            share.turns().allowOvertaking();
        }
    }

    @Override
    public int size() {
        return open.size();
    }

    @Override
    public boolean wouldBeFirst(boolean longLines) {
        return order == Order.INPUT ? open.isEmpty() : (longLines ? withLongLines : open.size() - withLongLines) == 0;
    }

    void add(List<Line> lines, Lane.Reservation memory, long waitingSinceNanos) {
        queue(track(new Batch(lines, memory, share.work().newReservation(), waitingSinceNanos)));
        // So that a worker has it while the rest of the chunk is framed.
        advance();
    }

    /** Starts what may start. */
    void advance() {
        startWhile(BatchState.REFUSED, batch -> true);
        startWhile(BatchState.WAITS_FOR_KEEP, this::noteIfItFollowsEveryKeep);
        for (Batch batch; (batch = earliestWithoutMemory()) != null && askForMemory(batch); ) {
            start(batch);
        }
        // A grant may come to a batch that asked before an earlier one was postponed.
        for (Batch batch = first(BatchState.WAITS_FOR_GRANT);
                batch != null;
                batch = in(BatchState.WAITS_FOR_GRANT).higher(batch)) {
            if (batch.workMemory.bytes() >= batch.wantedWorkBytes) {
                start(batch);
            }
        }
        startWhile(BatchState.WAITS_FOR_CLIENT, this::hasRoomForResults);
    }

    /** Takes back a worker's batch: it answers the first jobs with {@code results}, and has the others wait again. */
    void takeBack(Batch batch, Results results, NextJob next, long wantedWorkBytes) {
        int answered = results.count();
        int restFrom = next == NextJob.UNSTARTED ? answered : answered + 1;
        // In input order the rest could not leave sooner, and one grant then serves them all.
        boolean restWaitsToo = (wantedWorkBytes > 0 || next == NextJob.WANTS_KEEP) && order == Order.INPUT;
        if (restFrom < batch.lines.size() && !restWaitsToo) {
            spread(split(batch, restFrom, batch.lines.size()), results.isFull());
        }
        if (next == NextJob.UNSTARTED) {
            answer(batch, results);
            return;
        }
        if (answered > 0) {
            answer(split(batch, 0, answered), results);
        }
        batch.isValidated |= batch.lines.size() == 1 && next != NextJob.WANTS_KEEP && next != NextJob.WANTS_MEMORY;
        if (next != NextJob.RUNS_ALONE) {
            batch.workMemory.resize(0);
            batch.wantedWorkBytes = wantedWorkBytes;
            batch.outgrewMemory |= next == NextJob.OUTGREW_MEMORY;
            batch.wantsPermit |= next == NextJob.WANTS_PERMIT;
            queue(batch, next == NextJob.WANTS_KEEP ? BatchState.WAITS_FOR_KEEP : BatchState.WAITS_FOR_CLIENT);
        }
    }

    /** The batch whose results may leave next, if any. */
    @Nullable
    Batch nextAnswered() {
        if (order == Order.COMPLETION) {
            return completed.poll();
        }
        return open.isEmpty() || open.first().state != BatchState.ANSWERED ? null : open.first();
    }

    /** The client has the batch's results. */
    void delivered(Batch batch) {
        open.remove(batch);
        withLongLines -= batch.hasLongLines ? 1 : 0;
        unsentBytes -= batch.resultBytes;
        batch.hold(0);
    }

    /** Does nothing if the line holds no unanswered job. */
    void cancel(long number) {
        for (Batch batch : open) {
            for (int index = 0; batch.firstLine() <= number && index < batch.lines.size(); index++) {
                if (batch.lines.get(index).number() == number) {
                    cancel(batch, index);
                    return;
                }
            }
        }
    }

    /**
     * The jobs that were admitted before this time, and are not running or come back postponed, are answered as
     * unavailable.
     */
    void refuseWaitingSince(long nanos) {
        for (Batch batch : open) {
            if (batch.waitingSinceNanos - nanos > 0) {
                break;
            }
            if (!batch.overdue) {
                batch.overdue = true;
                refuseUnlessStarted(batch);
            }
        }
    }

    /** For a stream that is abandoned. Its running jobs see that by themselves. */
    void refuseAll() {
        open.forEach(this::refuseUnlessStarted);
    }

    void close() {
        open.clear();
        waiting.clear();
        completed.clear();
    }

    private void cancel(Batch batch, int index) {
        batch.lines.get(index).refuse(JobException.of(ErrorCode.CANCELLED, "the client cancelled the job"));
        if (recall(batch)) {
            if (index + 1 < batch.lines.size()) {
                queue(split(batch, index + 1, batch.lines.size()));
            }
            if (index > 0) {
                queue(split(batch, index, index + 1));
            }
            queue(batch);
        }
    }

    private void refuseUnlessStarted(Batch batch) {
        if (recall(batch)) {
            move(batch, BatchState.REFUSED);
        }
    }

    /** Takes the batch out of the pool's queue, if it is there. Returns false if a worker has, or had, the batch. */
    private static boolean recall(Batch batch) {
        return batch.state == BatchState.IN_POOL
                ? requireNonNull(batch.turn).withdraw()
                : batch.state != BatchState.ANSWERED;
    }

    /** Whether its jobs have nothing left to do but fail. */
    private boolean isRefused(Batch batch) {
        return stream.isAbandoned
                || batch.overdue
                || (batch.lines.size() == 1 && batch.lines.get(0).refusal() != null);
    }

    /**
     * Jobs run side by side, yet a {@code keep} is in effect for every later line. So a miss counts only after them
     * all.
     */
    private boolean noteIfItFollowsEveryKeep(Batch batch) {
        batch.followsEveryKeep = open.headSet(batch).stream()
                .allMatch(earlier -> earlier.state == BatchState.ANSWERED || earlier.isValidated);
        return batch.followsEveryKeep;
    }

    /** Only this one asks, since a stream has one request at a time, and its results leave in this order. */
    private @Nullable Batch earliestWithoutMemory() {
        Batch unasked = first(BatchState.WAITS_TO_ASK);
        Batch asked = first(BatchState.WAITS_FOR_GRANT);
        return asked == null || (unasked != null && unasked.compareTo(asked) < 0) ? unasked : asked;
    }

    private boolean askForMemory(Batch batch) {
        move(batch, BatchState.WAITS_FOR_GRANT);
        return batch.workMemory.reserve(batch.wantedWorkBytes, batch.wantedWorkBytes, isFirstForWork(batch));
    }

    private boolean hasRoomForResults(Batch batch) {
        return unsentBytes < (long) UNSENT_PIECES_PER_SLOT * engine.pool.slots() * pieceBytes(batch)
                || batch == open.first();
    }

    private boolean isFirstForWork(Batch batch) {
        return batch == open.first()
                || (order == Order.COMPLETION && share.work().heldBytes() == 0);
    }

    private void startWhile(BatchState state, Predicate<Batch> mayStart) {
        for (Batch batch; (batch = first(state)) != null && mayStart.test(batch); ) {
            start(batch);
        }
    }

    private void start(Batch batch) {
        move(batch, BatchState.IN_POOL);
        boolean onlyFails = isRefused(batch);
        if (onlyFails) {
            batch.workMemory.resize(0);
        }
        FairPool.Queueing how = onlyFails
                ? FairPool.Queueing.URGENT
                : batch.wantsPermit ? FairPool.Queueing.WITH_PERMIT : FairPool.Queueing.RANKED;
        BatchTurn turn = new BatchTurn(engine, stream, turnEvents, batch, isFirstForWork(batch), pieceBytes(batch));
        batch.turn = share.turns().submit(how, batch.firstLine(), turn::run);
    }

    private int pieceBytes(Batch batch) {
        boolean large = batch.hasLongLines || batch.wantedWorkBytes > 0;
        long bytes = (large ? engine.budget.work() : engine.budget.small()).spareFreeBytes() / PIECES_PER_FREE_BYTES;
        return (int) Math.min(
                Output.PIECE_BYTES, Math.max(bytes, large ? LEAST_PIECE_BYTES_OF_LARGE_JOB : LEAST_PIECE_BYTES));
    }

    private void answer(Batch batch, Results results) {
        for (int i = 0; batch.hasLongLines && i < batch.lines.size(); i++) {
            if (batch.lines.get(i).ownsArray()) {
                engine.arrays.give(batch.lines.get(i).bytes());
            }
        }
        batch.answer(results);
        move(batch, BatchState.ANSWERED);
        unsentBytes += batch.resultBytes;
        if (order == Order.COMPLETION) {
            completed.add(batch);
        }
    }

    /** Jobs that a worker had no time for are slow enough to be worth two workers. */
    private void spread(Batch rest, boolean stoppedForRoom) {
        if (!stoppedForRoom && rest.lines.size() > 1) {
            queue(split(rest, rest.lines.size() / 2, rest.lines.size()));
        }
        queue(rest);
    }

    /** The batch keeps its rank among the others, whichever end it loses. */
    private Batch split(Batch batch, int from, int to) {
        return track(batch.split(from, to, share.work()));
    }

    private Batch track(Batch batch) {
        open.add(batch);
        withLongLines += batch.hasLongLines ? 1 : 0;
        return batch;
    }

    private void queue(Batch batch) {
        queue(batch, BatchState.WAITS_FOR_CLIENT);
    }

    private void queue(Batch batch, BatchState otherwise) {
        move(
                batch,
                isRefused(batch)
                        ? BatchState.REFUSED
                        : batch.wantedWorkBytes > 0 ? BatchState.WAITS_TO_ASK : otherwise);
    }

    private void move(Batch batch, BatchState state) {
        if (batch.state.isWaiting()) {
            in(batch.state).remove(batch);
        }
        batch.state = state;
        if (state.isWaiting()) {
            in(state).add(batch);
        }
    }

    private NavigableSet<Batch> in(BatchState state) {
        return waiting.computeIfAbsent(state, unused -> new TreeSet<>());
    }

    private @Nullable Batch first(BatchState state) {
        NavigableSet<Batch> batches = waiting.get(state);
        return batches == null || batches.isEmpty() ? null : batches.first();
    }
}
