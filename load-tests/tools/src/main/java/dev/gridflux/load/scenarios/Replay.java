package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.jobFiles;
import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static io.gatling.javaapi.core.CoreDsl.constantUsersPerSec;
import static io.gatling.javaapi.core.CoreDsl.feed;

/** The user's own jobs, round and round, evenly spaced. It is also one step of {@code capacity}. */
public final class Replay extends LoadSimulation {
    public Replay() {
        run(onEachTransport(
                feed(jobFiles(plan().jobFiles())).exec(solve()),
                constantUsersPerSec(plan().rate()).during(plan().duration())));
    }
}
