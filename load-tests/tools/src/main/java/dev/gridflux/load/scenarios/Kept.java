package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static io.gatling.javaapi.core.CoreDsl.jmesPath;
import static io.gatling.javaapi.core.CoreDsl.listFeeder;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Town;
import java.util.List;
import java.util.Map;

/** Each user asks for a route on one kept map. */
public final class Kept extends LoadSimulation {
    public Kept() {
        Town town = new Town(plan().seed(), Town.Ground.LEVEL);
        EscapeJob map = EscapeJob.of(town.rows()).withSteps().kept();
        QueueSearch textbook = new QueueSearch(town.rows(), List.of());
        List<Map<String, Object>> trips = town.trips(200, 100).stream()
                .map(trip -> Map.<String, Object>of(
                        "job",
                        map.withStart(trip.start().get(0), trip.start().get(1))
                                .withGoal(trip.goal().get(0), trip.goal().get(1)),
                        "length",
                        textbook.shortestRoute(trip.start(), trip.goal()).length))
                .toList();
        run(List.of(scenario("route")
                .feed(listFeeder(trips).circular())
                .exec(solve().check(jmesPath("result.length || `0`").ofInt().isEL("#{length}")))
                .injectOpen(atRandom(1))
                .protocols(gridflux())));
    }
}
