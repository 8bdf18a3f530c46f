package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.KeptStore;

/** Holds one field, with all its tables. */
record FullStore(Object item, Object tables) implements KeptStore, KeptStore.Entry {
    @Override
    public Entry get(String name) {
        return this;
    }

    @Override
    public void put(String name, Object other, long bytes) {}

    @Override
    public long roomForTables() {
        return 0;
    }

    @Override
    public boolean reserveTables(long bytes) {
        return false;
    }

    @Override
    public void setTables(Object made) {}
}
