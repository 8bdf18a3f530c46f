package dev.gridflux.load.bench;

import dev.gridflux.load.textbook.Annealing;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Internals.ValidJob;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import tools.jackson.databind.JsonNode;

/**
 * How long a best effort takes when its deadline has already passed. How good its boards get with more time is no
 * duration, so {@code compare queens} shows that.
 */
public class BestEffort extends Defaults {
    @Param({"24on12", "150on32"})
    public String board;

    private ValidJob job;

    @Setup
    public void prepare() {
        QueensCase given = QueensCase.of(board);
        job = Internals.read(
                Layout.COMPACT.write(Jobs.queens(given.queens(), given.size()).put("bestEffort", true)));
        var rows =
                gridflux().member("board").valueStream().map(JsonNode::asString).toList();
        requireSame(Annealing.isLegal(rows, given.queens(), given.size()), true);
    }

    @Benchmark
    public Solution gridflux() {
        return job.solve(() -> true);
    }
}
