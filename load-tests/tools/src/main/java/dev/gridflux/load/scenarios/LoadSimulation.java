package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.onSchedule;
import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static dev.gridflux.load.gatling.GridfluxDsl.thresholds;
import static io.gatling.javaapi.core.CoreDsl.constantUsersPerSec;
import static io.gatling.javaapi.core.CoreDsl.feed;
import static io.gatling.javaapi.core.CoreDsl.group;

import dev.gridflux.load.gatling.GridfluxDsl;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Workload;
import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.OpenInjectionStep;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Simulation;
import java.util.List;
import java.util.stream.Stream;

/** What the scenarios share: the same users arrive on each transport, and the thresholds must hold. */
abstract class LoadSimulation extends Simulation {
    /** Sends so many generated jobs together, and checks their answers. */
    static ChainBuilder solveGenerated(Workload workload, int batch) {
        return feed(GridfluxDsl.generated(workload), batch).exec(solve());
    }

    /** Users at random moments, who bring the plan's rate of jobs between them. */
    static OpenInjectionStep atRandom(double jobsPerUser) {
        return constantUsersPerSec(plan().rate() / jobsPerUser)
                .during(plan().duration())
                .randomized();
    }

    /** The report keeps transports apart, if there are several. */
    static List<PopulationBuilder> onEachTransport(ChainBuilder visit, OpenInjectionStep... arrivals) {
        return plan().targets().stream()
                .map(target -> {
                    String name = Transport.of(target).toString();
                    ChainBuilder named =
                            plan().targets().size() == 1 ? visit : group(name).on(visit);
                    return onSchedule(name, named, arrivals).protocols(gridflux(target));
                })
                .toList();
    }

    final void run(List<PopulationBuilder> users, PopulationBuilder... others) {
        setUp(Stream.concat(users.stream(), Stream.of(others)).toList()).assertions(thresholds());
    }
}
