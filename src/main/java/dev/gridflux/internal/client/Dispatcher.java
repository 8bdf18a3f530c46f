package dev.gridflux.internal.client;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gets each of its jobs answered once, by an engine or by servers. It is called, and calls back, on its client's loop alone. */
public interface Dispatcher {
    /** Queues a job until the next {@link #dispatch}. */
    Ticket submit(PendingJob job);

    /** Says that no job follows. */
    void endInput();

    /** Sends what is queued, and reads on or pauses as the owner says. Call it after every change. */
    void dispatch();

    /** Abandons the unanswered jobs, and stops their work. */
    void stop(Cut why);

    /** A submitted job. */
    interface Ticket {
        /** Forgets the job and stops its work, unless it has its result. */
        void cancel();
    }

    /** Whom a dispatcher serves. */
    interface Owner {
        /** Told once, with the first reply to {@code hello}. */
        default void greeted(Supplier<byte[]> hello) {}

        /** Nothing more will be answered, and the dispatcher has stopped. */
        default void cut(Cut cut) {}

        /** Whether enough results wait for the subscriber. */
        default boolean isFull() {
            return false;
        }

        /** The job without whose result no other can be delivered. */
        default @Nullable Ticket awaited() {
            return null;
        }
    }
}
