package dev.gridflux.internal.client.remote;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.internal.client.Backend;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.ClientMetrics;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.client.Dispatcher;
import dev.gridflux.internal.client.Traffic;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A list of servers as a client's backend: how to greet them, and the loop on which all their connections run. */
public final class Cluster implements Backend {
    /** They change if a name stands for many servers. */
    final Supplier<List<Link>> links;

    final ClientSettings settings;
    final ClientLoop loop;
    final ClientObserver observer;
    final boolean spillsResults;
    final long retryNanos;
    private final int expectedServers;
    private final Runnable release;

    Cluster(
            Supplier<List<Link>> links,
            int expectedServers,
            ClientSettings settings,
            ClientLoop loop,
            ClientObserver observer,
            boolean spillsResults,
            Runnable release) {
        this.links = links;
        this.expectedServers = expectedServers;
        this.settings = settings;
        this.loop = loop;
        this.observer = observer;
        this.spillsResults = spillsResults;
        this.release = release;
        retryNanos = settings.retryFor().toNanos();
    }

    /**
     * A client of these servers. It tells the registry in the settings what it does, or else the observer.
     *
     * @param spillsResults lets a long result wait in a file, for a caller that only copies it
     * @throws IllegalArgumentException if an address or the CA file is unusable
     */
    public static Client connect(
            List<URI> servers, ClientSettings settings, ClientObserver observer, boolean spillsResults) {
        Network network = new Network(servers, settings);
        ClientMetrics metrics = settings.meterRegistry()
                .map(registry -> new ClientMetrics(registry, network.toString()))
                .orElse(null);
        ClientLoop loop = new ClientLoop(network.eventLoop());
        return new Client(
                new Cluster(
                        network::links,
                        network.expectedServers(),
                        settings,
                        loop,
                        requireNonNullElse(metrics, observer),
                        spillsResults,
                        network::close),
                metrics);
    }

    @Override
    public Executor loop() {
        return loop;
    }

    @Override
    public Dispatcher newDispatcher(Traffic traffic, Dispatcher.Owner owner) {
        return new FailoverDispatcher(this, traffic, owner);
    }

    @Override
    public int servers() {
        return expectedServers;
    }

    @Override
    public long budgetBytes() {
        return Client.MAX_BUDGET_BYTES_PER_SERVER * servers();
    }

    @Override
    public void close() {
        release.run();
    }
}
