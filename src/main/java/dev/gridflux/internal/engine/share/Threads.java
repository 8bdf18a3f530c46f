package dev.gridflux.internal.engine.share;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Where the pool's threads come from, and how they wait. */
public interface Threads {
    void start(Runnable work);

    /** Returns once the condition holds or the time is over. Whoever makes it hold then unparks the waiting thread. */
    default void await(BooleanSupplier condition, long nanos) {
        boolean interrupted = false;
        for (long start = System.nanoTime(), left = nanos;
                left > 0 && !condition.getAsBoolean();
                left = nanos - (System.nanoTime() - start)) {
            LockSupport.parkNanos(left);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
