package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.load.work.Workload;
import io.gatling.javaapi.core.PopulationBuilder;
import java.time.Duration;

/** Small jobs, while other clients ask for routes of 5 MB and take one a second. */
public final class Mix extends LoadSimulation {
    private static final int SLOW_READERS = 8;
    private static final int ROUTES_AT_ONCE = 6;
    private static final Duration PAUSE = Duration.ofSeconds(1);

    public Mix() {
        PopulationBuilder slowReaders = scenario("slow readers")
                .during(plan().duration(), "round", false)
                .on(solveGenerated(Workload.SERPENTINE, ROUTES_AT_ONCE))
                .injectOpen(atOnceUsers(SLOW_READERS))
                .protocols(gridflux(plan().slowReaderTarget())
                        .connections(SLOW_READERS)
                        .readSlowly(PAUSE));
        run(onEachTransport(solveGenerated(Workload.SMALL, 1), atRandom(1)), slowReaders);
    }
}
