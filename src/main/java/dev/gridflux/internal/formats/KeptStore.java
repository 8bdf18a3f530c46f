package dev.gridflux.internal.formats;

import org.jspecify.annotations.Nullable;

/** What a client has kept for its later jobs, by name. Anything in it may be dropped at any time. Any thread may call it. */
public interface KeptStore {
    /** For a job that stands alone. It forgets at once. */
    KeptStore NONE = new KeptStore() {};

    default @Nullable Entry get(String name) {
        return null;
    }

    /** Makes room if it must. An item that cannot be kept is refused as too large, and then nothing is dropped. */
    default void put(String name, Object item, long bytes) {}

    /** An item, and a cache of tables that were prepared from it. Tables are dropped before any item is. */
    interface Entry {
        /** Null once it is dropped. */
        @Nullable
        Object item();

        @Nullable
        Object tables();

        /** What its tables may take, beside those of the items that were used since it last asked. */
        long roomForTables();

        /** Drops its tables, and sets this much aside for new ones. Returns false if that is more than its room now. */
        boolean reserveTables(long bytes);

        /** Does nothing if the room that was set aside has been taken back. Null gives it back. */
        void setTables(@Nullable Object tables);
    }
}
