package dev.gridflux.internal.client;

/** Told of a client's servers, on its loop. */
public interface ClientObserver {
    ClientObserver NONE = new ClientObserver() {};

    /** A job was sent once more. */
    default void resent() {}

    /** A server that had been lost has greeted again. */
    default void reconnected(String server) {}

    /** A server was lost or cannot be reached, and the client goes on. Told once until it is back. */
    default void lost(String server, Cut cut) {}

    /** Whether jobs now wait because no server is up. */
    default void waiting(boolean waiting) {}
}
