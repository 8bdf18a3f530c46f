package dev.gridflux.internal.client.remote;

import dev.gridflux.api.ClientSettings;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.resources.LoopResources;

/** Links to a list of servers, and the one event loop on which all their connections run. */
final class Network implements AutoCloseable {
    private final LoopResources resources;
    private final EventLoop loop;
    private final List<Link> links;

    /** Looking up a name blocks. */
    private final Scheduler resolver;

    /**
     * Connects to nothing yet.
     *
     * @throws IllegalArgumentException if an address or the CA file is unusable
     */
    public Network(List<URI> servers, ClientSettings settings) {
        Path caFile = settings.caFile().orElse(null);
        List<ServerAddress> addresses =
                servers.stream().map(ServerAddress::of).distinct().toList();
        if (addresses.isEmpty()) {
            throw new IllegalArgumentException("give the address of at least one server");
        }
        boolean secure = addresses.stream().anyMatch(ServerAddress::isSecure);
        if (!secure && caFile != null) {
            throw new IllegalArgumentException(
                    "a CA file needs tls:// or wss://, but the address is " + addresses.get(0));
        }
        SslContext tls = secure ? tls(caFile) : null;
        resources = LoopResources.create("gridflux-client", 1, true);
        loop = resources.onClient(false).next();
        resolver = Schedulers.newBoundedElastic(Integer.MAX_VALUE, Integer.MAX_VALUE, "gridflux-lookup", 60, true);
        links = addresses.stream()
                .<Link>map(address -> new RemoteLink(
                        address, address.isSecure() ? tls : null, resources, resolver, settings.connectTimeout()))
                .toList();
    }

    public List<Link> links() {
        return links;
    }

    public Scheduler eventLoop() {
        return Schedulers.fromExecutorService(loop);
    }

    /** Resets the open connections, without blocking. */
    @Override
    public void close() {
        resolver.dispose();
        resources.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).subscribe();
    }

    @Override
    public String toString() {
        return links.stream().map(Link::toString).collect(Collectors.joining(","));
    }

    private static SslContext tls(@Nullable Path caFile) {
        try {
            SslContextBuilder builder = SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
            return (caFile == null ? builder : builder.trustManager(caFile.toFile())).build();
        } catch (IllegalArgumentException | SSLException e) {
            throw new IllegalArgumentException("the CA file must be readable PEM certificates: " + e.getMessage(), e);
        }
    }
}
