package dev.gridflux.internal.client.dispatch;

/** Told what a client does, mostly on its event loop. */
public interface ClientObserver {
    ClientObserver NONE = new ClientObserver() {};

    /** The bytes of the unanswered jobs grew by this much, or shrank. */
    default void inFlight(long changeBytes) {}

    /** {@code outcome} is {@code ok} or an error code, and the time runs from when the client took the job. */
    default void answered(String outcome, long nanos) {}

    /** A job was sent once more. */
    default void resent() {}

    /** A server that had been lost has greeted again. */
    default void reconnected(String server) {}

    /** A server was lost or cannot be reached, and the client goes on. Told once until it is back. */
    default void lost(String server, Cut cut) {}

    /** Whether jobs now wait because no server is up. */
    default void waiting(boolean waiting) {}

    /** Whether results are only copied, so that a long one may wait in a file. */
    default boolean passesResultsOn() {
        return false;
    }

    default void closed() {}
}
