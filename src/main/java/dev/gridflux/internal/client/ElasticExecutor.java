package dev.gridflux.internal.client;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs users' code, which may block for any time, so that no task ever waits for another.
 *
 * <p>A thread for each task would do that too, but waking one costs more than a small job. Here tasks share a queue,
 * and while that is not empty one more thread is always on its way to it. Tasks that block each end up with a thread
 * of their own, and quick ones are taken in runs.
 */
public final class ElasticExecutor implements Executor, AutoCloseable {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean threadOnItsWay = new AtomicBoolean();
    private final AtomicInteger threadCount = new AtomicInteger();
    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), work -> {
                Thread thread = new OwnThread(work, "gridflux-client-" + threadCount.incrementAndGet());
                thread.setDaemon(true);
                return thread;
            });

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callThread();
    }

    /** Whether the caller runs on such an executor. */
    boolean isCurrent() {
        return Thread.currentThread() instanceof OwnThread;
    }

    void executeAll(List<Runnable> all) {
        tasks.addAll(all);
        callThread();
    }

    /** Threads end as soon as they are idle. Later tasks still run, since no subscriber may miss its last signal. */
    @Override
    public void close() {
        execute(() -> threads.setKeepAliveTime(1, TimeUnit.MILLISECONDS));
    }

    private void callThread() {
        if (!threadOnItsWay.get() && !tasks.isEmpty() && !threadOnItsWay.getAndSet(true)) {
            threads.execute(this::work);
        }
    }

    private void work() {
        threadOnItsWay.set(false);
        for (Runnable task; (task = tasks.poll()) != null; ) {
            callThread();
            task.run();
            // One subscriber's interrupt is not for the next.
            Thread.interrupted();
        }
    }

    private static final class OwnThread extends Thread {
        OwnThread(Runnable work, String name) {
            super(work, name);
        }
    }
}
