package dev.gridflux.load.bench;

import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.ValidJob;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import tools.jackson.databind.node.ObjectNode;

/** From the line of a 1000×1000 job to a field that a solver can search. Only Gridflux validates the cells, and
 * only it reads bits. */
public class Reading extends Defaults {
    @Param({"COMPACT", "PYTHON", "INPUT", "BITS"})
    public Layout layout;

    private byte[] line;
    private byte[] plainLine;

    @Setup
    public void prepare() {
        ObjectNode job = Jobs.field("random20", 1000, seeded());
        line = layout.write(job);
        plainLine = layout.plain().write(job);
        requireSame(gridflux().solve().member("length"), jackson().shortestRoute().length);
    }

    @Benchmark
    public ValidJob gridflux() {
        return Internals.read(line);
    }

    @Benchmark
    public QueueSearch jackson() {
        return BoundJob.read(plainLine).toSearch();
    }
}
