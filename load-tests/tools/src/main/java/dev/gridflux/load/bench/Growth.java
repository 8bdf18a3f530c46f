package dev.gridflux.load.bench;

import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import tools.jackson.databind.node.ObjectNode;

/** Reading and solving one square job as it grows. "find" hides a word for every thousand cells. */
public class Growth extends Defaults {
    @Param({"random20", "random40", "maze", "find"})
    public String kind;

    @Param({"100000", "1000000", "10000000"})
    public int cells;

    private byte[] line;

    @Setup
    public void prepare() {
        int side = (int) Math.round(Math.sqrt(cells));
        ObjectNode job =
                kind.equals("find") ? Jobs.letters(side, cells / 1000, seeded()) : Jobs.field(kind, side, seeded());
        line = Layout.COMPACT.write(job);
    }

    @Benchmark
    public Solution gridflux() {
        return Internals.solve(line);
    }
}
