package dev.gridflux.load.scenarios;

import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.plan;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.jmesPath;
import static io.gatling.javaapi.core.CoreDsl.listFeeder;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Town;
import java.util.List;
import java.util.Map;

/** One user keeps a map. Then each of the others asks for a route on it. */
public final class Kept extends LoadSimulation {
    private static final String ROUTE =
            "{\"problem\":\"escape\",\"kept\":\"#{name}\",\"start\":#{start},\"goal\":#{goal},\"path\":\"steps\"}";

    public Kept() {
        Town town = new Town(plan().seed(), Town.Ground.LEVEL);
        byte[] keep = Jobs.JSON.writeValueAsBytes(Map.of("problem", "escape", "op", "keep", "grid", town.rows()));
        String name = Internals.keptName(keep);
        QueueSearch textbook = new QueueSearch(town.rows(), List.of());
        List<Map<String, Object>> trips = town.trips(200, 100).stream()
                .map(trip -> Map.<String, Object>of(
                        "name",
                        name,
                        "start",
                        trip.start().toString(),
                        "goal",
                        trip.goal().toString(),
                        "length",
                        textbook.shortestRoute(trip.start(), trip.goal()).length))
                .toList();
        run(List.of(scenario("keep")
                .exec(session -> session.set("job", keep))
                .exec(solve())
                .injectOpen(atOnceUsers(1))
                .protocols(gridflux())
                .andThen(scenario("route")
                        .feed(listFeeder(trips).circular())
                        .exec(solve(ROUTE)
                                .check(jmesPath("result.length || `0`").ofInt().isEL("#{length}")))
                        .injectOpen(atRandom(1))
                        .protocols(gridflux()))));
    }
}
