package dev.gridflux.internal.client;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that runs after each signal, or once for many, and never twice at a time. */
final class SerialTask {
    private static final int IDLE = 0;
    private static final int RUNNING = 1;
    private static final int DUE = 2;

    private final AtomicInteger state = new AtomicInteger();
    private final Executor executor;
    private final Runnable task;
    private final Runnable run = this::run;

    SerialTask(Executor executor, Runnable task) {
        this.executor = executor;
        this.task = task;
    }

    void signal() {
        if (state.get() != DUE && state.getAndSet(DUE) == IDLE) {
            executor.execute(run);
        }
    }

    /** It is queued again, so that a loop's other tasks get their turn. */
    private void run() {
        state.set(RUNNING);
        task.run();
        if (!state.compareAndSet(RUNNING, IDLE)) {
            executor.execute(run);
        }
    }
}
