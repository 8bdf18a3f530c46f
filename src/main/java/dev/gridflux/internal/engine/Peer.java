package dev.gridflux.internal.engine;

/** Who is at the other end of a stream. The defaults are those of the program that the engine runs in. */
public interface Peer {
    Peer LOCAL = new Peer() {};

    /** Streams with the same name share one client's part of the processors and the memory. Any thread may ask. */
    default String client() {
        return "local";
    }

    /** For the log, as is {@link #address}. Any thread may ask. */
    default String transport() {
        return "none";
    }

    default String address() {
        return "none";
    }

    /** Whether a {@code hello} must give a token before any job. */
    default boolean needsToken() {
        return false;
    }

    default boolean authenticate(String token) {
        return false;
    }

    /**
     * Whether it is behind a socket. What it sends after its stream's end is then read and dropped, since closing with
     * unread input sends a reset, which can erase the last results.
     */
    default boolean isRemote() {
        return false;
    }
}
