package dev.gridflux.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@code keep} is in effect for every later line of its stream, however the threads interleave. */
class KeepOrderTest {
    private static final SolverSettings SETTINGS =
            SolverSettings.defaults().withParallelism(3).withMemoryBytes(32 << 20);

    private static String keep(int columns) {
        return Lines.json("{'problem':'escape','op':'keep','grid':['" + "O".repeat(columns) + "']}");
    }

    private static String query(String kept) {
        return Lines.json("{'problem':'escape','path':false,'kept':" + kept + "}\n");
    }

    private static String naming(int columns) {
        return query("'" + Problems.keptName(keep(columns).getBytes(UTF_8)) + "'");
    }

    @ParameterizedTest
    @EnumSource(Order.class)
    void laterLinesFindTheFieldAndOnlyAnUnknownNameMisses(Order order) {
        for (int seed = 0; seed < 20; seed++) {
            try (Simulation time = new Simulation(seed, SETTINGS, ClientLimits.NONE)) {
                StringBuilder jobs = new StringBuilder();
                for (int field = 0; field < 6; field++) {
                    int columns = 1 + time.random.nextInt(20_000);
                    jobs.append(field % 2 == 0 ? keep(columns) + "\n" : query(keep(columns)));
                    jobs.append(naming(columns).repeat(49));
                }
                Simulation.Client client = time.connect("a", order).send(jobs + naming(30_000));
                time.pass(Duration.ofSeconds(1), false);

                assertThat(client.replies()).hasSize(301);
                assertThat(client.replies())
                        .filteredOn(reply -> !reply.endsWith("ok"))
                        .containsExactly("301 not_kept");
            }
        }
    }

    @Test
    void aMissDoesNotWaitForAnEarlierSearch() {
        try (Simulation time = new Simulation(1, SETTINGS, ClientLimits.NONE)) {
            Simulation.Client client = time.connect("a", Order.COMPLETION).send(Puppet.job("'hold':true"));
            time.pass(Duration.ofMillis(1));
            client.send(naming(5));
            time.pass(Duration.ofMillis(200));

            assertThat(client.replies()).containsExactly("2 not_kept");
        }
    }
}
