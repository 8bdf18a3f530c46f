package dev.gridflux.load.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.load.launch.Commands;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Workload;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code load-tests/compare}. */
@Command(
        name = "load-tests/compare",
        sortOptions = false,
        description = "Measures the server end to end on loopback, verifies every answer, and prints Markdown.")
public final class Compare implements Callable<Integer> {
    /** What the straightforward service can solve. */
    private static final List<Workload> ROWS = List.copyOf(EnumSet.range(Workload.RANDOM20, Workload.WORDS));

    private static final List<Transport> BOTH = List.of(Transport.TCP, Transport.WS);
    private static final String HEAP = "256m";

    enum Part {
        ALL,
        COLD,
        THROUGHPUT,
        LATENCY,
        LIBRARY,
        KEPT,
        CHANGES,
        QUEENS
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "MODE",
            description =
                    "cold (whole commands), throughput (beside a straightforward service), latency (with peak memory), library, kept, changes, queens"
                            + " (best effort, beside annealing) or all, the default.")
    private Part part = Part.ALL;

    @Option(
            names = "--rows",
            split = ",",
            paramLabel = "NAME",
            description =
                    "random20, python, input, bits, random40, north, moves, rooms, maze, serpentine, steps, routes"
                            + " or words. Default: all, but words and random20 for latency.")
    private List<Workload> rows = new ArrayList<>();

    @Option(
            names = "--transport",
            split = ",",
            paramLabel = "NAME",
            description = "tcp or ws. Default: both, but tcp for latency.")
    private List<Transport> transports = new ArrayList<>();

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "The length of a round. Default: 1, but 5 for latency and 2 for queens.")
    private @Nullable Double seconds;

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds for each rate. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Option(names = "--seed", paramLabel = "S", description = "Chooses the jobs. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(Commands.execute(new Compare(), arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rounds < 1 || (seconds != null && !(seconds >= 0.1))) {
            throw new IllegalArgumentException("--rounds must be at least 1, and --seconds at least 0.1");
        }
        if (transports.contains(Transport.HTTP) || !ROWS.containsAll(rows)) {
            throw new IllegalArgumentException("--transport and --rows take only the names that --help lists");
        }
        System.setOut(new PrintStream(System.out, true, UTF_8));
        System.out.printf(
                "Java %s on %s %s, with %d processors for client and server together. Seed %d.%n",
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                seed);
        if (part == Part.COLD || (part == Part.ALL && rows.isEmpty())) {
            new ColdTable(Path.of(System.getProperty("project", ".")), rounds, seed).print();
        }
        if (part != Part.COLD) {
            try (ServerProcess server = ServerProcess.gridflux(HEAP)) {
                printTables(server);
            }
        }
        return 0;
    }

    private void printTables(ServerProcess server) throws IOException {
        ThroughputTable throughput = new ThroughputTable(server, or(transports, BOTH), round(1), rounds, seed);
        LatencyTable latency = new LatencyTable(
                server,
                or(rows, List.of(Workload.RANDOM20, Workload.WORDS)),
                or(transports, List.of(Transport.TCP)),
                round(5));
        LibraryTable library = new LibraryTable(server, or(transports, BOTH), round(1), rounds, seed);
        KeptTable kept = new KeptTable(server, round(1), rounds, seed);
        ChangesTable changes = new ChangesTable(server, round(1).multipliedBy(rounds), seed);
        BestEffortTable queens = new BestEffortTable(server, round(2), seed);
        switch (part) {
            case THROUGHPUT -> throughput.print(or(rows, ROWS), (workload, transport, load, rate) -> {});
            case LATENCY -> {
                latency.measureAll(seed);
                latency.print();
            }
            case LIBRARY -> library.print();
            case KEPT -> kept.print();
            case CHANGES -> changes.print();
            case QUEENS -> queens.print();
            default -> {
                // The loads are shares of the very rates that the first table shows.
                throughput.print(or(rows, ROWS), latency::measure);
                latency.print();
                if (rows.isEmpty()) {
                    library.print();
                    kept.print();
                    changes.print();
                    queens.print();
                }
            }
        }
    }

    private Duration round(double usualSeconds) {
        return Duration.ofMillis(Math.round(1000 * requireNonNullElse(seconds, usualSeconds)));
    }

    private static <T> List<T> or(List<T> chosen, List<T> usual) {
        return chosen.isEmpty() ? usual : chosen;
    }
}
