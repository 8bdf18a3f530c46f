package dev.gridflux.load.scenarios;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;

import dev.gridflux.load.work.Workload;

/** Each user sends a batch of 1000×1000 fields. */
public final class Grids extends LoadSimulation {
    private static final int BATCH = 10;

    public Grids() {
        run(onEachTransport(solveGenerated(Workload.RANDOM20, BATCH), atOnceUsers(1), atRandom(BATCH)));
    }
}
