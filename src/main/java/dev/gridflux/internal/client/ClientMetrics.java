package dev.gridflux.internal.client;

import dev.gridflux.internal.engine.PipelineObserver;
import dev.gridflux.internal.engine.SharedMeters;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A solver's figures in its user's registry. All are registered at once, so the event loop takes no lock. */
public final class ClientMetrics implements ClientObserver {
    private final SharedMeters gauges;
    private final LongAdder inFlightBytes = new LongAdder();

    private final Map<String, Counter> jobs;
    private final Counter otherJobs;
    private final Timer latency;
    private final Counter resends;
    private final Counter reconnects;

    /** {@code solver} tells this one's meters from others' in the registry. */
    public ClientMetrics(MeterRegistry registry, String solver) {
        gauges = new SharedMeters(registry);
        Tags tags = Tags.of("solver", solver);
        Function<String, Counter> jobsWith = outcome -> Counter.builder("gridflux.client.jobs")
                .description("Jobs that have ended")
                .tags(tags.and("outcome", outcome))
                .register(registry);
        jobs = PipelineObserver.OUTCOMES.stream().collect(Collectors.toMap(outcome -> outcome, jobsWith));
        otherJobs = jobsWith.apply("other");
        latency = Timer.builder("gridflux.client.latency")
                .description("Time from taking a job to having its result")
                .tags(tags)
                .register(registry);
        gauges.gauge("gridflux.client.in.flight.bytes", "Memory held by unanswered jobs", tags, inFlightBytes::sum);
        resends = Counter.builder("gridflux.client.resends")
                .description("Times that a job was sent again")
                .tags(tags)
                .register(registry);
        reconnects = Counter.builder("gridflux.client.reconnects")
                .description("Connections made to a server that had been lost")
                .tags(tags)
                .register(registry);
    }

    /** Returns the time. */
    long taken(long bytes) {
        inFlightBytes.add(bytes);
        return System.nanoTime();
    }

    /** {@code outcome} is {@code ok} or an error code, or null for a job that got no result. */
    void ended(long bytes, @Nullable String outcome, long takenNanos) {
        inFlightBytes.add(-bytes);
        if (outcome != null) {
            jobs.getOrDefault(outcome, otherJobs).increment();
            latency.record(System.nanoTime() - takenNanos, TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void resent() {
        resends.increment();
    }

    @Override
    public void reconnected(String server) {
        reconnects.increment();
    }

    void close() {
        gauges.close();
    }
}
