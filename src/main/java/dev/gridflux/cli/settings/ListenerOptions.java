package dev.gridflux.cli.settings;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.cli.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The settings that a server and a worker share. */
abstract class ListenerOptions {
    ServerSettings settings = ServerSettings.defaults();

    @Mixin
    private SolverOptions solver;

    @Option(names = "--tls-cert-file", paramLabel = "FILE", description = "A PEM certificate chain, for TLS.")
    private @Nullable Path tlsCertFile;

    @Option(names = "--tls-key-file", paramLabel = "FILE", description = "Its unencrypted PEM key.")
    private @Nullable Path tlsKeyFile;

    public ServerSettings settings() {
        ServerSettings all = settings.withSolver(solver.settings());
        if (tlsCertFile != null && tlsKeyFile != null) {
            return all.withTls(tlsCertFile, tlsKeyFile);
        }
        if (tlsCertFile != null || tlsKeyFile != null) {
            throw new UsageException("TLS needs both tlsCertFile and tlsKeyFile");
        }
        return all;
    }

    @Option(names = "--host", paramLabel = "HOST", description = "The address to bind. Default: 127.0.0.1.")
    void host(String address) {
        settings = settings.withHost(address);
    }

    @Option(names = "--token", paramLabel = "TOKEN", description = "The secret that clients and /metrics need.")
    void token(String secret) {
        settings = settings.withToken(secret);
    }

    @Option(names = "--token-file", paramLabel = "FILE", description = "A client's name and secret on each line.")
    void tokenFile(Path file) {
        settings = settings.withTokenFile(file);
    }

    @Option(names = "--allow-anonymous", description = "Serves other machines without a token.")
    void allowAnonymous(boolean allowed) {
        settings = settings.withAllowAnonymous(allowed);
    }

    @Option(names = "--drain-timeout-ms", paramLabel = "MS", description = "Time for jobs to finish after SIGTERM.")
    void drainTimeout(Duration timeout) {
        settings = settings.withDrainTimeout(timeout);
    }
}
