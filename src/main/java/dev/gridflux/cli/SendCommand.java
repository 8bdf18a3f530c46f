package dev.gridflux.cli;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.Limits;
import dev.gridflux.cli.batch.BatchOptions;
import dev.gridflux.cli.batch.BatchRun;
import dev.gridflux.internal.client.remote.Cluster;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.Order;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = "Streams a batch of jobs to one or more servers, and prints one result line for each.",
        footer = "%nExample:%n  java -jar gridflux.jar send tcp://127.0.0.1:7070 docs/sample.ndjson")
final class SendCommand extends Subcommand {
    /** A URL's query may hold commas too. */
    private static final String COMMA_BEFORE_URL = ",\\s*(?=[\\w+]+://)";

    private static final long MAX_RETRY_MILLIS = Duration.ofDays(365).toMillis();

    @Parameters(
            index = "0",
            paramLabel = "URL",
            description =
                    "tcp://, tls://, ws:// or wss://; after dns+, each address of the name is a server. Separate several with commas.")
    private String urls = "";

    @Parameters(index = "1..*", paramLabel = "FILE", description = "Jobs, as for run. Default: standard input.")
    private List<String> files = List.of();

    @Option(names = "--order", paramLabel = "ORDER", description = "input (the default) or completion.")
    private @Nullable Order order;

    @Mixin
    private BatchOptions batchOptions;

    @Option(names = "--retry-for-ms", paramLabel = "MS", description = "Keeps trying this long while no server is up.")
    private long retryMillis;

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "The deadline of a job that sets none.")
    private @Nullable Long timeoutMillis;

    @Option(names = "--token", paramLabel = "TOKEN", description = "The servers' token. Default: GRIDFLUX_TOKEN.")
    private @Nullable String token;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "PEM certificates to trust in place of Java's.")
    private @Nullable Path caFile;

    @Option(names = "--from-line", paramLabel = "N", description = "Skips the lines before N.")
    private long fromLine = 1;

    @Override
    public Integer call() throws IOException {
        if (timeoutMillis != null && timeoutMillis < 1) {
            throw new UsageException("--timeout-ms must be at least 1, not " + timeoutMillis);
        }
        if (retryMillis < 0 || retryMillis > MAX_RETRY_MILLIS) {
            throw new UsageException("--retry-for-ms must be from 0 to " + MAX_RETRY_MILLIS + ", not " + retryMillis);
        }
        BatchRun batch = new BatchRun(
                terminal(),
                spec.qualifiedName(),
                batchOptions,
                files,
                fromLine,
                Limits.defaults().maxCells());
        // Java would otherwise keep a name's addresses for 30 s.
        System.getProperties().putIfAbsent("sun.net.inetaddr.ttl", "1");
        Hello own = batch.hello();
        return batch.sendWith(
                observer -> UsageException.blamingUser(() -> Cluster.connect(servers(), settings(own), observer, true)),
                order != null ? order : requireNonNullElse(own.order(), Order.INPUT),
                timeoutMillis);
    }

    private List<URI> servers() {
        return Stream.of(urls.split(COMMA_BEFORE_URL)).map(URI::create).toList();
    }

    private ClientSettings settings(Hello own) {
        String secret = token != null
                ? token
                : requireNonNullElse(own.token(), terminal().variables().getOrDefault("GRIDFLUX_TOKEN", ""));
        ClientSettings settings = ClientSettings.defaults().withRetryFor(Duration.ofMillis(retryMillis));
        settings = secret.isEmpty() ? settings : settings.withToken(secret);
        return caFile == null ? settings : settings.withCaFile(caFile);
    }
}
