package dev.gridflux.load.bench;

import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** 1,000 queries on one map. Both versions start from the job's line, so no map is prepared for free. */
public class Routes extends Defaults {
    @Param({"false", "true"})
    public boolean jumps;

    private byte[] line;

    @Setup
    public void prepare() {
        line = Layout.COMPACT.write(Jobs.routes(jumps ? List.of("2S 1V", "1S 3E") : List.of(), seeded()));
        requireSame(
                gridflux()
                        .member("routes")
                        .valueStream()
                        .map(route -> route.path("length").asInt(0))
                        .toList(),
                textbook().stream().map(route -> route.length).toList());
    }

    @Benchmark
    public Solution gridflux() {
        return Internals.solve(line);
    }

    @Benchmark
    public List<int[][]> textbook() {
        return BoundJob.read(line).shortestRoutes();
    }
}
