package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.testing.Lines;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Printed results may pass unread, and those for a file never do. Both ways must agree. */
class RunOutputTest {
    private static final String SHORT = Lines.json("{'problem':'escape','grid':['O','O']}\n");
    private static final String LONG = Lines.json("{'problem':'escape','grid':[" + "'O',".repeat(30_000) + "'O']}\n");
    private static final List<String> RARE = List.of(LONG, "\n", "no job\n", Lines.json("{'cancel':1}\n"));

    @Test
    void runsOfShortResultsAmongLongOnesAndErrorsAreAllPrintedAndCounted(@TempDir Path folder) {
        Random random = new Random(35);
        StringBuilder jobs = new StringBuilder();
        for (int run = 0; run < 24; run++) {
            jobs.append(SHORT.repeat(random.nextInt(3000))).append(RARE.get(run % RARE.size()));
        }
        Path out = folder.resolve("out.ndjson");
        Run filed = Run.of(jobs.toString(), "run", "--out", out);
        Run printed = Run.of(jobs.toString(), "run");
        Run unordered = Run.of(jobs.toString(), "run", "--order", "completion");

        assertThat(out).hasContent(printed.out());
        assertThat(unordered.out().lines().sorted().toList())
                .isEqualTo(printed.out().lines().sorted().toList());
        String counts = String.format(
                Locale.US,
                "%,d jobs, 12 errors (6 invalid_job, 6 malformed_json)",
                printed.out().lines().count());
        assertThat(List.of(filed, printed, unordered))
                .allSatisfy(run -> assertThat(run.err()).startsWith(counts));
        assertThat(printed.out()).contains("cancel has no place in a job file");
    }
}
