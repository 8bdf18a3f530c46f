package dev.gridflux.load.launch;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.load.gatling.Plan;
import dev.gridflux.load.gatling.Summary;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Jobs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code load-tests/run}. */
@Command(
        name = "load-tests/run",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Runs a Gatling simulation against a --target, or against a server of its own on loopback.",
        footer = {
            "%nThe target's token comes from GRIDFLUX_TOKEN.",
            "Exit status: 0 passed, 1 failed, 2 could not start.",
            "%nExample:%n  load-tests/run replay --jobs mine.ndjson --rate 300 --max-p99-ms 50"
        })
public final class Run implements Callable<Integer> {
    private static final int CAPACITY_MAX_P99_MS = 1000;

    @Parameters(
            paramLabel = "SCENARIO",
            description =
                    "replay or capacity, with your own jobs; smoke, small, grids, kept, mix, ramp, soak or faults, with"
                            + " generated ones; or your own simulation's .java file.")
    private String name = "";

    @Option(
            names = "--jobs",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Job files, as gridflux run reads them.")
    private List<String> jobFiles = new ArrayList<>();

    @Option(
            names = "--target",
            split = ",",
            paramLabel = "URL",
            description = "The server: tcp://, tls://, ws://, wss://, http:// or https://. Default: a new one.")
    private List<URI> targets = new ArrayList<>();

    @Option(names = "--ca-file", paramLabel = "FILE", description = "PEM certificates to trust in place of Java's.")
    private @Nullable Path caFile;

    @Option(
            names = "--transport",
            split = ",",
            paramLabel = "NAME",
            description = "tcp, ws or http; several run side by side. Default: those of --target, or else ws, but all"
                    + " for smoke and faults.")
    private List<Transport> transports = new ArrayList<>();

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Jobs a second on each transport; for ramp the peak, and for capacity the first step.")
    private @Nullable Double rate;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "How long jobs keep arriving; for capacity, in each step.")
    private @Nullable Integer seconds;

    @Option(
            names = "--max-p99-ms",
            paramLabel = "MS",
            description =
                    "Fails the run above this latency. Default: none, but " + CAPACITY_MAX_P99_MS + " for capacity.")
    private @Nullable Integer maxP99Ms;

    @Option(
            names = "--max-error-percent",
            paramLabel = "P",
            description = "Fails the run above this share of error results. Default: 0.")
    private double maxErrorPercent;

    @Option(
            names = "--lost-after",
            paramLabel = "SECONDS",
            description = "How long a result may take before it is lost. Default: ${DEFAULT-VALUE}.")
    private int lostAfterSeconds = 120;

    @Option(names = "--summary", paramLabel = "FILE", description = "Writes the outcome as JSON, whatever it is.")
    private @Nullable Path summaryFile;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The new server's heap. Default: ${DEFAULT-VALUE}.")
    private String heap = "256m";

    @Option(
            names = "--misbehaving",
            paramLabel = "N",
            description = "On each transport of the new server, N clients trickle, N never read, and N reset.")
    private int misbehaving;

    @Option(names = "--seed", paramLabel = "S", description = "Chooses generated jobs. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(Commands.execute(new Run(), arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // An earlier run's summary must not pass for this one's.
        save(Summary.NOT_STARTED);
        Scenario scenario = Scenario.of(name);
        validate(scenario);
        List<Transport> chosen = transports.isEmpty() ? scenario.usualTransports() : transports;
        if (scenario == Scenario.FAULTS) {
            return FaultTrials.run(chosen, seed) ? 0 : 1;
        }
        GatlingProcess gatling = new GatlingProcess(scenario);
        String simulation = scenario == Scenario.CUSTOM ? gatling.compile(Path.of(name)) : scenario.simulation;
        int status;
        if (targets.isEmpty()) {
            try (ServerProcess server = ServerProcess.gridflux(heap);
                    MisbehavingClients others = MisbehavingClients.start(server, misbehaving, seed)) {
                List<URI> addresses = chosen.stream().map(server::address).toList();
                status = gatling.run(simulation, plan(scenario, addresses, server.address(Transport.TCP)), null);
                if (misbehaving > 0) {
                    System.out.printf("%s The server's peak memory: %s.%n", others.describe(), server.peakMemory());
                }
            }
        } else {
            List<URI> addresses = transports.isEmpty()
                    ? targets
                    : transports.stream().map(this::requiredTarget).toList();
            Plan plan = plan(scenario, addresses, target(Transport.TCP).orElse(addresses.get(0)));
            status = gatling.run(simulation, plan, System.getenv("GRIDFLUX_TOKEN"));
        }
        save(gatling.summary());
        return status;
    }

    private void validate(Scenario scenario) {
        require(
                (rate == null || (rate > 0 && Double.isFinite(rate))) && (seconds == null || seconds > 0),
                "--rate and --duration must be more than 0");
        require(
                lostAfterSeconds > 0 && (maxP99Ms == null || maxP99Ms > 0),
                "--lost-after and --max-p99-ms must be more than 0");
        require(maxErrorPercent >= 0 && maxErrorPercent <= 100, "--max-error-percent must be from 0 to 100");
        boolean replays = scenario == Scenario.REPLAY || scenario == Scenario.CAPACITY;
        require(!replays || !jobFiles.isEmpty(), scenario + " needs --jobs FILE");
        require(
                replays || scenario == Scenario.CUSTOM || jobFiles.isEmpty(),
                scenario + " generates its jobs; use replay with --jobs");
        require(
                scenario != Scenario.FAULTS
                        || (targets.isEmpty() && rate == null && seconds == null && summaryFile == null),
                "faults takes no --target, --rate, --duration or --summary");
        require(
                misbehaving >= 0 && misbehaving <= MisbehavingClients.MAX,
                "--misbehaving must be from 0 to " + MisbehavingClients.MAX);
        require(
                misbehaving == 0 || (targets.isEmpty() && scenario != Scenario.FAULTS),
                "--misbehaving goes with neither --target nor faults");
        List<Transport> named =
                transports.isEmpty() ? targets.stream().map(Transport::of).toList() : transports;
        require(named.stream().distinct().count() == named.size(), "each transport may be named only once");
        if (caFile != null) {
            require(
                    targets.stream().anyMatch(Transport::isSecure),
                    "--ca-file needs a tls://, wss:// or https:// --target");
            require(Files.isReadable(caFile), "cannot read the --ca-file " + caFile);
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private Optional<URI> target(Transport transport) {
        return targets.stream()
                .filter(target -> Transport.of(target) == transport)
                .findFirst();
    }

    private URI requiredTarget(Transport transport) {
        return target(transport)
                .orElseThrow(() -> new IllegalArgumentException("this run needs a " + transport + ":// --target too"));
    }

    private Plan plan(Scenario scenario, List<URI> addresses, URI slowReaderTarget) {
        return new Plan(
                addresses,
                slowReaderTarget,
                caFile,
                jobFiles,
                requireNonNullElse(rate, scenario.rate),
                Duration.ofSeconds(requireNonNullElse(seconds, scenario.seconds)),
                Duration.ofSeconds(lostAfterSeconds),
                maxP99Ms == null && scenario == Scenario.CAPACITY ? Integer.valueOf(CAPACITY_MAX_P99_MS) : maxP99Ms,
                maxErrorPercent,
                seed);
    }

    private void save(Summary summary) {
        try {
            if (summaryFile != null) {
                Files.writeString(summaryFile, Jobs.JSON.writeValueAsString(summary) + "\n");
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot write the --summary " + summaryFile + ": its folder is missing, or it is forbidden");
        }
    }
}
