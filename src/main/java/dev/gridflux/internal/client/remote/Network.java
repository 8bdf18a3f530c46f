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
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.resources.LoopResources;

/** Links to a list of servers, and the one event loop on which all their connections run. */
final class Network implements AutoCloseable {
    /** Java keeps an answer for a while itself, so most of these ask no name server. */
    private static final Duration LOOKUP_PERIOD = Duration.ofSeconds(2);

    /** The room for jobs is fixed before any lookup. */
    private static final int SERVERS_EXPECTED_OF_A_NAME = 4;

    private final LoopResources resources;
    private final EventLoop loop;
    private final List<ServerAddress> addresses;
    private final Disposable following;
    private volatile List<Link> links = List.of();

    /** Looking up a name blocks. */
    private final Scheduler resolver;

    /**
     * Connects to nothing yet.
     *
     * @throws IllegalArgumentException if an address or the CA file is unusable
     */
    public Network(List<URI> servers, ClientSettings settings) {
        Path caFile = settings.caFile().orElse(null);
        addresses = servers.stream().map(ServerAddress::of).distinct().toList();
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
        List<Flux<List<Link>>> linksByAddress = addresses.stream()
                .map(address -> follow(new RemoteLink(
                        address,
                        null,
                        address.isSecure() ? tls : null,
                        resources,
                        resolver,
                        settings.connectTimeout())))
                .toList();
        following = Flux.combineLatest(linksByAddress, Network::join)
                .distinctUntilChanged()
                .subscribe(latest -> links = latest);
    }

    /** A name is one server until a lookup has succeeded, and a lookup that fails changes nothing. */
    private Flux<List<Link>> follow(RemoteLink link) {
        Flux<List<Link>> asOne = Flux.just(List.of(link));
        return !link.server().namesMany()
                ? asOne
                : asOne.concatWith(link.toEachAddress()
                        .onErrorComplete()
                        .repeatWhen(done -> done.concatMap(any -> Mono.delay(LOOKUP_PERIOD, resolver))));
    }

    private static List<Link> join(Object[] lists) {
        return Stream.of(lists)
                .flatMap(list -> ((List<?>) list).stream())
                .map(Link.class::cast)
                .toList();
    }

    /** The servers as last looked up; never none. Any thread may ask. */
    public List<Link> links() {
        return links;
    }

    public int expectedServers() {
        return addresses.stream()
                .mapToInt(address -> address.namesMany() ? SERVERS_EXPECTED_OF_A_NAME : 1)
                .sum();
    }

    public Scheduler eventLoop() {
        return Schedulers.fromExecutorService(loop);
    }

    /** Resets the open connections, without blocking. */
    @Override
    public void close() {
        following.dispose();
        resolver.dispose();
        resources.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).subscribe();
    }

    @Override
    public String toString() {
        return addresses.stream().map(ServerAddress::toString).collect(Collectors.joining(","));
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
