package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.wire.Order;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Where a batch's results and failed jobs go, and so which of its jobs are still to be done. */
final class BatchFiles implements Closeable {
    private final JobSource jobs;
    private final LineWriter printed;
    private @Nullable ResultFile results;
    private @Nullable FailedJobs failed;
    private @Nullable JobSpool unanswered;

    BatchFiles(JobSource jobs, OutputStream standardOutput) {
        this.jobs = jobs;
        printed = new LineWriter(standardOutput, "the output", () -> {});
    }

    /** Changes nothing unless the batch can go ahead. {@code tally} gets the earlier results that stay. */
    void open(BatchOptions options, Tally tally) throws IOException {
        results = options.out == null ? null : new ResultFile(BatchOptions.target(options.out));
        if (results != null && Files.exists(results.path())) {
            if (!options.resume) {
                throw new UsageException(options.out + " exists: add --resume to go on with it, or remove it");
            }
            resume(results, options, tally);
            return;
        }
        Ledger ledger = results == null ? null : results.ledger();
        if (options.failed != null) {
            FailedJobs.requireReplaceable(
                    options.failed, options.resume && ledger != null && ledger.knowsResults() ? ledger : null);
        }
        if (ledger != null) {
            ledger.clear();
        }
        failed = options.failed == null ? null : new FailedJobs(options.failed, ledger);
        if (results != null) {
            results.start();
        }
    }

    private void resume(ResultFile file, BatchOptions options, Tally tally) throws IOException {
        unanswered = new JobSpool(file.path());
        try (Resumption earlier = new Resumption(file.path(), file.ledger());
                JobSpool stillFailed = new JobSpool(file.path())) {
            earlier.readResults();
            earlier.readJobs(jobs, options.retryFailed, unanswered, stillFailed);
            if (options.failed != null) {
                FailedJobs.requireReplaceable(options.failed, earlier.ledger());
            }
            file.resume(earlier, tally);
            if (options.failed != null) {
                failed = new FailedJobs(options.failed, file.ledger());
                for (InputJob job; (job = stillFailed.take()) != null; ) {
                    failed.add(job);
                }
            }
        }
    }

    /** The next job that needs a result, as {@link JobSource#next} gives it. Called by the thread that reads. */
    @Nullable
    InputJob nextJob(boolean waits) throws IOException {
        InputJob job = unanswered == null ? null : unanswered.take();
        return job == null ? jobs.next(waits) : job;
    }

    void write(InputJob job, Reply result) {
        if (results == null) {
            printed.write(result, job.number());
        } else {
            results.write(job, result);
        }
        if (failed != null && result.failure() != null) {
            failed.add(job);
        }
        IOUtils.closeQuietly(job.line().spilled());
        jobs.release(job);
    }

    boolean onlyPrints() {
        return results == null;
    }

    /** Does nothing if there is a file of results, which holds no reply to a {@code hello} or an {@code end}. */
    void print(byte[] lines) {
        if (results == null) {
            printed.write(lines);
        }
    }

    void flush() {
        printed.flush();
        if (results != null) {
            results.flush();
        }
        if (failed != null) {
            failed.flush();
        }
    }

    /** Every job has its result. */
    void finish(Order order) throws IOException {
        if (results != null) {
            results.finish(order);
        }
    }

    /** What to tell the user of a batch that has stopped, in which {@code line} is the first that is still to be done. */
    String howToGoOn(long line) {
        return results == null ? "resume from line " + line : "to go on, run the command again with --resume";
    }

    @Override
    public void close() throws IOException {
        try (JobSpool spool = unanswered;
                ResultFile resultFile = results;
                FailedJobs failedJobs = failed) {
            failed = null;
            printed.flush();
        }
    }
}
