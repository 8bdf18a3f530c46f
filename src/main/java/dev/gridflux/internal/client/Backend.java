package dev.gridflux.internal.client;

import java.util.concurrent.Executor;

/** Where a client's jobs are solved. */
public interface Backend {
    /** The one thread that owns the client's streams. Tasks given after it has stopped are dropped. */
    Executor loop();

    Dispatcher newDispatcher(Traffic traffic, Dispatcher.Owner owner);

    /** How many servers to make room for. */
    int servers();

    /** What the client's streams together should hold in jobs, and again in results. */
    long budgetBytes();

    /** Stops the loop, without blocking. */
    void close();
}
