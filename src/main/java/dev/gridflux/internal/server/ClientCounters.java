package dev.gridflux.internal.server;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.internal.engine.Metrics;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Jobs by client. Token files change, so only the first names get series of their own. Any thread may call it. */
public final class ClientCounters {
    private static final int MAX_NAMES = 100;

    /** No token can have this name. */
    private static final String OTHERS = "(other)";

    private record Counts(String client, AtomicLong jobs, AtomicLong errors) {}

    private final Metrics metrics;

    @GuardedBy("this")
    private final Map<String, Counts> byClient = new HashMap<>();

    private final Queue<Counts> unpublished = new ConcurrentLinkedQueue<>();

    public ClientCounters(Metrics metrics) {
        this.metrics = metrics;
    }

    /** What one stream has added so far. */
    public final class StreamTally {
        @GuardedBy("this")
        private long jobs;

        @GuardedBy("this")
        private long errors;

        /** Takes the stream's totals, which may be older than the last ones given. */
        public synchronized void update(String client, long totalJobs, long totalErrors) {
            Counts counts = countsOf(client);
            counts.jobs().addAndGet(Math.max(0, totalJobs - jobs));
            counts.errors().addAndGet(Math.max(0, totalErrors - errors));
            jobs = Math.max(jobs, totalJobs);
            errors = Math.max(errors, totalErrors);
        }
    }

    public StreamTally newTally() {
        return new StreamTally();
    }

    /** Registers the series of new clients. It takes the registry's lock, so it is not for an event loop. */
    public void publish() {
        for (Counts counts = unpublished.poll(); counts != null; counts = unpublished.poll()) {
            register(
                    "gridflux.jobs.by.client",
                    "Jobs answered, by the name of the token",
                    counts.client(),
                    counts.jobs());
            register("gridflux.errors.by.client", "Those of them that were errors", counts.client(), counts.errors());
        }
    }

    private void register(String name, String description, String client, AtomicLong count) {
        metrics.counter(name, description, count::get, "client", client);
    }

    private synchronized Counts countsOf(String client) {
        boolean fits = byClient.size() < MAX_NAMES || byClient.containsKey(client);
        return byClient.computeIfAbsent(fits ? client : OTHERS, name -> {
            Counts counts = new Counts(name, new AtomicLong(), new AtomicLong());
            unpublished.add(counts);
            return counts;
        });
    }
}
