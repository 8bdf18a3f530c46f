package dev.gridflux.load.scenarios;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.exec;

import dev.gridflux.load.work.Workload;
import io.gatling.javaapi.core.ChainBuilder;

/** A little of everything: each user sends a lone job, a batch, and a large field. */
public final class Smoke extends LoadSimulation {
    private static final int BATCH = 3;

    public Smoke() {
        ChainBuilder visit = exec(
                solveGenerated(Workload.SMALL, 1),
                solveGenerated(Workload.SMALL, BATCH),
                solveGenerated(Workload.RANDOM20, 1));
        run(onEachTransport(visit, atOnceUsers(1), atRandom(BATCH + 2)));
    }
}
