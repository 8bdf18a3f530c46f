package dev.gridflux.load.scenarios;

import dev.gridflux.load.work.Workload;

/** Small jobs of all three problems, one a user. */
public final class Small extends LoadSimulation {
    public Small() {
        run(onEachTransport(solveGenerated(Workload.SMALL, 1), atRandom(1)));
    }
}
