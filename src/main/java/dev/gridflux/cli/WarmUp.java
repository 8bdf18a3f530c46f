package dev.gridflux.cli;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.QueensJob;
import dev.gridflux.api.RouteQuery;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.Metrics;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.wire.Order;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/**
 * Has the JIT compile the way of a job while a new server is still idle. It solves generated jobs on an engine of its own, so
 * they show in no metric, and it stands aside for any stream, and for good once a job has come.
 */
final class WarmUp {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private static final int CHUNK_BYTES = 64 * 1024;

    /** A smaller heap is left to the server. */
    private static final long LEAST_HEAP_BYTES = 200 << 20;

    private WarmUp() {}

    static void start(BooleanSupplier isUnused) {
        if (Runtime.getRuntime().maxMemory() >= LEAST_HEAP_BYTES) {
            Thread thread = new Thread(() -> run(isUnused), "gridflux-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void run(BooleanSupplier isUnused) {
        LockSupport.parkNanos(PAUSE.toNanos());
        SolverSettings settings =
                SolverSettings.defaults().withMemoryBytes(32 << 20).withParallelism(1);
        try (Metrics metrics = new Metrics(Problems.CATALOG, settings);
                Engine engine = Engine.start(Problems.CATALOG, settings, metrics)) {
            // What most jobs gain from comes first, since a job may come at any time and wait for the compiler.
            solve(engine, chunks(jobs(4, 600)), Duration.ofMillis(1200), isUnused);
            solve(engine, chunks(jobs(100, 8)), Duration.ofMillis(2400), isUnused);
            solve(engine, chunks(routesBetweenCells(400)), Duration.ofMillis(900), isUnused);
        }
    }

    private static void solve(Engine engine, List<ByteBuffer> chunks, Duration time, BooleanSupplier isUnused) {
        for (long start = System.nanoTime(); System.nanoTime() - start < time.toNanos(); ) {
            if (isUnused.getAsBoolean()) {
                engine.open(Order.INPUT)
                        .run(Flux.fromIterable(chunks))
                        .doOnNext(Piece::confirm)
                        .blockLast();
            } else {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    /** All problems come, so that none is compiled into the stages and thrown out by a client's first job. */
    private static Output jobs(int rounds, int fieldSize) {
        RandomGenerator random = new SplittableRandom(0);
        Recipe field = new Recipe(null, fieldSize, fieldSize, null, null, null, null);
        Output jobs = new Output();
        for (int id = 0; id < rounds; id++) {
            Job<?> word = WordJob.of(Collections.nCopies(8, "C A T S O W L S"), 0, id % 8, 7, id % 8)
                    .withId(id);
            Stream.<Job<?>>of(
                            Problems.builtIn("escape").generate(field, random).job(),
                            QueensJob.of(1, 4),
                            word,
                            word,
                            word,
                            word)
                    .forEach(job -> jobs.raw(job.toJson()).raw('\n'));
        }
        return jobs;
    }

    /** Enough of them that the field gets its tables, as a kept one does. */
    private static Output routesBetweenCells(int fieldSize) {
        RandomGenerator random = new SplittableRandom(0);
        Recipe recipe = new Recipe(null, fieldSize, fieldSize, 0.3, List.of(), null, null);
        EscapeJob field =
                (EscapeJob) Problems.builtIn("escape").generate(recipe, random).job();
        Supplier<Cell> cell = () -> Cell.of(1 + random.nextInt(fieldSize), 1 + random.nextInt(fieldSize));
        List<RouteQuery> queries = Stream.generate(() -> RouteQuery.of(cell.get(), cell.get()))
                .limit(1000)
                .toList();
        return new Output().raw(field.routes(queries).withSteps().toJson()).raw('\n');
    }

    /** Outside the heap, as a socket's are. */
    private static List<ByteBuffer> chunks(Output jobs) {
        ByteBuffer all = ByteBuffer.allocateDirect(jobs.size()).put(jobs.take());
        return IntStream.iterate(0, at -> at < all.limit(), at -> at + CHUNK_BYTES)
                .mapToObj(at -> all.slice(at, Math.min(CHUNK_BYTES, all.limit() - at)))
                .toList();
    }
}
