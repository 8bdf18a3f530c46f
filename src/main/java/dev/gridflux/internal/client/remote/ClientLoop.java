package dev.gridflux.internal.client.remote;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Scheduler;

/**
 * The one thread on which a client dispatches, and its clock. Tasks given after it has stopped are dropped: every
 * subscriber has had its error by then.
 */
record ClientLoop(Scheduler thread) implements Executor {
    @Override
    public void execute(Runnable task) {
        try {
            thread.schedule(task);
        } catch (RejectedExecutionException stopped) {
            // See above.
        }
    }

    Disposable schedule(Runnable task, long delayNanos) {
        try {
            return thread.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException stopped) {
            return Disposables.disposed();
        }
    }

    long nanos() {
        return thread.now(TimeUnit.NANOSECONDS);
    }
}
