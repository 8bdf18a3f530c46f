package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Line;
import java.util.function.Supplier;

/** How items of type {@code T} become jobs, and their results values of type {@code R}. It may block. */
public interface JobCodec<T, R> {
    /**
     * The job's line. The lines of a stream must have rising numbers, and {@code count} is the item's position in it, from
     * 1. A line with a refusal is not solved: that is its result.
     */
    Line write(T item, long count);

    /** Roughly the memory that the item and its line take until the result is read. */
    long heldBytes(T item, Line line);

    R read(T item, long number, Reply result);

    /** Called before a stream's first result, with the first reply to {@code hello}. */
    default void greeted(Supplier<byte[]> hello) {}

    /** No further result of a stream is ready, so this is the time to flush. */
    default void caughtUp() {}

    /** The error for a stream that was cut. {@code resumeLine} is the first without a result. */
    default RuntimeException explain(Cut cut, long answered, long resumeLine) {
        return cut.toException(answered, resumeLine);
    }
}
