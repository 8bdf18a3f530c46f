package dev.gridflux.internal.client;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Has a task start after each time that it is raised, or once for many. */
public final class Signal {
    private final AtomicBoolean due = new AtomicBoolean();
    private final Executor executor;
    private final Runnable run;

    public Signal(Executor executor, Runnable task) {
        this.executor = executor;
        run = () -> {
            due.set(false);
            task.run();
        };
    }

    public void raise() {
        if (!due.get() && !due.getAndSet(true)) {
            executor.execute(run);
        }
    }
}
