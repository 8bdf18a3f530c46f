package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.PipelineObserver.Step;
import dev.gridflux.internal.engine.share.FairPool;

/** Estimates what a batch's turn spends in each stage, from a sample of its jobs. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each time.
final class StepTimer {
    /** Reading the clock for every stage of every job would be a tenth of a small job's cost. */
    static final int JOBS_PER_TIMED_JOB = 16;

    private static final Step[] STAGES = {Step.PARSE, Step.VALIDATE, Step.SOLVE, Step.SERIALIZE};

    private final FairPool.Turn turn;
    private final long[] spentNanos = new long[Step.values().length];
    private long lastNanos;

    StepTimer(FairPool.Turn turn) {
        this.turn = turn;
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

    void report(int answeredJobs, PipelineObserver observer) {
        long jobs = Math.max(1, answeredJobs);
        long timedJobs = (jobs + JOBS_PER_TIMED_JOB - 1) / JOBS_PER_TIMED_JOB;
        observer.spent(Step.QUEUE, turn.queuedNanos());
        for (Step stage : STAGES) {
            observer.spent(stage, spentNanos[stage.ordinal()] * jobs / timedJobs);
        }
    }
}
