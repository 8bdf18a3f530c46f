package dev.gridflux.internal.client.remote;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Traffic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One dispatcher's servers: which connection gets a job, when to open another, and when all are lost for good. */
final class EndpointPool {
    private final Cluster cluster;
    private final Traffic mode;
    private final Connection.Events listener;
    private final List<Endpoint> servers = new ArrayList<>();

    /** Those that are no longer listed, until they have answered what they hold. */
    private final List<Endpoint> leaving = new ArrayList<>();

    /** The list that {@link #servers} is in line with. */
    private List<Link> followed = List.of();

    EndpointPool(Cluster cluster, Traffic mode, Connection.Events listener, long now) {
        this.cluster = cluster;
        this.mode = mode;
        this.listener = listener;
        follow(now);
    }

    /**
     * Takes up the servers that a name has gained. One that it has lost is never called anew, since its address may be
     * another's by now. While it is up and no listed one is, it stays in use, so a wrong or early list loses nothing.
     */
    void follow(long now) {
        List<Link> listed = cluster.links.get();
        if (!listed.equals(followed)) {
            Set<Link> added = new LinkedHashSet<>(listed);
            servers.forEach(server -> added.remove(server.link));
            added.forEach(link -> servers.add(new Endpoint(link, now)));
            boolean isListedUp = servers.stream().anyMatch(server -> server.isUp() && listed.contains(server.link));
            servers.stream()
                    .filter(server -> !listed.contains(server.link) && (isListedUp || !server.isUp()))
                    .forEach(leaving::add);
            servers.removeAll(leaving);
            followed = servers.size() == listed.size() ? listed : List.of();
        }
        leaving.removeIf(server -> server.connections.isEmpty());
        // A server reads no cancel after the end, so that comes last.
        leaving.forEach(server -> server.connections.stream()
                .filter(connection -> connection.unanswered().isEmpty())
                .forEach(Connection::sendEnd));
    }

    int size() {
        return servers.size();
    }

    /** The first connection with room on the least loaded server, so that jobs leave in few chunks. */
    @Nullable
    Connection choose(TrackedJob job, long now) {
        // A single job never waits for a share: those that hold it may be slow.
        boolean byShares = !mode.shared() && servers.size() > 1;
        Connection best = null;
        for (Endpoint server : servers) {
            if (server.nanosUntilUnpaused(now) > 0 || (byShares && server.hasItsShare())) {
                continue;
            }
            for (Connection connection : server.connections) {
                if ((best == null || server.isLessLoadedThan(best.server))
                        && connection.accepts(job, mode.maxJobs(), mode.maxBytes())) {
                    best = connection;
                }
            }
        }
        return best;
    }

    /**
     * Gives each server a connection, or one more if jobs found no room.
     *
     * @return the time until a backoff or a pause ends, or {@link Long#MAX_VALUE}
     */
    long connect(boolean jobsFoundNoRoom, long now) {
        long soonest = Long.MAX_VALUE;
        for (Endpoint server : servers) {
            long wait = server.nanosUntilUnpaused(now);
            if (wait <= 0 && !server.refusesClient() && needsConnection(server, jobsFoundNoRoom)) {
                wait = server.nanosUntilReconnect(now);
                if (wait <= 0) {
                    server.connections.add(new Connection(cluster, server, mode.order(), listener));
                }
            }
            soonest = wait > 0 ? Math.min(soonest, wait) : soonest;
        }
        return soonest;
    }

    private boolean needsConnection(Endpoint server, boolean jobsFoundNoRoom) {
        int open = 0;
        for (Connection connection : server.connections) {
            if (!connection.isGreeted()) {
                return false;
            }
            open += connection.isEnding() ? 0 : 1;
        }
        return open < (jobsFoundNoRoom ? mode.connectionsPerServer() : 1);
    }

    boolean isAnyUp() {
        return servers.stream().anyMatch(Endpoint::isUp);
    }

    boolean isAnyUpBesides(Endpoint excepted) {
        return servers.stream().anyMatch(server -> server != excepted && server.isUp());
    }

    boolean haveAllFailed() {
        return servers.stream().allMatch(server -> server.failure != null);
    }

    boolean haveAllFailedSince(long nanos) {
        return servers.stream().allMatch(server -> server.hasFailedSince(nanos));
    }

    void reconnectBy(long deadlineNanos) {
        servers.forEach(server -> server.reconnectBy(deadlineNanos));
    }

    /** A later job may find that a server has been given the token meanwhile. */
    void forgetRefusals() {
        servers.stream().filter(Endpoint::refusesClient).forEach(server -> server.failure = null);
    }

    /** Once all have failed: the reason of {@code last}, and what became of each server. */
    Cut explain(Cut last) {
        String details = servers.stream()
                .map(server ->
                        server.link + ": " + requireNonNull(server.failure).detail())
                .collect(Collectors.joining("; "));
        return servers.size() == 1 ? last : new Cut(last.reason(), details, last.cause());
    }

    void forEachConnection(Consumer<Connection> action) {
        servers.forEach(server -> server.connections.forEach(action));
        leaving.forEach(server -> server.connections.forEach(action));
    }
}
