package dev.gridflux.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.Problems;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.testing.Lines;
import java.util.List;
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
}
