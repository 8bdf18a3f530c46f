package dev.gridflux.cli.settings;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.kafka.KafkaSettings;
import dev.gridflux.internal.kafka.WorkerSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command was given, as each {@link Setting} has written it here. */
public final class Settings {
    SolverSettings solver = SolverSettings.defaults();
    ServerSettings server = ServerSettings.defaults();
    String plugins = "";

    @Nullable
    Path tlsCertFile;

    @Nullable
    Path tlsKeyFile;

    @Nullable
    String bootstrap;

    @Nullable
    String jobs;

    @Nullable
    String results;

    String group = "gridflux";

    /** The section of the file that goes to Kafka's clients. */
    final Map<String, String> kafka = new HashMap<>();

    private boolean listens;

    Settings() {}

    /** The first call loads the plug-ins. */
    public SolverSettings solver() {
        if (!plugins.isEmpty()) {
            PluginFolder.load(Path.of(plugins)).forEach(plugin -> solver = solver.withProblem(plugin));
            UsageException.blamingUser(() -> Problems.catalog(solver));
            plugins = "";
        }
        return solver;
    }

    public ServerSettings server() {
        ServerSettings all = server.withSolver(solver());
        if (tlsCertFile != null && tlsKeyFile != null) {
            return all.withTls(tlsCertFile, tlsKeyFile);
        }
        if (tlsCertFile != null || tlsKeyFile != null) {
            throw new UsageException("TLS needs both tlsCertFile and tlsKeyFile");
        }
        return all;
    }

    public WorkerSettings worker() {
        return new WorkerSettings(
                required("--bootstrap", bootstrap),
                required("--jobs", jobs),
                required("--results", results),
                group,
                new KafkaSettings(kafka),
                solver(),
                server().drainTimeout());
    }

    /** Whether a worker was given a port for health and metrics. */
    public boolean listens() {
        return listens;
    }

    void listenOn(int port) {
        server = server.withHttpPort(port);
        listens = true;
    }

    private static String required(String flag, @Nullable String value) {
        if (value == null) {
            Setting setting = Setting.ALL.stream()
                    .filter(row -> row.flag().equals(flag))
                    .findFirst()
                    .orElseThrow();
            throw new UsageException(flag + " " + setting.label() + " is missing; " + setting.variable() + " or "
                    + setting.key() + " in the file would do as well");
        }
        return value;
    }
}
