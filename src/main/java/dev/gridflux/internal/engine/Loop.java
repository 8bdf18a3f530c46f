package dev.gridflux.internal.engine;

import java.util.concurrent.Executor;

/** The one thread that owns a stream. Tasks run in the order given, and are dropped once it has stopped. */
public interface Loop extends Executor {
    /** Whether the caller is that thread. */
    boolean isCurrent();
}
