package dev.gridflux.load.launch;

import dev.gridflux.load.gatling.Plan;
import dev.gridflux.load.gatling.Summary;
import dev.gridflux.load.launch.FaultyServer.Fault;
import dev.gridflux.load.net.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Shows that the simulations can fail: each transport must pass against the stub, and fail once it has a fault. */
final class FaultTrials {
    /** A dropped result may only show as a silence, so the wait for it is short. */
    private static final Duration LOST_AFTER = Duration.ofSeconds(10);

    /** A lost or wrong result must fail a run whatever its thresholds. */
    private static final double MAX_ERROR_PERCENT = 100;

    private FaultTrials() {}

    static boolean run(List<Transport> transports, long seed) throws IOException, InterruptedException {
        boolean allAsExpected = true;
        for (Transport transport : transports) {
            for (Fault fault : Fault.values()) {
                allAsExpected &= trial(transport, fault, seed);
            }
        }
        return allAsExpected;
    }

    private static boolean trial(Transport transport, Fault fault, long seed) throws IOException, InterruptedException {
        GatlingProcess gatling = new GatlingProcess(Scenario.FAULTS);
        Path output = gatling.redirectOutput();
        int status;
        try (ServerProcess stub = ServerProcess.of(FaultyServer.class, "256m", fault.name())) {
            status = gatling.run(Scenario.FAULTS.simulation, plan(stub.address(transport), seed), null);
        }
        Summary summary = gatling.summary();
        boolean sound = fault == Fault.NONE;
        // Failing for another reason would prove nothing.
        boolean asExpected = status == (sound ? 0 : 1)
                && summary.lost() == (fault == Fault.DROP ? 1 : 0)
                && summary.wrong() == (fault == Fault.CORRUPT || fault == Fault.REPEAT ? 1 : 0);
        System.out.printf(
                "%-4s  fault %-7s  %s  %s%n",
                transport,
                fault.name().toLowerCase(Locale.ROOT),
                asExpected ? (sound ? "passed, as it must" : "failed, as it must") : "UNEXPECTED exit status " + status,
                output);
        return asExpected;
    }

    private static Plan plan(URI stub, long seed) {
        Duration duration = Duration.ofSeconds(Scenario.FAULTS.seconds);
        return new Plan(
                List.of(stub),
                stub,
                null,
                List.of(),
                Scenario.FAULTS.rate,
                duration,
                LOST_AFTER,
                null,
                MAX_ERROR_PERCENT,
                seed);
    }
}
