package dev.gridflux.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.Problems;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.testing.Lines;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeepLinesTest {
    private static Line line(String json) {
        return Line.of(1, Lines.json(json).getBytes(UTF_8));
    }

    @Test
    void itFindsTheOpAnywhereAndForgetsTheOldestBeyondItsBound() {
        String grid = "'grid':['" + "O".repeat(100_000);
        List<Line> keeps = List.of(
                line("{'problem':'escape','op':'keep'," + grid + "']}"),
                line("{" + " ".repeat(40_000) + "'problem':'escape','op' : 'keep'," + grid + "O']}"),
                line("{" + grid + "OO'],'problem':'escape','op':'keep'}"));
        KeepLines lines = new KeepLines(Problems::keptName, 250_000);

        keeps.forEach(lines::note);
        lines.note(line("{'problem':'escape','op':'keep','grid':7}"));

        assertThat(keeps)
                .map(keep -> lines.namedBy(line("{'kept':'" + Problems.keptName(keep.toByteArray()) + "'}")) != null)
                .containsExactly(false, true, true);
    }

    @Test
    void itNamesEachFieldOfAChainAsTheSolverDoes() {
        Random random = new Random(1);
        int[] costs = {0, 1, 1, 5, 300};
        for (int chain = 0; chain < 200; chain++) {
            KeepLines lines = new KeepLines(Problems::keptName, 1 << 20);
            String nested = "{'problem':'escape','op':'keep',"
                    + (chain % 2 == 0 ? "'grid':['OX']}" : "'grid':[[2,300]],'costs':'numbers'}");
            lines.note(line(nested));
            for (int step = 0; step < 4; step++) {
                String change = "{'problem':'escape','op':'keep','set':[[1,%d,%d]],'kept':"
                        .formatted(1 + random.nextInt(2), costs[random.nextInt(costs.length)]);
                lines.note(line(change + "'" + Problems.keptName(line(nested).toByteArray()) + "'}"));
                nested = change + nested + "}";

                String name = Problems.keptName(line(nested).toByteArray());
                assertThat(lines.namedBy(line("{'kept':'" + name + "'}")))
                        .as(nested)
                        .isNotNull();
            }
        }
    }
}
