package dev.gridflux.load.scenarios;

import static io.gatling.javaapi.core.CoreDsl.percent;
import static io.gatling.javaapi.core.CoreDsl.randomSwitch;

import dev.gridflux.load.work.Workload;
import io.gatling.javaapi.core.ChainBuilder;

/** Mostly small jobs, with some large fields and long routes, for long enough that a leak would fill a small heap. */
public final class Soak extends LoadSimulation {
    public Soak() {
        ChainBuilder visit = randomSwitch()
                .on(
                        percent(90).then(solveGenerated(Workload.SMALL, 1)),
                        percent(8).then(solveGenerated(Workload.RANDOM40, 1)),
                        percent(2).then(solveGenerated(Workload.MAZE, 1)));
        run(onEachTransport(visit, atRandom(1)));
    }
}
