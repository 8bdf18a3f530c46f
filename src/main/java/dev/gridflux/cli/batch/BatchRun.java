package dev.gridflux.cli.batch;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.cli.puzzle.PuzzleJobs;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a batch: it opens the files, has a {@link BatchStream} solve what is left to do, and reports. */
public final class BatchRun {
    private static final int SOME_JOB_FAILED = 1;
    private static final int NOT_FINISHED = 2;

    private final Terminal terminal;
    private final String command;
    private final BatchOptions options;
    private final long fromLine;
    private final JobSource jobs;
    private final Tally tally = new Tally();

    /**
     * Blocks until the first line that is not blank has been read.
     *
     * @param command its name in messages
     * @param files none means standard input
     * @param maxCells the largest picture to read
     */
    public BatchRun(
            Terminal terminal, String command, BatchOptions options, List<String> files, long fromLine, int maxCells)
            throws IOException {
        List<String> names = files.isEmpty() ? List.of(Terminal.STANDARD_INPUT) : files;
        options.check(names, fromLine);
        this.terminal = terminal;
        this.command = command;
        this.options = options;
        this.fromLine = Math.max(1, fromLine);
        jobs = options.problem == null
                ? new JobInput(terminal, names, fromLine, options.failed != null)
                : new PuzzleJobs(terminal, PuzzleFile.problem(options.problem).name(), names, fromLine, maxCells);
    }

    /** What the files' own first line asks for, if anything. */
    public Hello hello() {
        Hello own = jobs.hello();
        return own == null ? new Hello(null, null) : own;
    }

    /** Returns the exit status, and closes the engine. */
    public int solveOn(Engine engine, Order order) throws IOException {
        return run(
                observer -> new Solver(stream -> new EngineFeed(engine, stream).run(order), engine::close),
                order,
                null);
    }

    /**
     * Returns the exit status.
     *
     * @param timeoutMillis the deadline to write into the jobs that set none
     */
    public int sendWith(Function<ClientObserver, Client> connect, Order order, @Nullable Long timeoutMillis)
            throws IOException {
        return run(
                connect.andThen(client -> new Solver(stream -> stream.sendWith(client, order), client::close)),
                order,
                timeoutMillis);
    }

    /** {@code solve} blocks until every job has its result, or until {@code stop} cuts it. */
    private record Solver(Consumer<BatchStream> solve, Runnable stop) implements AutoCloseable {
        @Override
        public void close() {
            stop.run();
        }
    }

    private int run(Function<ClientObserver, Solver> start, Order order, @Nullable Long timeoutMillis)
            throws IOException {
        Progress progress = new Progress(terminal, tally, jobs::expectedCount);
        try (progress;
                Solver solver = start.apply(progress);
                BatchFiles files = new BatchFiles(jobs, terminal.out())) {
            files.open(options, tally);
            BatchStream stream = new BatchStream(jobs, files, tally, timeoutMillis, fromLine);
            return solveAndReport(stream, solver, order, files, progress);
        }
    }

    private int solveAndReport(BatchStream stream, Solver solver, Order order, BatchFiles files, Progress progress) {
        try (Interruption interruption = new Interruption(solver.stop)) {
            progress.start();
            String problem = solve(stream, solver, order, files);
            progress.close();
            if (problem == null || tally.results() > 0) {
                tally.summary(progress.retries(), progress.seconds(), jobs::location)
                        .forEach(terminal.err()::println);
            }
            if (problem == null) {
                return tally.errors() == 0 ? 0 : SOME_JOB_FAILED;
            }
            String cause = interruption.cause();
            terminal.err().println(command + ": " + (cause == null ? problem : stream.stopped(cause)));
            return NOT_FINISHED;
        }
    }

    /** Solves, and closes the files. Returns what stopped the batch, or null if it is finished. */
    private @Nullable String solve(BatchStream stream, Solver solver, Order order, BatchFiles files) {
        try (files) {
            solver.solve.accept(stream);
            stream.end();
            files.finish(order);
            return null;
        } catch (UsageException e) {
            return e.getMessage();
        } catch (IOException | UncheckedIOException e) {
            return e.getMessage() + (options.out == null ? "" : "; " + files.howToGoOn(fromLine));
        }
    }
}
