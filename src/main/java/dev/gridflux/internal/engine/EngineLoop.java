package dev.gridflux.internal.engine;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** An engine's own thread. It owns the streams within the process, and keeps the time for all. */
final class EngineLoop implements Loop {
    private volatile @Nullable Thread thread;
    private final Scheduler scheduler = Schedulers.newSingle(this::newThread);

    void start(Runnable everyTick) {
        scheduler.schedulePeriodically(everyTick, Engine.TICK_NANOS, Engine.TICK_NANOS, TimeUnit.NANOSECONDS);
    }

    @Override
    public void execute(Runnable task) {
        try {
            scheduler.schedule(task);
        } catch (RejectedExecutionException hasStopped) {
            // Its streams have failed.
        }
    }

    @Override
    public boolean isCurrent() {
        return Thread.currentThread().equals(thread);
    }

    /** Ends the thread once it has run the tasks given so far, and those that they give. */
    void stop() {
        execute(() -> execute(scheduler::dispose));
    }

    private Thread newThread(Runnable work) {
        Thread made = new Thread(work, "gridflux-loop");
        made.setDaemon(true);
        thread = made;
        return made;
    }
}
