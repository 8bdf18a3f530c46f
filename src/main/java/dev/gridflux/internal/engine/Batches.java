package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A stream's open batches, from their admission until the client has their results. It sends them to the pool, takes
 * back what a worker has answered or put off, and says which results may leave. It belongs to the stream's loop.
 */
final class Batches {
    /** As memory runs out pieces shrink, so that a client which then stalls holds little of it. */
    private static final int PIECES_PER_FREE_BYTES = 32;

    private static final int LEAST_PIECE_BYTES = 2048;
    private static final int LEAST_PIECE_BYTES_OF_LARGE_JOB = 16 * 1024;

    /** With more results than this unsent, only the stream's first batch starts. */
    private static final int UNSENT_PIECES_PER_SLOT = 16;

    private final JobStream stream;
    private final NavigableSet<Batch> open = new TreeSet<>();

    // Those that are neither in the pool nor answered, by what they wait for. There may be thousands, so none is
    // searched.
    private final NavigableSet<Batch> refused = new TreeSet<>();
    private final NavigableSet<Batch> wantingField = new TreeSet<>();
    private final NavigableSet<Batch> wantingMemory = new TreeSet<>();
    private final NavigableSet<Batch> wantingWindow = new TreeSet<>();

    /** Those that have asked for their memory. A grant may come to one of them after an earlier batch was put off. */
    private final NavigableSet<Batch> asking = new TreeSet<>();

    /** In completion order, the answered ones. */
    private final Queue<Batch> completed = new ArrayDeque<>();

    private Order order;
    private int withLongLines;
    private long unsentBytes;
    volatile boolean numbersResults = true;
    volatile long admitted;

    Batches(JobStream stream, Order order) {
        this.stream = stream;
        this.order = order;
    }

