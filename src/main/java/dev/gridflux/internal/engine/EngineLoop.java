package dev.gridflux.internal.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** An engine's own thread. It owns the streams within the process, and keeps the time for all. */
final class EngineLoop implements Loop {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::run, "gridflux-loop");
    private Runnable tick = () -> {};
    private volatile boolean parked;
    private volatile boolean stopped;

    void start(Runnable everyTick) {
        tick = everyTick;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void execute(Runnable task) {
        if (!stopped) {
            tasks.add(task);
            if (parked) {
                parked = false;
                LockSupport.unpark(thread);
            }
        }
    }

    @Override
    public boolean isCurrent() {
        return Thread.currentThread().equals(thread);
    }

    /** Ends the thread once it has run the tasks given so far. */
    void stop() {
        execute(() -> stopped = true);
    }

    private void run() {
        long lastTick = System.nanoTime();
        while (!stopped || !tasks.isEmpty()) {
            long untilTick = Engine.TICK_NANOS - (System.nanoTime() - lastTick);
            Runnable task = untilTick <= 0 ? tick : tasks.poll();
            lastTick = untilTick <= 0 ? System.nanoTime() : lastTick;
            if (task != null) {
                runGuarded(task);
                continue;
            }
            parked = true;
            if (tasks.isEmpty()) {
                LockSupport.parkNanos(untilTick);
            }
            parked = false;
        }
    }

    /** Streams catch their own failures. Whatever is left must not end the thread of all the others. */
    private void runGuarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
        }
    }
}
