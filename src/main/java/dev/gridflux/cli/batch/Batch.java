package dev.gridflux.cli.batch;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputLines;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.dispatch.ClientObserver;
import dev.gridflux.internal.protocol.Hello;
import dev.gridflux.internal.protocol.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a batch: it opens the files, has a {@link BatchStream} solve what is left to do, and reports. */
public final class Batch {
    private static final int SOME_JOB_FAILED = 1;
    private static final int NOT_FINISHED = 2;

    private final Terminal terminal;
    private final String command;
    private final BatchOptions options;
    private final long fromLine;
    private final InputLines lines;
    private final JobInput jobs;
    private final Tally tally = new Tally();

    /**
     * Blocks until the first line that is not blank has been read.
     *
     * @param command its name in messages
     * @param files none means standard input
     */
    public Batch(Terminal terminal, String command, BatchOptions options, List<String> files, long fromLine)
            throws IOException {
        List<String> names = files.isEmpty() ? List.of(Terminal.STANDARD_INPUT) : files;
        options.check(names, fromLine);
        this.terminal = terminal;
        this.command = command;
        this.options = options;
        this.fromLine = Math.max(1, fromLine);
        lines = new InputLines(terminal, names);
        jobs = new JobInput(lines, fromLine);
    }

    /** What the files' own first line asks for, if anything. */
    public Hello hello() {
        Hello own = jobs.hello();
        return own == null ? new Hello(null, null) : own;
    }

    /**
     * Returns the exit status.
     *
     * @param timeoutMillis the deadline to write into the jobs that set none
     */
    public int run(Function<ClientObserver, Client> connect, Order order, @Nullable Long timeoutMillis)
            throws IOException {
        Progress progress = new Progress(terminal, tally, () -> jobs.count() / lines.fractionRead());
        try (progress;
                Client client = connect.apply(progress);
                FailedJobs failed = new FailedJobs(options.failed);
                Results results = openResults(order, failed);
                Interruption interruption = new Interruption(client::close)) {
            BatchStream stream = new BatchStream(jobs, results, failed, tally, timeoutMillis, fromLine);
            progress.start();
            String problem = solve(stream, client, order, results, failed);
            progress.close();
            if (problem == null || tally.results() > 0) {
                tally.summary(progress.retries(), progress.seconds(), lines::place)
                        .forEach(terminal.err()::println);
            }
            if (problem == null) {
                return tally.errors() == 0 ? 0 : SOME_JOB_FAILED;
            }
            terminal.err().println(command + ": " + (interruption.hasHappened() ? stream.interrupted() : problem));
            return NOT_FINISHED;
        }
    }

    /** Solves, and closes the files. Returns what stopped the batch, or null if it is finished. */
    private @Nullable String solve(BatchStream stream, Client client, Order order, Results results, FailedJobs failed) {
        try (results;
                failed) {
            stream.run(client, order);
            results.finish();
            return null;
        } catch (UsageException e) {
            return e.getMessage();
        } catch (IOException | UncheckedIOException e) {
            return e.getMessage() + (options.out == null ? "" : "; " + results.howToGoOn(fromLine));
        }
    }

    private Results openResults(Order order, FailedJobs failed) throws IOException {
        Path out = options.out;
        if (out == null) {
            failed.open();
            return new PrintedResults(jobs, terminal.out());
        }
        ResultFile file = new ResultFile(out, jobs, order);
        try {
            if (!file.exists()) {
                failed.open();
                file.start();
            } else if (options.resume) {
                file.resume(tally, failed::add);
                failed.open();
            } else {
                throw new UsageException(out + " exists: add --resume to go on with it, or remove it");
            }
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }
}
