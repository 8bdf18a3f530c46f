package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.wire.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive jobs that travel together, since a change of thread costs more than a small job does. It holds their
 * memory: first for their lines, then for their work, at last for their results. It belongs to its stream's loop; a
 * worker gets its list of lines, which never changes.
 */
final class Batch implements Comparable<Batch> {
    /** Reserved for each job besides its line: its objects, and a short result. */
    static final long JOB_OVERHEAD_BYTES = 512;

    /** {@link Batches} draws the ways between these. */
    enum BatchState {
        /** Only within the event that makes it. */
        NEW,
        /** It starts as soon as its client has few enough results left to read, which is mostly at once. */
        WAITS_FOR_CLIENT,
        /** It lacks working memory, and an earlier batch is to ask first. */
        WAITS_TO_ASK,
        WAITS_FOR_GRANT,
        /** It names a field that an earlier line may yet keep. */
        WAITS_FOR_KEEP,
        /** It is cancelled or overdue, and needs a worker only to write its errors. */
        REFUSED,
        /** Queued or running. */
        IN_POOL,
        ANSWERED;

        boolean isWaiting() {
            return this != NEW && this != IN_POOL && this != ANSWERED;
        }
    }

    BatchState state = BatchState.NEW;
    final Lane.Reservation lineMemory;
    final Lane.Reservation workMemory;
    final boolean hasLongLines;
    final long waitingSinceNanos;
    List<Line> lines;
    private long firstLine;

    /** What its first job must have before it is tried again. */
    long wantedWorkBytes;

    boolean wantsPermit;

    /** Whether it is one job that has been found valid, and so has kept whatever it will keep. */
    boolean isValidated;

    /** Whether every earlier line is known to have kept what it will. */
    boolean followsEveryKeep;

    /** Whether its first job ran out of memory while it was being solved. */
    boolean outgrewMemory;

    /** Its latest turn in the pool. */
    FairPool.@Nullable Turn turn;

    private @Nullable Results results;
    long resultBytes;

    /** Whether its jobs have waited longer than they may. Workers look at it. */
    volatile boolean overdue;

    Batch(List<Line> lines, Lane.Reservation lineMemory, Lane.Reservation workMemory, long waitingSinceNanos) {
        this.lines = lines;
        this.lineMemory = lineMemory;
        this.workMemory = workMemory;
        this.waitingSinceNanos = waitingSinceNanos;
        firstLine = lines.get(0).number();
        hasLongLines = isLong(lines.get(0));
    }

    static boolean isLong(Line line) {
        return line.size() > Budget.SMALL_LINE_BYTES;
    }

    static long lineBytes(Line line) {
        return (line.ownsArray() ? line.bytes().length : line.size()) + JOB_OVERHEAD_BYTES;
    }

    static long lineBytes(List<Line> lines) {
        long bytes = 0;
        for (int i = 0; i < lines.size(); i++) {
            bytes += lineBytes(lines.get(i));
        }
        return bytes;
    }

    static JobException waitedTooLong() {
        return JobException.of(
                ErrorCode.UNAVAILABLE, "the server was too busy to start the job in time (maxWaitMs); send it again");
    }

    long firstLine() {
        return firstLine;
    }

    /** Moves the jobs in {@code [from, to)}, which are the first or the last, to a batch of their own. */
    Batch split(int from, int to, Lane.Account work) {
        List<Line> moved = List.copyOf(lines.subList(from, to));
        lines = List.copyOf(from == 0 ? lines.subList(to, lines.size()) : lines.subList(0, from));
        firstLine = lines.get(0).number();
        Batch part = new Batch(moved, lineMemory.split(lineBytes(moved)), work.newReservation(), waitingSinceNanos);
        part.overdue = overdue;
        return part;
    }

    Results results() {
        return requireNonNull(results);
    }

    /** Lets go of its lines, and holds memory for the results instead. */
    void answer(Results written) {
        lines = List.of();
        turn = null;
        results = written;
        hold(written.heldBytes());
    }

    /** Results count as working memory if the batch has some, and otherwise as lines. */
    void hold(long bytes) {
        boolean asWork = workMemory.bytes() > 0;
        resultBytes = bytes;
        workMemory.resize(asWork ? bytes : 0);
        lineMemory.resize(asWork ? 0 : bytes);
    }

    @Override
    public int compareTo(Batch other) {
        return Long.compare(firstLine, other.firstLine);
    }
}
