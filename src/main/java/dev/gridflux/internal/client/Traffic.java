package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Order;

/**
 * What a dispatcher carries.
 *
 * @param shared whether the jobs have nothing to do with each other, and the dispatcher lasts
 * @param maxJobs the unanswered jobs that fill a connection; {@code maxBytes} likewise
 */
public record Traffic(boolean shared, Order order, int connectionsPerServer, int maxJobs, long maxBytes) {
    /** So little is sent ahead that the server keeps reading, and a {@code cancel} gets through. */
    public static final Traffic SMALL_JOBS = new Traffic(true, Order.COMPLETION, 4, 256, 256 * 1024);

    public static final Traffic LARGE_JOBS = new Traffic(true, Order.COMPLETION, 4, 256, 16 << 20);

    /** A stream bounds its own jobs, and is cancelled as a whole. */
    public static Traffic stream(Order order) {
        return new Traffic(false, order, 1, Integer.MAX_VALUE, Long.MAX_VALUE);
    }
}
