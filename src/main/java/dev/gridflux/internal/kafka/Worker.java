package dev.gridflux.internal.kafka;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.LogLine;
import dev.gridflux.internal.engine.Metrics;
import dev.gridflux.internal.engine.PipelineObserver;
import dev.gridflux.internal.listener.Listener;
import dev.gridflux.internal.problems.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers the jobs of a topic, at least once each, as a member of a consumer group.
 *
 * <p>The thread that calls {@link #run} polls, pauses and commits, and never waits for a job, so no search can cost the
 * worker its place. Each assigned partition is a {@link PartitionStream}, whose {@link Backlog} knows how far the
 * broker has acknowledged its results: no more than that is ever committed.
 */
public final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration POLL = Duration.ofMillis(50);

    /** A poll does not end when the pipeline has room again. */
    private static final Duration POLL_WHILE_PAUSED = Duration.ofMillis(5);

    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(2);
    private static final long COMMIT_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long LAG_PERIOD_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Catalog catalog;
    private final WorkerSettings settings;
    private final @Nullable ServerSettings http;
    private final PollByteLimiter pollLimiter = new PollByteLimiter();
    private volatile boolean stopping;
    private long committedNanos = System.nanoTime();
    private long measuredNanos = System.nanoTime();

    /** Without {@code http} it opens no port and keeps no metrics. */
    public Worker(Catalog catalog, WorkerSettings settings, @Nullable ServerSettings http) {
        this.catalog = catalog;
        this.settings = settings;
        this.http = http;
    }

    /**
     * Works until {@link #stop}, however long the broker is away. Call it once.
     *
     * @throws IllegalArgumentException if a setting is unusable
     * @throws UncheckedIOException if the port is busy, or Kafka refuses something that no retry can mend
     */
    public void run() {
        Metrics metrics = http == null ? null : new Metrics(catalog, settings.solver());
        KafkaSettings kafka = settings.kafka();
        try (Engine engine =
                        Engine.start(catalog, settings.solver(), metrics == null ? PipelineObserver.NONE : metrics);
                ResultsTopic results = new ResultsTopic(settings.results(), kafka.producer(settings, engine))) {
            Consumer<byte[], byte[]> consumer = pollLimiter.consumer(kafka.consumer(settings));
            Offsets offsets = new Offsets(consumer);
            Assignment assignment = new Assignment(consumer, engine, results, offsets);
            try (BrokerMonitor broker = new BrokerMonitor(settings, results, assignment::isStalled);
                    Listener probes = http == null || metrics == null
                            ? null
                            : new Listener(http, 1, metrics, () -> !stopping && broker.isHealthy())) {
                if (metrics != null) {
                    metrics.watch(engine);
                    register(metrics, assignment, offsets, results, broker);
                }
                if (probes != null) {
                    probes.serveProbes();
                }
                work(consumer, assignment, offsets, broker);
            } finally {
                assignment.onPartitionsRevoked(assignment.partitions());
                consumer.close(CloseOptions.timeout(LEAVE_TIMEOUT));
            }
        } catch (KafkaException e) {
            throw new UncheckedIOException(explain(e), new IOException(e));
        }
    }

    /** Makes {@link #run} finish the jobs that it has started, commit, and return. Any thread may call it. */
    public void stop() {
        stopping = true;
    }

    private void work(Consumer<byte[], byte[]> consumer, Assignment assignment, Offsets offsets, BrokerMonitor broker) {
        consumer.subscribe(List.of(settings.jobs()), assignment);
        LogLine.of(
                        "Answering the jobs of {jobs} in {results}, in the group {group}",
                        settings.jobs(),
                        settings.results(),
                        settings.group())
                .writeTo(LOG.atInfo());
        while (!stopping) {
            poll(consumer, assignment, offsets);
            if (http != null && System.nanoTime() - measuredNanos > LAG_PERIOD_NANOS && broker.isHealthy()) {
                offsets.measureLag(assignment.partitions(), assignment.positions());
                measuredNanos = System.nanoTime();
            }
        }
        LOG.info("Draining: answering the jobs already started");
        assignment.finish();
        long start = System.nanoTime();
        while (!assignment.hasEnded()
                && Duration.ofNanos(System.nanoTime() - start).compareTo(settings.drainTimeout()) < 0) {
            poll(consumer, assignment, offsets);
        }
    }

    private void poll(Consumer<byte[], byte[]> consumer, Assignment assignment, Offsets offsets) {
        assignment.pauseOrResume();
        assignment.take(pollLimiter.poll(consumer, assignment.pausedPartitions() > 0 ? POLL_WHILE_PAUSED : POLL));
        if (System.nanoTime() - committedNanos > COMMIT_PERIOD_NANOS) {
            assignment.checkStreams();
            offsets.commitSoon(assignment.positions());
            committedNanos = System.nanoTime();
        }
    }

    private static void register(
            Metrics metrics, Assignment assignment, Offsets offsets, ResultsTopic results, BrokerMonitor broker) {
        metrics.gauge("gridflux.kafka.lag", "Offsets in this worker's partitions not yet answered", offsets::lag);
        metrics.gauge(
                "gridflux.kafka.partitions",
                "Partitions assigned",
                () -> assignment.partitions().size());
        metrics.gauge("gridflux.kafka.paused.partitions", "Those that wait for room", assignment::pausedPartitions);
        metrics.gauge(
                "gridflux.kafka.fetched.bytes", "Jobs, keys and headers outside the budget", assignment::heldBytes);
        metrics.gauge(
                "gridflux.kafka.up", "1 if the broker answers and takes results", () -> broker.isHealthy() ? 1 : 0);
        metrics.counter(
                "gridflux.kafka.refused.results",
                "Results that became too_large because Kafka would not take them",
                results.refusedResults::get);
    }

    /** Kafka wraps the cause in failures that say only what it was doing. */
    private static String explain(Throwable failure) {
        Set<String> messages = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            messages.add(
                    cause instanceof KafkaException && cause.getMessage() != null
                            ? cause.getMessage()
                            : cause.toString());
        }
        return String.join(": ", messages);
    }
}
