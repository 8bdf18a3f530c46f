package dev.gridflux.cli;

import dev.gridflux.cli.settings.Settings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.kafka.Worker;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;

@Command(
        name = "worker",
        description = "Answers the jobs on a Kafka topic. Any number of workers can share it.",
        footer = "%nExample:%n  java -jar gridflux.jar worker --bootstrap 127.0.0.1:9092 --jobs jobs --results results")
final class WorkerCommand extends Subcommand {
    @Override
    boolean hasSettings() {
        return true;
    }

    @Override
    public Integer call() {
        CompilerHints.addInBackground();
        return UsageException.blamingUser(() -> run(worker()));
    }

    private static int run(Worker worker) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Runnable drain = () -> {
            worker.stop();
            ended.join();
        };
        Runtime.getRuntime().addShutdownHook(new Thread(drain, "gridflux-drain"));
        try {
            worker.run();
            return 0;
        } finally {
            ended.complete(true);
        }
    }

    private Worker worker() {
        Settings settings = settings();
        return new Worker(
                Problems.catalog(settings.solver()), settings.worker(), settings.listens() ? settings.server() : null);
    }
}
