package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to reach servers. */
public final class ClientSettings {
    private final @Nullable String token;
    private final @Nullable Path caFile;
    private final Duration connectTimeout;
    private final Duration retryFor;
    private final @Nullable MeterRegistry meterRegistry;
    private final @Nullable ObservationRegistry observationRegistry;

    private ClientSettings(
            @Nullable String token,
            @Nullable Path caFile,
            Duration connectTimeout,
            Duration retryFor,
            @Nullable MeterRegistry meterRegistry,
            @Nullable ObservationRegistry observationRegistry) {
        this.token = token;
        this.caFile = caFile;
        this.connectTimeout = connectTimeout;
        this.retryFor = retryFor;
        this.meterRegistry = meterRegistry;
        this.observationRegistry = observationRegistry;
    }

    /** No token, the JVM's trusted certificates, ten seconds to connect, and no retries. */
    public static ClientSettings defaults() {
        return new ClientSettings(null, null, Duration.ofSeconds(10), Duration.ZERO, null, null);
    }

    public Optional<String> token() {
        return Optional.ofNullable(token);
    }

    public ClientSettings withToken(String secret) {
        return new ClientSettings(
                Checks.token(secret), caFile, connectTimeout, retryFor, meterRegistry, observationRegistry);
    }

    public Optional<Path> caFile() {
        return Optional.ofNullable(caFile);
    }

    /** Trusts the certificates in this PEM file in place of the JVM's. The server's name is checked either way. */
    public ClientSettings withCaFile(Path pemFile) {
        return new ClientSettings(
                token, requireNonNull(pemFile), connectTimeout, retryFor, meterRegistry, observationRegistry);
    }

    public Duration connectTimeout() {
        return connectTimeout;
    }

    /** How long it may take to connect to a server and be greeted by it. */
    public ClientSettings withConnectTimeout(Duration timeout) {
        return new ClientSettings(
                token, caFile, Checks.time("connectTimeout", timeout), retryFor, meterRegistry, observationRegistry);
    }

    public Duration retryFor() {
        return retryFor;
    }

    /**
     * Keeps reconnecting for this long while no server is up, and resends the jobs that got {@code unavailable}. The
     * time starts anew with each outage. Zero turns it off. A refused token is never retried.
     */
    public ClientSettings withRetryFor(Duration time) {
        return new ClientSettings(
                token,
                caFile,
                connectTimeout,
                time.isZero() ? time : Checks.time("retryFor", time),
                meterRegistry,
                observationRegistry);
    }

    /** The registry that was given, if any. */
    public Optional<MeterRegistry> meterRegistry() {
        return Optional.ofNullable(meterRegistry);
    }

    /** Reports jobs, errors, latency, bytes in flight and reconnects to this registry. */
    public ClientSettings withMeterRegistry(MeterRegistry registry) {
        return new ClientSettings(
                token, caFile, connectTimeout, retryFor, requireNonNull(registry), observationRegistry);
    }

    /** The registry that was given, if any. */
    public Optional<ObservationRegistry> observationRegistry() {
        return Optional.ofNullable(observationRegistry);
    }

    /** Makes an observation of each call and stream, under the one in Reactor's {@code Context}. */
    public ClientSettings withObservationRegistry(ObservationRegistry registry) {
        return new ClientSettings(token, caFile, connectTimeout, retryFor, meterRegistry, requireNonNull(registry));
    }
}
