import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.listFeeder;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.api.QueensJob;
import io.gatling.javaapi.core.Simulation;
import java.util.List;
import java.util.Map;

/** One user of three lacks an attribute. Its two requests fail under their names, and it goes on to the third. */
public class MissingAttribute extends Simulation {
    {
        List<Map<String, Object>> users = List.of(Map.of("queens", 4), Map.of("other", 5), Map.of("queens", 6));
        setUp(scenario("players")
                        .feed(listFeeder(users))
                        .exec(solve("as text", "{\"problem\":\"queens\",\"size\":8,\"queens\":#{queens}}"))
                        .exec(solve("typed", session -> QueensJob.of(session.getInt("queens"), 8)))
                        .exec(solve(session -> QueensJob.of(8, 8)))
                        .injectOpen(atOnceUsers(3)))
                .protocols(gridflux())
                .assertions(
                        details("as text").failedRequests().count().is(1L),
                        details("as text").successfulRequests().count().is(2L),
                        details("typed").failedRequests().count().is(1L),
                        details("typed").successfulRequests().count().is(2L),
                        details("queens").successfulRequests().count().is(3L));
    }
}