    /** Called before the first batch, with what a {@code hello} asks for. */
    void open(@Nullable Order asked) {
        order = requireNonNullElse(asked, order);
        if (order == Order.COMPLETION) {
            stream.share.turns().allowOvertaking();
        }
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    int size() {
        return open.size();
    }

    /** Whether a new batch of such lines would wait for no other: see {@link Lane}. */
    boolean wouldBeFirst(boolean longLines) {
        return order == Order.INPUT ? open.isEmpty() : (longLines ? withLongLines : open.size() - withLongLines) == 0;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the loop writes.
    void add(List<Line> lines, Lane.Reservation memory, long waitingSinceNanos) {
        admitted += lines.size();
        hold(track(new Batch(lines, memory, stream.share.work().newReservation(), waitingSinceNanos)));
        // So that a worker has it while the rest of the chunk is framed.
        advance();
    }

    /** Starts what may start. Only the earliest that lacks working memory asks for it. */
    void advance() {
        while (!refused.isEmpty()) {
            start(refused.first());
        }
        while (!wantingField.isEmpty() && followsEveryKeep(wantingField.first())) {
            wantingField.first().followsEveryKeep = true;
            start(wantingField.first());
        }
        while (!wantingMemory.isEmpty() && askForMemory(wantingMemory.first())) {
            start(wantingMemory.first());
        }
        for (Batch batch = asking.isEmpty() ? null : asking.first(); batch != null; batch = asking.higher(batch)) {
            if (batch.workMemory.bytes() >= batch.wantedWorkBytes) {
                start(batch);
            }
        }
        while (!wantingWindow.isEmpty() && fitsWindow(wantingWindow.first())) {
            start(wantingWindow.first());
        }
    }

    /** The batch whose results may leave next, if any. */
    @Nullable
    Batch nextAnswered() {
        if (order == Order.COMPLETION) {
            return completed.poll();
        }
        return open.isEmpty() || open.first().results == null ? null : open.first();
    }

    /** The client has the batch's results. */
    void delivered(Batch batch) {
        open.remove(batch);
        withLongLines -= batch.hasLongLines ? 1 : 0;
        unsentBytes -= batch.resultBytes;
        batch.hold(0);
    }

    /**
     * Takes back a worker's batch, or the start of one whose next job goes on alone.
     *
     * @param results those of its first jobs
     * @param next what has become of the job after those, if there is one
     */
    void takeBack(Batch batch, Results results, JobPipeline.Next next, long wantedWorkBytes) {
        int answered = results.count();
        boolean singledOut = next != JobPipeline.Next.UNSTARTED;
        int restFrom = singledOut ? answered + 1 : answered;
        // In input order the rest could not leave sooner, and one grant then serves them all.
        boolean restWaitsToo = (wantedWorkBytes > 0 || next == JobPipeline.Next.WANTS_FIELD) && order == Order.INPUT;
        if (restFrom < batch.lines.size() && !restWaitsToo) {
            spread(split(batch, restFrom, batch.lines.size()), results.isFull());
        }
        if (!singledOut) {
            answer(batch, results);
            return;
        }
        if (answered > 0) {
            answer(split(batch, 0, answered), results);
        }
        batch.isValidated |= batch.lines.size() == 1
                && next != JobPipeline.Next.WANTS_FIELD
                && next != JobPipeline.Next.WANTS_MEMORY;
        if (next != JobPipeline.Next.RUNS_ALONE) {
            batch.workMemory.resize(0);
            batch.wantedWorkBytes = wantedWorkBytes;
            batch.outgrewMemory |= next == JobPipeline.Next.OUTGREW_MEMORY;
            batch.wantsPlace |= next == JobPipeline.Next.WANTS_PLACE;
            hold(batch, next == JobPipeline.Next.WANTS_FIELD ? wantingField : wantingWindow);
        }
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

    /** The jobs that were admitted before this time, and have not started, are answered as unavailable. */
    void refuseWaitingSince(long nanos) {
        for (Batch batch : open) {
            if (batch.waitingSinceNanos - nanos > 0) {
                break;
            }
            if (!batch.overdue) {
                batch.overdue = true;
                hurry(batch);
            }
        }
    }

    /** The stream is abandoned, so no batch need wait for its turn. */
    void hurryAll() {
        open.forEach(this::hurry);
    }

    void close() {
        List.of(open, refused, wantingField, wantingMemory, wantingWindow, asking, completed)
                .forEach(Collection::clear);
    }

    private void cancel(Batch batch, int index) {
        batch.lines.get(index).refuse(JobException.of(ErrorCode.CANCELLED, "the client cancelled the job"));
        if (recall(batch)) {
            if (index + 1 < batch.lines.size()) {
                hold(split(batch, index + 1, batch.lines.size()));
            }
            if (index > 0) {
                hold(split(batch, index, index + 1));
            }
            hold(batch);
        }
    }

    private void hurry(Batch batch) {
        if (recall(batch)) {
            hold(batch);
        }
    }

    /** Takes the batch from wherever it waits. Returns false if it has started. */
    private boolean recall(Batch batch) {
        asking.remove(batch);
        return batch.turn != null
                ? batch.turn.withdraw()
                : wantingWindow.remove(batch)
                        || wantingMemory.remove(batch)
                        || wantingField.remove(batch)
                        || refused.remove(batch);
    }

    /** Whether its jobs have nothing left to do but fail. */
    private boolean isRefused(Batch batch) {
        return stream.isAbandoned()
                || batch.overdue
                || (batch.lines.size() == 1 && batch.lines.get(0).refusal() != null);
    }

    /** Jobs run side by side, yet a {@code keep} is in effect for every later line. So a miss counts only after them all. */
    private boolean followsEveryKeep(Batch batch) {
        return open.headSet(batch).stream().allMatch(earlier -> earlier.results != null || earlier.isValidated);
    }

    private boolean askForMemory(Batch batch) {
        asking.add(batch);
        return batch.workMemory.reserve(batch.wantedWorkBytes, batch.wantedWorkBytes, isFirstForWork(batch));
    }

    private boolean fitsWindow(Batch batch) {
        long window = (long) UNSENT_PIECES_PER_SLOT * stream.engine.pool.slots() * pieceBytes(batch);
        return unsentBytes < window || batch == open.first();
    }

    private boolean isFirstForWork(Batch batch) {
        return batch == open.first()
                || (order == Order.COMPLETION && stream.share.work().heldBytes() == 0);
    }

    private void start(Batch batch) {
        recall(batch);
        boolean onlyFails = isRefused(batch);
        if (onlyFails) {
            batch.workMemory.resize(0);
        }
        FairPool.Queueing how = onlyFails
                ? FairPool.Queueing.ERRAND
                : batch.wantsPlace ? FairPool.Queueing.WITH_PLACE : FairPool.Queueing.RANKED;
        JobPipeline pipeline = new JobPipeline(stream, batch, isFirstForWork(batch), pieceBytes(batch));
        batch.turn = stream.share.turns().submit(how, batch.firstLine(), pipeline::run);
    }

    private int pieceBytes(Batch batch) {
        Budget budget = stream.engine.budget;
        boolean large = batch.hasLongLines || batch.wantedWorkBytes > 0;
        long share = (large ? budget.work() : budget.small()).spareFreeBytes() / PIECES_PER_FREE_BYTES;
        return (int) Math.min(
                Output.PIECE_BYTES, Math.max(share, large ? LEAST_PIECE_BYTES_OF_LARGE_JOB : LEAST_PIECE_BYTES));
    }

    private void answer(Batch batch, Results results) {
        for (int i = 0; batch.hasLongLines && i < batch.lines.size(); i++) {
            if (batch.lines.get(i).ownsArray()) {
                stream.engine.arrays.give(batch.lines.get(i).bytes());
            }
        }
        batch.lines = List.of();
        batch.turn = null;
        batch.results = results;
        batch.hold(results.heldBytes());
        unsentBytes += batch.resultBytes;
        if (order == Order.COMPLETION) {
            completed.add(batch);
        }
    }

    /** Jobs that a worker had no time for are slow enough to be worth two workers. */
    private void spread(Batch rest, boolean stoppedForRoom) {
        if (!stoppedForRoom && rest.lines.size() > 1) {
            hold(split(rest, rest.lines.size() / 2, rest.lines.size()));
        }
        hold(rest);
    }

    private Batch split(Batch batch, int from, int to) {
        // The batch keeps its place among the others, whichever end it loses.
        return track(batch.split(from, to, stream.share.work()));
    }

    private Batch track(Batch batch) {
        open.add(batch);
        withLongLines += batch.hasLongLines ? 1 : 0;
        return batch;
    }

    private void hold(Batch batch) {
        hold(batch, wantingWindow);
    }

    private void hold(Batch batch, Set<Batch> otherwise) {
        batch.turn = null;
        (isRefused(batch) ? refused : batch.wantedWorkBytes > 0 ? wantingMemory : otherwise).add(batch);
    }
}
