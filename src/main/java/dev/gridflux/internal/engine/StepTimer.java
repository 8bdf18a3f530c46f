package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.PipelineObserver.Step;
import dev.gridflux.internal.engine.share.FairPool;

/** Estimates what a batch's turn spends in each stage, from a sample of its jobs, and adds up all their solving. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each time.
final class StepTimer {
    /** Reading the clock for every stage of every job would be a tenth of a small job's cost. */
    static final int JOBS_PER_TIMED_JOB = 16;

    private static final Step[] STAGES = {Step.PARSE, Step.VALIDATE, Step.SOLVE, Step.SERIALIZE};

    private final FairPool.Turn turn;
    private final long[] spentNanos = new long[Step.values().length];
    private final PipelineObserver observer;
    private long lastNanos;

    // The latest jobs, as far as they are of one problem.
    private String solvedProblem = "";
    private long solvedNanos;

    StepTimer(FairPool.Turn turn, PipelineObserver observer) {
        this.turn = turn;
        this.observer = observer;
    }

    StepTimer startJob() {
        lastNanos = turn.runningNanos();
        return this;
    }

    void end(Step step) {
        long before = lastNanos;
        lastNanos = turn.runningNanos();
        spentNanos[step.ordinal()] += lastNanos - before;
    }

    /** No sample would do here, since one job of a batch may take a thousand times as long as the others. */
    void endSolving(String problem, long startNanos) {
        if (!problem.equals(solvedProblem)) {
            reportSolving();
            solvedProblem = problem;
        }
        solvedNanos += turn.runningNanos() - startNanos;
    }

    private void reportSolving() {
        if (solvedNanos > 0) {
            observer.solved(solvedProblem, solvedNanos);
            solvedNanos = 0;
        }
    }

    void report(int answeredJobs) {
        reportSolving();
        long jobs = Math.max(1, answeredJobs);
        long timedJobs = (jobs + JOBS_PER_TIMED_JOB - 1) / JOBS_PER_TIMED_JOB;
        observer.spent(Step.QUEUE, turn.queuedNanos());
        for (Step stage : STAGES) {
            observer.spent(stage, spentNanos[stage.ordinal()] * jobs / timedJobs);
        }
    }
}
