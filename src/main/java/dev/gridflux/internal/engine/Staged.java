package dev.gridflux.internal.engine;
import java.util.function.BiFunction;
import dev.gridflux.internal.engine.share.WorkMemory;
import dev.gridflux.api.JobException;



/** A job between two stages: ready for the next, failed, or postponed. The last two pass later stages untouched. */
sealed interface Staged<T> {
    RunningJob job();

    <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage);

    record Ready<T>(RunningJob job, T value) implements Staged<T> {
        /** Times the stage, and makes a value of whatever ends it, since an error signal would end the batch's other jobs too. */
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            try {
                return new Ready<>(job, stage.apply(job, value));
            } catch (WorkMemory.NoRoomYet noRoom) {
                return new Postponed<>(job, NextJob.WANTS_MEMORY, noRoom.wantedBytes);
            } catch (RuntimeException | Error e) {
                return new Failed<>(job, job.explain(e));
            } finally {
                job.endStep(step);
            }
        }
    }

    /** The error becomes its result. */
    record Failed<T>(RunningJob job, JobException error) implements Staged<T> {
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            return new Failed<>(job, error);
        }
    }

    /** It goes back to its stream, and starts again from its line when it has what it wants. */
    record Postponed<T>(RunningJob job, NextJob reason, long wantedBytes) implements Staged<T> {
        @Override
        public <R> Staged<R> then(PipelineObserver.Step step, BiFunction<RunningJob, T, R> stage) {
            return new Postponed<>(job, reason, wantedBytes);
        }
    }
}
