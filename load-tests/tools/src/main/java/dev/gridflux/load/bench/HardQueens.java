package dev.gridflux.load.bench;

import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Internals.ValidJob;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Cases that take plain backtracking seconds. {@code bench.Queens -p board=15on8} runs it on one. */
public class HardQueens extends Defaults {
    @Param({"15on8", "16on9"})
    public String board;

    private ValidJob task;

    @Setup
    public void prepare() {
        task = QueensCase.of(board).task();
    }

    @Benchmark
    public Solution gridflux() {
        return task.solve();
    }
}
