package dev.gridflux.internal.engine;

import dev.gridflux.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** A stream's jobs so far. Only its loop writes, and any thread may read. */
@SuppressWarnings("NonAtomicVolatileUpdate")
final class StreamCounts {
    volatile long admitted;

    /** Those whose results have begun to be sent. */
    volatile long answered;

    volatile long errors;
    volatile @Nullable ErrorCode lastError;

    void admit(int jobs) {
        admitted += jobs;
    }

    void answer(Results results, PipelineObserver observer) {
        for (Results.Streak streak : results.streaks) {
            observer.answered(streak.problem, streak.error == null ? "ok" : streak.error.name(), streak.count);
            answered += streak.count;
            if (streak.error != null) {
                errors += streak.count;
                lastError = streak.error;
            }
        }
    }
}
