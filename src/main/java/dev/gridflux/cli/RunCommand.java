package dev.gridflux.cli;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.cli.batch.BatchOptions;
import dev.gridflux.cli.batch.BatchRun;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.PipelineObserver;
import dev.gridflux.internal.wire.Order;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Solves a batch of jobs in this process, and prints one result line for each.",
        footer = "%nExample:%n  java -jar gridflux.jar run docs/sample.ndjson")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Jobs: NDJSON, pretty-printed or an array. Default: standard input.")
    private List<String> files = List.of();

    @Option(names = "--order", paramLabel = "ORDER", description = "input (the default) or completion.")
    private Order order = Order.INPUT;

    @Mixin
    private BatchOptions batchOptions = new BatchOptions();

    RunCommand() {}

    RunCommand(List<String> files) {
        this.files = files;
    }

    @Override
    public Integer call() throws IOException {
        return run(terminal(), settings().solver());
    }

    @Override
    boolean hasSettings() {
        return true;
    }

    int run(Terminal terminal, SolverSettings settings) throws IOException {
        BatchRun batch = new BatchRun(
                terminal,
                "gridflux run",
                batchOptions,
                files,
                1,
                settings.limits().maxCells());
        return batch.solveOn(
                Engine.start(Problems.catalog(settings), settings, PipelineObserver.NONE),
                requireNonNullElse(batch.hello().order(), order));
    }
}
