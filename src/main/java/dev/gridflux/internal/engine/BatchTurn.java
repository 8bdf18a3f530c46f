package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.internal.wire.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/**
 * One turn of a batch on a worker. It feeds the jobs to the {@link JobPipeline} one at a time, and hands their results
 * back together.
 *
 * <p>Nobody knows beforehand which jobs are long, and none may hold up the others. So the turn ends early when its
 * slice of time is over, when a piece of output is full, or when a job is postponed. Say that the third of ten jobs
 * outlasts the slice: when it next checks its deadline, the batch is handed back with two results, the last seven go to
 * other workers, and this one goes on with the third alone.
 */
final class BatchTurn {
    private static final int LIKELY_RESULT_BYTES = 112;

    /** Called on the worker. */
    interface TurnEvents {
        /**
         * {@code results} are those of its first jobs, and {@code wantedBytes} is the working memory that the next one
         * lacks.
         */
        void handedBack(Batch batch, Results results, NextJob next, long wantedBytes);

        void failed(Throwable bug);
    }

    final Engine engine;
    final StreamFacts stream;
    final boolean followsEveryKeep;
    final boolean outgrewMemory;
    private final TurnEvents events;
    private final Batch batch;
    private final boolean isFirstOfStream;
    private final boolean wasGranted;
    private final int pieceBytes;

    private List<Line> lines;
    private Results results;
    private @Nullable StepTimer timer;
    private Staged.@Nullable PostponedJob<Results> postponed;
    private boolean isSliceOver;
    private boolean runsAlone;

    /** Made on the loop, which owns the batch. So it copies what the worker will need. */
    BatchTurn(
            Engine engine,
            StreamFacts stream,
            TurnEvents events,
            Batch batch,
            boolean isFirstOfStream,
            int pieceBytes) {
        this.engine = engine;
        this.stream = stream;
        this.events = events;
        this.batch = batch;
        this.isFirstOfStream = isFirstOfStream;
        this.pieceBytes = pieceBytes;
        lines = batch.lines;
        wasGranted = batch.wantedWorkBytes > 0;
        outgrewMemory = batch.outgrewMemory;
        followsEveryKeep = batch.followsEveryKeep;
        results = newResults();
    }

    /** Runs on a thread of boundedElastic, and returns when the turn is over. */
    void run(FairPool.Turn turn) {
        timer = engine.observer == PipelineObserver.NONE ? null : new StepTimer(turn, engine.observer);
        JobPipeline.run(Flux.generate(jobs -> nextJob(turn, jobs)))
                .subscribe(job -> noteEnd(job, turn), events::failed, this::finish);
    }

    private void nextJob(FairPool.Turn turn, SynchronousSink<Staged<Line>> jobs) {
        int index = results.count();
        if (index == lines.size() || postponed != null || isSliceOver || results.isFull()) {
            jobs.complete();
            return;
        }
        StepTimer timed = timer != null && index % StepTimer.JOBS_PER_TIMED_JOB == 0 ? timer.startJob() : null;
        jobs.next(new Staged.ReadyJob<>(new RunningJob(lines.get(index), this, turn, timed), lines.get(index)));
    }

    private void noteEnd(Staged<Results> end, FairPool.Turn turn) {
        isSliceOver = end.job().startNanos() >= turn.sliceEndNanos();
        if (end instanceof Staged.PostponedJob<Results> waiting) {
            waiting.job().line.detach();
            postponed = waiting;
        }
    }

    private void finish() {
        if (timer != null) {
            timer.report(results.count());
        }
        handBack(
                postponed == null ? NextJob.UNSTARTED : postponed.reason(),
                postponed == null ? 0 : postponed.wantedBytes());
    }

    /** The running job is about to pause, and must keep no other waiting. */
    void goOnWithOnly(Line line) {
        line.detach();
        if (!runsAlone) {
            runsAlone = true;
            handBack(NextJob.RUNS_ALONE, 0);
            lines = List.of(line);
            results = newResults();
        }
    }

    void endSolving(RunningJob job) {
        if (timer != null) {
            timer.endSolving(job.labels.problem(), job.startNanos());
        }
    }

    Results results() {
        return results;
    }

    boolean isOverdue() {
        return batch.overdue;
    }

    WorkMemory newMemory() {
        return new WorkMemory(
                engine.budget,
                batch.workMemory,
                wasGranted ? batch.workMemory.bytes() : 0,
                isFirstOfStream,
                stream.client);
    }

    private void handBack(NextJob next, long wantedBytes) {
        results.seal();
        events.handedBack(batch, results, next, wantedBytes);
    }

    private Results newResults() {
        return new Results(LIKELY_RESULT_BYTES * (lines.size() + 1), pieceBytes);
    }
}
