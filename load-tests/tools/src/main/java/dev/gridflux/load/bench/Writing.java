package dev.gridflux.load.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.textbook.BoundResult;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.node.ObjectNode;

/** From a route of about 500,000 cells to the bytes of its JSON. */
public class Writing extends Defaults {
    private Solution answer;
    private Solution inSteps;
    private Map<String, Object> bound;

    @Setup
    public void prepare() {
        ObjectNode job = Jobs.field("serpentine", 1000, seeded());
        answer = Internals.solve(Layout.COMPACT.write(job));
        inSteps = Internals.solve(Layout.STEPS.write(job));
        int[][] route = BoundJob.MAPPER.readValue(answer.member("path").toString(), int[][].class);
        bound = BoundResult.ofRoute(null, route, false).result();
        requireSame(answer.json(), new String(jackson(), UTF_8));
        requireSame(inSteps.member("steps").asString().length(), route.length - 1);
    }

    @Benchmark
    public void gridflux(Blackhole socket) {
        answer.writeInPieces(socket::consume);
    }

    @Benchmark
    public void gridfluxSteps(Blackhole socket) {
        inSteps.writeInPieces(socket::consume);
    }

    @Benchmark
    public byte[] jackson() {
        return BoundJob.MAPPER.writeValueAsBytes(bound);
    }
}
