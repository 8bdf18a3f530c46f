package dev.gridflux.load.bench;

import dev.gridflux.load.textbook.Backtracking;
import dev.gridflux.load.work.Internals.Solution;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Finding a board with the fewest pawns. A case is queens, then size. */
public class Queens extends Defaults {
    @Param({"10on8", "10on10", "12on8"})
    public String board;

    private QueensCase given;

    @Setup
    public void prepare() {
        given = QueensCase.of(board);
        requireSame(gridflux().member("pawns"), textbook());
    }

    @Benchmark
    public Solution gridflux() {
        return given.task().solve();
    }

    @Benchmark
    public int textbook() {
        return Backtracking.fewestPawns(given.queens(), given.size());
    }
}
