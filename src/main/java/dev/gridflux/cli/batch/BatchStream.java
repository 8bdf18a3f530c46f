package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.JobCodec;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;
import reactor.core.scheduler.Schedulers;

/** Gives a solver the jobs that are left to do, and writes each result where it belongs. */
final class BatchStream implements JobCodec<InputJob, InputJob> {
    /** What the objects around a job take. */
    private static final int JOB_OVERHEAD_BYTES = 256;

    private final JobSource jobs;
    private final BatchFiles files;
    private final Tally tally;
    private final @Nullable Long timeoutMillis;
    private long resumeLine;

    BatchStream(JobSource jobs, BatchFiles files, Tally tally, @Nullable Long timeoutMillis, long fromLine) {
        this.jobs = jobs;
        this.files = files;
        this.tally = tally;
        this.timeoutMillis = timeoutMillis;
        resumeLine = fromLine;
    }

    /** Blocks until every job has its result. A stream that is cut causes a {@link UsageException} that explains. */
    void sendWith(Client client, Order order) {
        client.stream(Flux.generate(this::readJob), order, this)
                // The first job is read while subscribing, and this thread must hear of a cut meanwhile.
                .subscribeOn(Schedulers.boundedElastic())
                .onErrorMap(Error.class, error -> new UsageException(stopped(Interruption.describe(error))))
                .blockLast();
    }

    /** Every job has its result. */
    void end() {
        if (jobs.endLine() > 0) {
            files.print(new End(End.DONE, tally.results(), tally.errors(), jobs.endLine(), null).toLine());
        }
    }

    String stopped(String why) {
        return why + " after " + Errors.counted(tally.results(), "result") + "; " + files.howToGoOn(resumeLine);
    }

    /** Returns null after the last, or if none is at hand and it is not to wait. */
    @Nullable
    InputJob nextJob(boolean waits) {
        try {
            return files.nextJob(waits);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the jobs that were set aside: " + e.getMessage(), e);
        }
    }

    @Override
    public Line write(InputJob job, long count) {
        Line line = timeoutMillis == null ? job.line() : job.withDefaultTimeout(timeoutMillis);
        return line.view(line.number()).naming(jobs.keptField(job));
    }

    @Override
    public long heldBytes(InputJob job, Line line) {
        return JOB_OVERHEAD_BYTES + (long) line.size() * (timeoutMillis == null ? 1 : 2);
    }

    @Override
    public InputJob read(InputJob job, long number, Reply result) {
        try (result) {
            files.write(job, result);
            tally.add(number, result);
        }
        return job;
    }

    /** Whether results that are no errors need not be looked at. */
    boolean onlyPrints() {
        return files.onlyPrints();
    }

    /** Follow with {@link #printed} for each of the jobs. */
    void print(byte[] results) {
        files.print(results);
    }

    void printed(InputJob job) {
        jobs.release(job);
        tally.addSuccess();
    }

    @Override
    public void greeted(Supplier<byte[]> hello) {
        if (jobs.hello() != null) {
            files.print(hello.get());
        }
    }

    @Override
    public void caughtUp() {
        files.flush();
    }

    @Override
    public RuntimeException explain(Cut cut, long answered, long firstUnanswered) {
        resumeLine = Math.max(resumeLine, Math.min(firstUnanswered, tally.firstRetryableLine()));
        String why = cut.cause() instanceof Error error
                ? Interruption.describe(error)
                : "the stream was cut (" + cut.reason() + ": " + cut.detail() + ")";
        return new UsageException(stopped(why));
    }

    private void readJob(SynchronousSink<InputJob> items) {
        InputJob job = nextJob(true);
        if (job == null) {
            items.complete();
        } else {
            items.next(job);
        }
    }
}
