package dev.gridflux.load.bench;

import static java.util.Objects.requireNonNull;

import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.Solution;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.Layout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** 10,000 words in a 1000×1000 grid. Both versions start from the job's line, so no index is built for free. */
public class Find extends Defaults {
    private static final int WORDS = 10_000;

    private byte[] line;

    @Setup
    public void prepare() {
        line = Layout.COMPACT.write(Jobs.letters(1000, WORDS, seeded()));
        requireSame(gridflux().member("missing"), "[]");
    }

    @Benchmark
    public Solution gridflux() {
        return Internals.solve(line);
    }

    /** Runs once: it takes so long that the compiler has finished almost at its start. */
    @Benchmark
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public long scanPerWord() {
        BoundJob job = BoundJob.read(line);
        long found = requireNonNull(job.words()).stream()
                .filter(job.toLetters()::contains)
                .count();
        requireSame(WORDS, found);
        return found;
    }
}
