package dev.gridflux.cli.settings;

import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.Problems;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of every command that solves streams of jobs. */
public final class SolverOptions {
    @Option(
            names = SettingSources.CONFIG,
            paramLabel = "FILE",
            description = "A YAML file of settings. GRIDFLUX_* variables beat it, and flags beat them.")
    @Nullable
    String config;

    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of jars with problems of your own.")
    private String plugins = "";

    private SolverSettings settings = SolverSettings.defaults();
    private Limits limits = Limits.defaults();

    public SolverSettings settings() {
        // Loaded once, and not by the option itself, which is also bound just to check a shared file.
        if (!plugins.isEmpty() && settings.problems().isEmpty()) {
            PluginFolder.load(Path.of(plugins)).forEach(plugin -> settings = settings.withProblem(plugin));
            UsageException.blamingUser(() -> Problems.catalog(settings));
        }
        return settings.withLimits(limits);
    }

    @Option(names = "--memory-bytes", paramLabel = "N", description = "The budget. Default: 9/16 of the heap.")
    void memoryBytes(long bytes) {
        settings = settings.withMemoryBytes(bytes);
    }

    @Option(names = "--parallelism", paramLabel = "N", description = "Jobs that run at once, in all.")
    void parallelism(int jobs) {
        settings = settings.withParallelism(jobs);
    }

    @Option(names = "--max-line-bytes", paramLabel = "N", description = "The longest job.")
    void maxLineBytes(int bytes) {
        limits = limits.withMaxLineBytes(bytes);
    }

    @Option(names = "--max-result-bytes", paramLabel = "N", description = "The longest result.")
    void maxResultBytes(int bytes) {
        limits = limits.withMaxResultBytes(bytes);
    }

    @Option(names = "--max-cells", paramLabel = "N", description = "The largest grid.")
    void maxCells(int cells) {
        limits = limits.withMaxCells(cells);
    }

    @Option(names = "--max-id-chars", paramLabel = "N", description = "The longest id.")
    void maxIdChars(int characters) {
        limits = limits.withMaxIdChars(characters);
    }

    @Option(names = "--max-meta-bytes", paramLabel = "N", description = "The longest meta.")
    void maxMetaBytes(int bytes) {
        limits = limits.withMaxMetaBytes(bytes);
    }

    @Option(names = "--max-depth", paramLabel = "N", description = "The deepest JSON.")
    void maxDepth(int levels) {
        limits = limits.withMaxDepth(levels);
    }

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "The deadline of a job that sets none.")
    void timeout(Duration deadline) {
        limits = limits.withTimeout(deadline);
    }

    @Option(names = "--max-timeout-ms", paramLabel = "MS", description = "The ceiling of deadlines.")
    void maxTimeout(Duration ceiling) {
        limits = limits.withMaxTimeout(ceiling);
    }
}
