package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static io.gatling.javaapi.core.CoreDsl.constantUsersPerSec;
import static io.gatling.javaapi.core.CoreDsl.rampUsersPerSec;

import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Workload;
import java.time.Duration;

/**
 * Searches arrive ever faster, past what the server can solve, then ever slower, and at last at a rate that lets it
 * catch up. Their jobs are tiny, so it is the server that is overloaded and not Gatling.
 */
public final class Ramp extends LoadSimulation {
    private static final double OVERLOAD = 1.5;

    public Ramp() {
        double peak = plan().rate() > 0
                ? plan().rate()
                : OVERLOAD * capacity() / plan().targets().size();
        System.out.printf("The ramp peaks at %.1f searches a second on each transport.%n", peak);
        double calm = peak / 10;
        Duration third = plan().duration().dividedBy(3);
        run(onEachTransport(
                solveGenerated(Workload.SEARCH, 1),
                rampUsersPerSec(calm).to(peak).during(third),
                rampUsersPerSec(peak).to(calm).during(third),
                constantUsersPerSec(calm).during(third)));
    }

    /** The most searches a second that this machine could solve, going by the quickest of a few. */
    private static double capacity() {
        byte[] search = Workload.SEARCH.jobs(plan().seed()).get(0).json();
        long quickest = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            long start = System.nanoTime();
            Internals.solve(search);
            quickest = Math.min(quickest, System.nanoTime() - start);
        }
        return Runtime.getRuntime().availableProcessors() * 1e9 / quickest;
    }
}
