package dev.gridflux.load.bench;

import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Internals.ValidJob;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Solving a 1000×1000 field that is already read, up to the route in memory. Four fields take turns. */
public class Escape extends Defaults {
    private static final int FIELDS = 4;

    @Param({"random20", "random40", "north", "rooms", "maze", "serpentine", "unsolvable"})
    public String kind;

    private final List<ValidJob> tasks = new ArrayList<>();
    private final List<QueueSearch> searches = new ArrayList<>();
    private int turn;

    @Setup
    public void prepare() {
        RandomGenerator random = seeded();
        for (int i = 0; i < FIELDS; i++) {
            byte[] job = Layout.COMPACT.write(Jobs.field(kind, 1000, random));
            tasks.add(Internals.read(job));
            searches.add(BoundJob.read(job).toSearch());
            Solution answer = tasks.get(i).solve();
            requireSame(answer.member("length").asInt(0), searches.get(i).shortestRoute().length);
        }
    }

    @Benchmark
    public Solution gridflux() {
        return tasks.get(turn++ % FIELDS).solve();
    }

    @Benchmark
    public int[][] textbook() {
        return searches.get(turn++ % FIELDS).shortestRoute();
    }
}
