package dev.gridflux.internal.engine;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.share.WorkMemory;
import java.util.function.BiFunction;

/** A job between two stages: ready for the next, failed, or postponed. The last two pass later stages untouched. */
sealed interface Staged<T> {
    RunningJob job();

    <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage);

    record ReadyJob<T>(RunningJob job, T value) implements Staged<T> {
        /**
         * Times the stage, and makes a value of whatever ends it, since an error signal would end the batch's other
         * jobs too.
         */
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            try {
                return new ReadyJob<>(job, stage.apply(job, value));
            } catch (WorkMemory.NoRoomYet noRoom) {
                return new PostponedJob<>(job, NextJob.WANTS_MEMORY, noRoom.wantedBytes);
            } catch (RuntimeException | Error e) {
                return new FailedJob<>(job, job.explain(e));
            } finally {
                job.endStep(step);
            }
        }
    }

    /** The error becomes its result. */
    record FailedJob<T>(RunningJob job, JobException error) implements Staged<T> {
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            return new FailedJob<>(job, error);
        }
    }

    /** It goes back to its stream, and starts again from its line when it has what it wants. */
    record PostponedJob<T>(RunningJob job, NextJob reason, long wantedBytes) implements Staged<T> {
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            return new PostponedJob<>(job, reason, wantedBytes);
        }
    }
}
