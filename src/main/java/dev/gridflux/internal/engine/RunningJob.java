package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What one job has round it on a worker, whichever stage it is in: its line, its memory, its clock, and the reasons to
 * stop it.
 */
final class RunningJob implements JobThread.Watched {
    private static final long UNREAD = -1;

    final Line line;
    final Labels labels;
    private final WorkMemory memory;
    private final BatchTurn batch;
    private final FairPool.Turn turn;
    private final @Nullable StepTimer timer;
    private long startNanos = UNREAD;

    /** Set once it is being solved. */
    private @Nullable JobThread thread;

    RunningJob(Line line, BatchTurn batch, FairPool.Turn turn, @Nullable StepTimer timer) {
        this.line = line;
        this.batch = batch;
        this.turn = turn;
        this.timer = timer;
        labels = Labels.ofLine(batch.stream.numbersResults ? line.number() : 0);
        memory = batch.newMemory();
    }

    Envelope read(Line text) {
        return batch.engine.reader.read(text, labels, memory, batch.stream.keptStore);
    }

    Limits limits() {
        return batch.engine.limits();
    }

    boolean followsEveryKeep() {
        return batch.followsEveryKeep;
    }

    /**
     * The turn's running time when solving began, or now. One reading of the clock serves the deadline and the turn's
     * slice.
     */
    long startNanos() {
        startNanos = startNanos == UNREAD ? turn.runningNanos() : startNanos;
        return startNanos;
    }

    void endStep(PipelineObserver.Step step) {
        if (timer != null) {
            timer.end(step);
        }
    }

    void requireWanted() {
        if (isUnwanted()) {
            throw whyUnwanted();
        }
        if (batch.isOverdue()) {
            throw Batch.waitedTooLong();
        }
    }

    boolean wouldFindNoPermit(Task<?> task) {
        return task.mayRunLong() && turn.isOutOfPermits();
    }

    Answer solve(Task<?> task, Duration timeout) {
        // A job that has had to start afresh keeps its grant, which is for one thread, and so is sure to end.
        int mostThreads = batch.outgrewMemory ? 1 : batch.engine.pool.slots();
        if (task.mayRunLong() && !batch.outgrewMemory) {
            memory.shrink();
        }
        thread = new JobThread(
                batch.engine, turn, startNanos(), timeout.toNanos(), task.mayRunLong(), this, memory, mostThreads);
        try {
            return task.solveOn(thread);
        } catch (JobException e) {
            throw Deadlines.explain(e, timeout);
        } finally {
            batch.endSolving(this);
        }
    }

    /** A task that is stopped may return its best effort, or a timeout. Neither is what the job asked for. */
    Staged<ResultLine> unlessCutShort(Staged<ResultLine> solved) {
        if (thread == null) {
            return solved;
        } else if (solved instanceof Staged.PostponedJob<ResultLine> noRoom) {
            return new Staged.PostponedJob<>(this, NextJob.OUTGREW_MEMORY, memory.withRoomToGrow(noRoom.wantedBytes()));
        } else if (thread.foundNoPermit()) {
            return new Staged.PostponedJob<>(this, NextJob.WANTS_PERMIT, 0);
        }
        return isUnwanted() ? new Staged.FailedJob<>(this, whyUnwanted()) : solved;
    }

    Results write(ResultLine result) {
        Results results = batch.results();
        results.add(result, labels.problem());
        return results;
    }

    /** Anything but a {@link JobException} is a bug, which is logged and costs this job alone. */
    JobException explain(Throwable failure) {
        if (failure instanceof JobException error) {
            // A line that was refused as it arrived is empty, and would be called malformed.
            return requireNonNullElse(line.refusal(), error);
        }
        Peer peer = batch.stream.peer;
        // The logger is looked up only now, so that a command which logs nothing does not start the logging.
        LogLine.of(
                        "A job met a bug: client={client} transport={transport} address={address} line={line} problem={problem}",
                        peer.client(),
                        peer.transport(),
                        peer.address(),
                        labels.line(),
                        labels.problem())
                .writeTo(LoggerFactory.getLogger(JobPipeline.class).atError().setCause(failure));
        return JobException.of(ErrorCode.INTERNAL, "the solver met a bug; its log has the details");
    }

    @Override
    public boolean isUnwanted() {
        return batch.stream.isAbandoned || line.refusal() != null;
    }

    @Override
    public void goOnAlone() {
        batch.goOnWithOnly(line);
    }

    private JobException whyUnwanted() {
        return requireNonNullElse(
                line.refusal(),
                JobException.of(ErrorCode.UNAVAILABLE, "the stream was ended before the job finished; send it again"));
    }
}
