package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.testing.Lines;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job file with a {@code keep} gives the same results wherever it starts and is solved. */
class KeptBatchTest {
    private static final String KEEP = Lines.json("{'problem':'escape','grid':['OOO','OXO'],'op':'KEEP','id':'map'}");
    private static final String QUERY = Lines.json("{'problem':'escape','start':[2,1],'goal':[2,3],'kept':'"
            + Problems.keptName(KEEP.getBytes(UTF_8)) + "'}\n");
    private static final String JOBS = KEEP + "\n" + QUERY.repeat(500);
    private static final Run CLEAN = Run.of(JOBS, "run");

    @Test
    void aResumeKnowsTheFieldsBeforeItsStart(@TempDir Path folder) {
        Path out = folder.resolve("out.ndjson");
        Run.of(KEEP + "\n" + QUERY, "run", "--out", out);

        assertThat(CLEAN.status()).isZero();
        assertThat(Run.of(JOBS, "run", "--out", out, "--resume").status()).isZero();
        assertThat(out).hasContent(CLEAN.out());
    }

    @Test
    void everyServerGetsTheFieldAlsoFromALineThatIsNotSent() {
        ServerSettings ports = ServerSettings.defaults().withTcpPort(0).withHttpPort(0);
        try (JobServer one = Gridflux.serve(ports);
                JobServer other = Gridflux.serve(ports)) {
            Run sent = Run.of(JOBS, "send", one.tcpUri() + "," + other.webSocketUri(), "--from-line", 2);

            assertThat(sent.out().lines())
                    .containsExactlyElementsOf(CLEAN.out().lines().skip(1).toList());
            assertThat(sent.err()).contains("0 retries");
        }
    }

    @Test
    void aFieldThatALongChainOfChangesMadeIsSentAgainWhole() {
        StringBuilder jobs = new StringBuilder(KEEP + "\n");
        String name = Problems.keptName(KEEP.getBytes(UTF_8));
        for (int cost = 2; cost <= 300; cost++) {
            jobs.append(
                    Lines.json("{'problem':'escape','op':'keep','kept':'" + name + "','set':[[1,2," + cost + "]]}\n"));
            name = Problems.keptName(
                    Lines.json("{'problem':'escape','op':'keep','costs':'numbers','grid':[[1," + cost + ",1],[1,0,1]]}")
                            .getBytes(UTF_8));
        }
        jobs.append(Lines.json("{'problem':'escape','start':[2,1],'goal':[2,3],'kept':'" + name + "'}\n"));
        try (JobServer server =
                Gridflux.serve(ServerSettings.defaults().withTcpPort(0).withHttpPort(0))) {
            assertThat(Run.of(jobs.toString(), "send", server.tcpUri(), "--from-line", 301)
                            .out())
                    .contains("\"cost\":303");
        }
        assertThat(Run.of(jobs.toString(), "run").status()).isZero();
    }

    @Test
    void aNameThatNoLineKeptIsNotKept() {
        assertThat(Run.of(QUERY, "run").outline()).containsExactly("1 not_kept");
    }
}
