package dev.gridflux.internal.formats;

import org.jspecify.annotations.Nullable;

/** What a client has kept for its later jobs, by name. Anything on it may be dropped at any time. Any thread may call it. */
public interface Shelf {
    /** For a job that stands alone. It forgets at once. */
    Shelf NONE = new Shelf() {};

    default @Nullable Object get(String name) {
        return null;
    }

    /** Makes room if it must. The item must not change, and must fit in {@link #maxBytes}. */
    default void put(String name, Object item, long bytes) {}

    default long maxBytes() {
        return Long.MAX_VALUE;
    }
}
