package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/**
 * Parse, validate, solve, serialize: one visit of a batch to a worker, whatever transport it came by.
 *
 * <p>Jobs pass one at a time, and their results are posted to the stream's loop together. The visit ends early when its
 * slice of time is over, when a piece of output is full, or when a job must wait for memory or for a place. A job that
 * outlasts the slice goes on alone, and the others are posted back at that moment.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a time for each job.
final class JobPipeline {
    /** Reading the clock for every stage of every job would be a tenth of a small job's cost. */
    private static final int JOBS_PER_TIMED_JOB = 16;

    private static final int LIKELY_RESULT_BYTES = 112;

    /** What has become of the job after those that were answered. */
    enum Next {
        UNSTARTED,
        RUNS_ALONE,

        /** It names a field that an earlier line may yet keep. */
        WANTS_FIELD,
        WANTS_MEMORY,
        OUTGREW_MEMORY,
        WANTS_PLACE
    }

    private final JobStream stream;
    private final Engine engine;
    private final Batch batch;
    private final boolean firstOfStream;
    private final boolean followsEveryKeep;
    private final boolean wasGranted;
    private final boolean outgrewMemory;
    private final int pieceBytes;
    private final boolean timed;
    private final long[] stepNanos = new long[PipelineObserver.Step.values().length];
    private List<Line> lines;
    private Results results;
    private Next next = Next.UNSTARTED;
    private long wantedWorkBytes;
    private boolean hasGoneAlone;

    /** The running time when the last job began to be solved, or the last timed step ended. */
    private long nanos;

    JobPipeline(JobStream stream, Batch batch, boolean firstOfStream, int pieceBytes) {
        this.stream = stream;
        this.batch = batch;
        this.firstOfStream = firstOfStream;
        this.pieceBytes = pieceBytes;
        engine = stream.engine;
        timed = engine.observer != PipelineObserver.NONE;
        lines = batch.lines;
        wasGranted = batch.wantedWorkBytes > 0;
        outgrewMemory = batch.outgrewMemory;
        followsEveryKeep = batch.followsEveryKeep;
        results = newResults();
    }

    /** Runs on a thread of boundedElastic. */
    void run(FairPool.Turn turn) {
        Flux.<RunningJob>generate(jobs -> take(turn, jobs))
                .map(this::parse) // the envelope and the fields, with nothing decoded
                .map(this::validate) // a task, and the memory for it
                .map(this::solve) // its answer, under its deadline
                .subscribe(this::serialize, stream::fail, () -> finish(turn));
    }

    private void take(FairPool.Turn turn, SynchronousSink<RunningJob> jobs) {
        int index = results.count();
        if (index == lines.size()
                || next != Next.UNSTARTED
                || results.isFull()
                || (index > 0 && nanos >= turn.sliceEndNanos())) {
            jobs.complete();
            return;
        }
        RunningJob job = new RunningJob(lines.get(index), turn, timed && index % JOBS_PER_TIMED_JOB == 0);
        nanos = job.isTimed ? turn.runningNanos() : nanos;
        jobs.next(job);
    }

    private RunningJob parse(RunningJob job) {
        try {
            // Of a line that was skipped there is nothing to read.
            if (job.line.size() == 0) {
                job.throwIfUnwanted();
            }
            job.envelope = engine.reader.read(job.text, job.labels, job.memory, stream.shelf);
        } catch (RuntimeException | Error e) {
            job.fail(requireNonNullElse(job.line.refusal(), e));
        }
        return time(job, PipelineObserver.Step.PARSE);
    }

    private RunningJob validate(RunningJob job) {
        Envelope envelope = job.envelope;
        try {
            if (envelope != null) {
                job.throwIfUnwanted();
                if (batch.overdue) {
                    throw Batch.waitedTooLong();
                }
                job.task = envelope.validate(engine.limits());
            }
        } catch (WorkMemory.NoRoomYet noRoom) {
            putOff(job, Next.WANTS_MEMORY, noRoom.wantedBytes);
        } catch (JobException e) {
            KeptField atHand = job.text.field();
            if (e.code().equals(ErrorCode.NOT_KEPT) && atHand != null) {
                job.text = atHand.carriedBy(job.text);
                job.envelope = null;
                return validate(parse(job));
            } else if (e.code().equals(ErrorCode.NOT_KEPT) && !followsEveryKeep) {
                putOff(job, Next.WANTS_FIELD, 0);
            } else {
                job.fail(e);
            }
        } catch (RuntimeException | Error e) {
            job.fail(e);
        }
        return time(job, PipelineObserver.Step.VALIDATE);
    }

    private RunningJob solve(RunningJob job) {
        Task<?> task = job.task;
        nanos = job.turn.runningNanos();
        if (task != null && task.isSearch() && job.turn.isOutOfPlaces()) {
            putOff(job, Next.WANTS_PLACE, 0);
        } else if (task != null) {
            solve(job, task, requireNonNull(job.envelope));
        }
        return time(job, PipelineObserver.Step.SOLVE);
    }

    private void solve(RunningJob job, Task<?> task, Envelope envelope) {
        Duration timeout = envelope.timeout();
        // A job that has had to start afresh keeps its grant, which is for one thread, and so is sure to end.
        int mostThreads = outgrewMemory ? 1 : engine.pool.slots();
        if (task.isSearch() && !outgrewMemory) {
            job.memory.shrink();
        }
        JobThread thread = new JobThread(
                engine, job.turn, nanos, timeout.toNanos(), task.isSearch(), job, job.memory, mostThreads);
        boolean wantsOutput = envelope.wantsOutput();
        job.envelope = null;
        try {
            try {
                job.result = withinLimit(new ResultLine.Ok(job.labels, task.solveOn(thread), wantsOutput));
            } catch (JobException e) {
                job.fail(Deadlines.explain(e, timeout));
            }
            // A best effort that was cut short is not what the job asked for.
            job.throwIfUnwanted();
        } catch (WorkMemory.NoRoomYet noRoom) {
            putOff(job, Next.OUTGREW_MEMORY, job.memory.withRoomToGrow(noRoom.wantedBytes));
            return;
        } catch (RuntimeException | Error e) {
            job.fail(e);
        }
        if (thread.foundNoPlace()) {
            putOff(job, Next.WANTS_PLACE, 0);
        }
    }

    private void serialize(RunningJob job) {
        if (job.result == null) {
            return;
        }
        try {
            results.add(job.result, job.labels.problem());
        } catch (RuntimeException | Error e) {
            job.fail(e);
            results.add(requireNonNull(job.result), job.labels.problem());
        }
        time(job, PipelineObserver.Step.SERIALIZE);
    }

    private void finish(FairPool.Turn turn) {
        if (timed) {
            stepNanos[PipelineObserver.Step.QUEUE.ordinal()] = turn.queuedNanos();
            long timedJobs = Math.max(1, (results.count() + JOBS_PER_TIMED_JOB - 1) / JOBS_PER_TIMED_JOB);
            for (PipelineObserver.Step step : PipelineObserver.Step.values()) {
                long scale = step == PipelineObserver.Step.QUEUE ? timedJobs : Math.max(1, results.count());
                engine.observer.spent(step, stepNanos[step.ordinal()] * scale / timedJobs);
            }
        }
        postBack(next);
    }

    private void postBack(Next what) {
        Results answered = results;
        long wanted = wantedWorkBytes;
        answered.seal();
        stream.post(() -> stream.batches.takeBack(batch, answered, what, wanted));
    }

    private void putOff(RunningJob job, Next why, long wantedBytes) {
        job.line.detach();
        job.result = null;
        next = why;
        wantedWorkBytes = wantedBytes;
    }

    private Results newResults() {
        return new Results(LIKELY_RESULT_BYTES * (lines.size() + 1), pieceBytes);
    }

    private ResultLine withinLimit(ResultLine.Ok result) {
        long most = engine.limits().maxResultBytes();
        if (result.exceeds(most)) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the result is longer than the limit of " + most
                            + " bytes (maxResultBytes); ask for less, as with \"path\":false");
        }
        return result;
    }

    private RunningJob time(RunningJob job, PipelineObserver.Step step) {
        if (job.isTimed) {
            long before = nanos;
            nanos = job.turn.runningNanos();
            stepNanos[step.ordinal()] += nanos - before;
        }
        return job;
    }

    /** A job between two stages. One that has its result, or is put off, passes the later ones untouched. */
    private final class RunningJob implements JobThread.Watched {
        final Line line;
        final Labels labels;
        final FairPool.Turn turn;
        final boolean isTimed;
        final WorkMemory memory;

        /** The line, or after a miss the line with its field. */
        Line text;

        @Nullable
        Envelope envelope;

        @Nullable
        Task<?> task;

        @Nullable
        ResultLine result;

        RunningJob(Line line, FairPool.Turn turn, boolean isTimed) {
            this.line = line;
            text = line;
            this.turn = turn;
            this.isTimed = isTimed;
            labels = Labels.ofLine(stream.batches.numbersResults ? line.number() : 0);
            memory = new WorkMemory(
                    engine.budget,
                    batch.workMemory,
                    wasGranted ? batch.workMemory.bytes() : 0,
                    firstOfStream,
                    stream.client);
        }

        @Override
        public boolean isUnwanted() {
            return stream.isAbandoned() || line.refusal() != null;
        }

        @Override
        public void goOnAlone() {
            line.detach();
            if (!hasGoneAlone) {
                hasGoneAlone = true;
                postBack(Next.RUNS_ALONE);
                lines = List.of(line);
                results = newResults();
            }
        }

        void throwIfUnwanted() {
            if (isUnwanted()) {
                throw requireNonNullElse(
                        line.refusal(),
                        JobException.of(
                                ErrorCode.UNAVAILABLE, "the stream was ended before the job finished; send it again"));
            }
        }

        /** Anything but a {@link JobException} is a bug, which is logged and costs this job alone. */
        void fail(Throwable cause) {
            if (cause instanceof JobException error) {
                result = new ResultLine.Failed(labels, error);
                return;
            }
            // Looked up only now, so that a command which logs nothing does not start the logging.
            LoggerFactory.getLogger(JobPipeline.class)
                    .error(
                            "A job met a bug: {} line={} problem={}",
                            stream.peer.describe(),
                            labels.line(),
                            labels.problem(),
                            cause);
            fail(JobException.of(ErrorCode.INTERNAL, "the solver met a bug; its log has the details"));
        }
    }
}
