package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.WORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.testing.Programs;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest extends ServerFixture {
    private static final String PROMTOOL = "/usr/bin/promtool";
    private static final Path ALERTS = Path.of("config/alerts.yml");

    @Test
    void prometheusTakesTheManualsConfigurationAndTheRules(@TempDir Path folder) throws Exception {
        Files.copy(ALERTS, folder.resolve("alerts.yml"));
        Files.writeString(folder.resolve("gridflux-token.txt"), "s3cret");
        Path config = Files.writeString(folder.resolve("prometheus.yml"), ManualPage.sample("monitoring.md", "yaml"));

        assertThat(Programs.run(PROMTOOL, "check", "config", config)).containsPattern("SUCCESS: \\d+ rules found");
    }

    @Test
    void eachRuleFiresOnItsFault() throws Exception {
        assertThat(Programs.run(PROMTOOL, "test", "rules", "src/test/resources/alerts-test.yml"))
                .contains("SUCCESS");
    }

    @Test
    void theManualNamesTheMetricsThatAreServedAndTheRulesUseNoOthers() throws Exception {
        start(FREE_PORTS);
        request("/v1/job", WORD);

        List<String> served = metricsIn(request("/metrics", null).body());

        assertThat(metricsIn(Files.readString(Path.of("docs/monitoring.md")))).hasSameElementsAs(served);
        assertThat(metricsIn(Files.readString(ALERTS)))
                .filteredOn(name -> !name.contains("kafka"))
                .isNotEmpty()
                .isSubsetOf(served);
    }

    @Test
    void anEmbeddedServerReportsToItsUsersRegistryAndSoDoesItsSuccessor() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        for (int mebibytes : List.of(8, 16)) {
            ServerSettings settings = withBudget(mebibytes);
            start(settings.withSolver(settings.solver().withMeterRegistry(registry)));
            request("/v1/job", WORD);

            assertThat(registry.get("gridflux.memory.budget.bytes").gauge().value())
                    .isEqualTo(mebibytes << 20);
            assertThat(request("/metrics", null).body()).contains("outcome=\"ok\",problem=\"wordsearch\"} 1.0");
            server.close();
        }

        assertThat(registry.get("gridflux.jobs")
                        .tags("problem", "wordsearch", "outcome", "ok")
                        .counter()
                        .count())
                .isEqualTo(2);
        assertThat(registry.get("gridflux.stage").tag("stage", "solve").timer().count())
                .isEqualTo(2);
        assertThat(registry.getMeters())
                .allMatch(meter -> meter.getId().getName().startsWith("gridflux."));
    }

    private static List<String> metricsIn(String text) {
        return Pattern.compile("gridflux_\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .map(name -> name.replaceFirst("_(bucket|count|sum|max)$", ""))
                .toList();
    }
}
