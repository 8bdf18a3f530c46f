package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a server listens, whom it lets in, and how patient it is. */
public final class ServerSettings {
    private static final Pattern ORIGIN = Pattern.compile("\\*|[a-z][a-z0-9+.-]*://[^/?#\\s]+");

    // Set only on a fresh copy, before anyone else sees it.
    private String host = "127.0.0.1";
    private int tcpPort = 7070;
    private int httpPort = 7080;
    private @Nullable String token;
    private @Nullable Path tokenFile;
    private boolean allowAnonymous;
    private @Nullable Path tlsCertFile;
    private @Nullable Path tlsKeyFile;
    private List<String> allowedOrigins = List.of();
    private int maxConnections = 10_000;
    private long maxSpillBytes = 4L << 30;
    private Duration stallTimeout = Duration.ofSeconds(30);
    private Duration idleTimeout = Duration.ofMinutes(10);
    private @Nullable Duration maxWait;
    private Duration drainTimeout = Duration.ofSeconds(20);
    private Duration pingInterval = Duration.ofSeconds(30);
    private SolverSettings solver = SolverSettings.defaults();

    private ServerSettings() {}

    /** Loopback, ports 7070 and 7080, no token and no TLS. */
    public static ServerSettings defaults() {
        return new ServerSettings();
    }

    public String host() {
        return host;
    }

    /** The name or address to bind; {@code 0.0.0.0} is every interface. Beyond loopback it needs a token. */
    public ServerSettings withHost(String nameOrAddress) {
        return with(copy -> copy.host = Checks.text("host", nameOrAddress));
    }

    public int tcpPort() {
        return tcpPort;
    }

    /** The port for raw TCP; 0 takes a free one. */
    public ServerSettings withTcpPort(int port) {
        return with(copy -> copy.tcpPort = Checks.range("tcpPort", port, 0, 65_535));
    }

    public int httpPort() {
        return httpPort;
    }

    /** The port for WebSocket and HTTP; 0 takes a free one. */
    public ServerSettings withHttpPort(int port) {
        return with(copy -> copy.httpPort = Checks.range("httpPort", port, 0, 65_535));
    }

    public Optional<String> token() {
        return Optional.ofNullable(token);
    }

    /** The secret that clients must give: printable ASCII without spaces, so that it fits a header. */
    public ServerSettings withToken(String secret) {
        return with(copy -> copy.token = Checks.token(secret));
    }

    public Optional<Path> tokenFile() {
        return Optional.ofNullable(tokenFile);
    }

    /** A file with a client's name and its secret on each line. Changes to it apply while the server runs. */
    public ServerSettings withTokenFile(Path file) {
        return with(copy -> copy.tokenFile = requireNonNull(file));
    }

    public boolean allowAnonymous() {
        return allowAnonymous;
    }

    /** Lets a server that has no token listen beyond loopback, where anyone who can reach it can use it. */
    public ServerSettings withAllowAnonymous(boolean allowed) {
        return with(copy -> copy.allowAnonymous = allowed);
    }

    public Optional<Path> tlsCertFile() {
        return Optional.ofNullable(tlsCertFile);
    }

    public Optional<Path> tlsKeyFile() {
        return Optional.ofNullable(tlsKeyFile);
    }

    /** TLS on both ports, from a PEM certificate chain and its unencrypted PEM key. Renewed files are picked up. */
    public ServerSettings withTls(Path certFile, Path keyFile) {
        return with(copy -> {
            copy.tlsCertFile = requireNonNull(certFile);
            copy.tlsKeyFile = requireNonNull(keyFile);
        });
    }

    public List<String> allowedOrigins() {
        return allowedOrigins;
    }

    /** Sites besides the server's own whose pages may call it, such as {@code https://app.example}, or {@code *}. */
    public ServerSettings withAllowedOrigins(List<String> origins) {
        List<String> normal = origins.stream()
                .map(origin -> origin.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
                .toList();
        for (String origin : normal) {
            if (!ORIGIN.matcher(origin).matches()) {
                throw new IllegalArgumentException("allowedOrigins must be like https://app.example, not " + origin);
            }
        }
        return with(copy -> copy.allowedOrigins = normal);
    }

    public int maxConnections() {
        return maxConnections;
    }

    /** The most connections on both ports together. A stream on one more is ended as {@code overloaded}. */
    public ServerSettings withMaxConnections(int connections) {
        return with(copy -> copy.maxConnections = Checks.range("maxConnections", connections, 1, 10_000_000));
    }

    public long maxSpillBytes() {
        return maxSpillBytes;
    }

    /** The temporary disk space for HTTP clients that cannot send and read at once. One request may use a quarter. */
    public ServerSettings withMaxSpillBytes(long bytes) {
        return with(copy -> copy.maxSpillBytes = Checks.range("maxSpillBytes", bytes, 1L << 20, 1L << 40));
    }

    public Duration stallTimeout() {
        return stallTimeout;
    }

    /** How long a client may take to move a tenth of the memory that it holds, while others wait for that. */
    public ServerSettings withStallTimeout(Duration timeout) {
        return with(copy -> copy.stallTimeout = Checks.time("stallTimeout", timeout));
    }

    public Duration idleTimeout() {
        return idleTimeout;
    }

    /** How long a client may stall when nobody waits, or have no jobs and no traffic. */
    public ServerSettings withIdleTimeout(Duration timeout) {
        return with(copy -> copy.idleTimeout = Checks.time("idleTimeout", timeout));
    }

    public Optional<Duration> maxWait() {
        return Optional.ofNullable(maxWait);
    }

    /** How long a job may wait to start before it is answered as {@code unavailable}. By default there is no limit. */
    public ServerSettings withMaxWait(Duration most) {
        return with(copy -> copy.maxWait = Checks.time("maxWait", most));
    }

    public Duration drainTimeout() {
        return drainTimeout;
    }

    /** How long closing waits for jobs to finish before it answers them as {@code unavailable}. */
    public ServerSettings withDrainTimeout(Duration timeout) {
        return with(copy -> copy.drainTimeout = Checks.time("drainTimeout", timeout));
    }

    public Duration pingInterval() {
        return pingInterval;
    }

    /** How often a WebSocket is pinged, which keeps proxies open and shows up a lost client. */
    public ServerSettings withPingInterval(Duration interval) {
        return with(copy -> copy.pingInterval = Checks.time("pingInterval", interval));
    }

    public SolverSettings solver() {
        return solver;
    }

    public ServerSettings withSolver(SolverSettings settings) {
        return with(copy -> copy.solver = requireNonNull(settings));
    }

    private ServerSettings with(Consumer<ServerSettings> change) {
        ServerSettings copy = new ServerSettings();
        copy.host = host;
        copy.tcpPort = tcpPort;
        copy.httpPort = httpPort;
        copy.token = token;
        copy.tokenFile = tokenFile;
        copy.allowAnonymous = allowAnonymous;
        copy.tlsCertFile = tlsCertFile;
        copy.tlsKeyFile = tlsKeyFile;
        copy.allowedOrigins = allowedOrigins;
        copy.maxConnections = maxConnections;
        copy.maxSpillBytes = maxSpillBytes;
        copy.stallTimeout = stallTimeout;
        copy.idleTimeout = idleTimeout;
        copy.maxWait = maxWait;
        copy.drainTimeout = drainTimeout;
        copy.pingInterval = pingInterval;
        copy.solver = solver;
        change.accept(copy);
        return copy;
    }
}
