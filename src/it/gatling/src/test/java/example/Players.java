package example;

import static dev.gridflux.load.gatling.GridfluxDsl.gridflux;
import static dev.gridflux.load.gatling.GridfluxDsl.jobFiles;
import static dev.gridflux.load.gatling.GridfluxDsl.solve;
import static io.gatling.javaapi.core.CoreDsl.constantUsersPerSec;
import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.jmesPath;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.api.EscapeJob;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

public class Players extends Simulation {
    {
        ScenarioBuilder players = scenario("players")
                .exec(solve(session -> EscapeJob.of("OXO", "OOO"))
                        .check(jmesPath("result.length").is("2")))
                .feed(jobFiles(List.of(System.getProperty("jobs"))))
                .exec(solve());
        setUp(players.injectOpen(constantUsersPerSec(20).during(2)))
                .protocols(gridflux(URI.create(System.getProperty("target")))
                        .token(System.getenv("TOKEN"))
                        .caFile(Path.of(System.getProperty("ca"))))
                .assertions(global().failedRequests().count().is(0L));
    }
}
