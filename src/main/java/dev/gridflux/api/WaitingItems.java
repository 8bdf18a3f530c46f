package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** The items whose jobs a solver has, in order. An item waits exactly if its job was made, so each meets its own result. */
final class WaitingItems<T> {
    @GuardedBy("this")
    private final Queue<T> items = new ArrayDeque<>();

    private final Context context;

    @GuardedBy("this")
    private boolean ended;

    WaitingItems(Context context) {
        this.context = context;
    }

    /** Returns the item's job. */
    <J> J add(T item, Function<? super T, ? extends J> toJob) {
        boolean waits = false;
        try {
            J job = requireNonNull(toJob.apply(item), "toJob returned null");
            waits = offer(item);
            return job;
        } finally {
            if (!waits) {
                Operators.onDiscard(item, context);
            }
        }
    }

    /** The item of the next result, or null if it has been discarded. */
    synchronized @Nullable T next() {
        return items.poll();
    }

    /** Discards those that wait, and all later ones. */
    void discard() {
        Operators.onDiscardMultiple(end(), context);
    }

    private synchronized boolean offer(T item) {
        return !ended && items.add(item);
    }

    private synchronized List<T> end() {
        ended = true;
        List<T> left = List.copyOf(items);
        items.clear();
        return left;
    }
}
