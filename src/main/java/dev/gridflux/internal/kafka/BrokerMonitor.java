package dev.gridflux.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.engine.LogLine;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Asks the broker, again and again, for the size limit of the results topic. The clients retry in silence, so this is
 * also how the worker learns that the broker is away, and the one place that logs it.
 */
final class BrokerMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerMonitor.class);
    private static final String MISSING = " does not exist yet";
    private static final int PERIOD_MILLIS = 1000;
    private static final int TIMEOUT_MILLIS = 5000;
    private static final long REMINDER_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** For a worker that may not read the topic's settings. A sixteenth of Kafka's default. */
    private static final long ASSUMED_LIMIT_BYTES = 64 * 1024;

    private final Admin admin;
    private final WorkerSettings settings;
    private final ResultsTopic results;
    private final BooleanSupplier writesStalled;
    private final Thread thread = new Thread(this::watch, "gridflux-broker-monitor");
    private volatile boolean healthy;

    private @Nullable String logged;
    private long loggedNanos;

    BrokerMonitor(WorkerSettings settings, ResultsTopic results, BooleanSupplier writesStalled) {
        this.settings = settings;
        this.results = results;
        this.writesStalled = writesStalled;
        admin = Admin.create(settings.kafka().admin(settings));
        thread.setDaemon(true);
        thread.start();
    }

    boolean isHealthy() {
        return healthy;
    }

    @Override
    public void close() {
        thread.interrupt();
        admin.close(Duration.ZERO);
    }

    private void watch() {
        try {
            while (true) {
                report(trouble());
                Thread.sleep(PERIOD_MILLIS);
            }
        } catch (InterruptedException closed) {
            healthy = false;
        }
    }

    private @Nullable String trouble() throws InterruptedException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, results.name);
        try {
            Config config = requireNonNull(
                    admin.describeConfigs(List.of(topic), new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
                            .all()
                            .get()
                            .get(topic));
            results.limitIs(Math.min(
                    limit(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
                    limit(config, TopicConfig.SEGMENT_BYTES_CONFIG)));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AuthorizationException) {
                results.limitIs(ASSUMED_LIMIT_BYTES);
            } else if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return "The topic " + (isMissing(settings.jobs()) ? settings.jobs() : results.name) + MISSING;
            } else {
                LOG.debug("The broker did not answer: {}", e.getMessage());
                return "No Kafka broker answers at " + settings.bootstrap();
            }
        }
        if (!healthy && isMissing(settings.jobs())) {
            return "The topic " + settings.jobs() + MISSING;
        }
        return writesStalled.getAsBoolean() ? "The topic " + results.name + " is not taking results" : null;
    }

    private static long limit(Config config, String name) {
        ConfigEntry entry = config.get(name);
        return entry == null || entry.value() == null ? ASSUMED_LIMIT_BYTES : Long.parseLong(entry.value());
    }

    private boolean isMissing(String topic) throws InterruptedException {
        try {
            admin.describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
                    .allTopicNames()
                    .get();
            return false;
        } catch (ExecutionException e) {
            return e.getCause() instanceof UnknownTopicOrPartitionException;
        }
    }

    private void report(@Nullable String trouble) {
        long now = System.nanoTime();
        if (trouble == null && !healthy) {
            LogLine.of("Connected to Kafka at {bootstrap}", settings.bootstrap())
                    .writeTo(LOG.atInfo());
        } else if (trouble != null && (!trouble.equals(logged) || now - loggedNanos > REMINDER_NANOS)) {
            // Many brokers create a topic on first use, so at first its absence is no cause for alarm.
            boolean expected = trouble.endsWith(MISSING) && !trouble.equals(logged);
            LogLine.of("{reason}; retrying", trouble).writeTo(LOG.atLevel(expected ? Level.INFO : Level.WARN));
            loggedNanos = now;
        }
        logged = trouble;
        healthy = trouble == null;
    }
}
