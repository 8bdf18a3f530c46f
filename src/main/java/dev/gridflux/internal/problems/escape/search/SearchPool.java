package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.problems.escape.route.Walk;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Searches that are done, for the next query. The collector may take them, so they need no place in the budget. */
final class SearchPool<T> {
    private final Deque<SoftReference<T>> idle = new ConcurrentLinkedDeque<>();
    private final Supplier<T> newSearch;

    SearchPool(Supplier<T> newSearch) {
        this.newSearch = newSearch;
    }

    /** A search that throws is not used again. Any thread may call it. */
    @Nullable
    Walk use(Function<T, @Nullable Walk> query) {
        SoftReference<T> kept = idle.pollFirst();
        T search = kept == null ? null : kept.get();
        if (kept == null || search == null) {
            search = newSearch.get();
            kept = new SoftReference<>(search);
        }
        Walk walk = query.apply(search);
        idle.addFirst(kept);
        return walk;
    }
}
