package dev.gridflux.internal.client.remote;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The jobs that wait for a connection, oldest first. Nearly all come in that order, and are spared the sorting. */
final class JobQueue {
    private final Queue<TrackedJob> neverSent = new ArrayDeque<>();

    /** These left the queue once, and so are older than all that never have. */
    private final Queue<TrackedJob> returned = new PriorityQueue<>(Comparator.comparingLong(job -> job.sequence));

    void add(TrackedJob job) {
        (job.sends == 0 ? neverSent : returned).add(job);
    }

    boolean isEmpty() {
        return peek() == null;
    }

    @Nullable
    TrackedJob peek() {
        return front().peek();
    }

    TrackedJob remove() {
        return front().remove();
    }

    private Queue<TrackedJob> front() {
        return returned.isEmpty() ? neverSent : returned;
    }
}
