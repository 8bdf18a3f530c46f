package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.Request;
import dev.gridflux.internal.client.StreamListener;
import dev.gridflux.internal.client.dispatch.Cut;
import dev.gridflux.internal.client.dispatch.JobLine;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/** Takes the jobs that are left to do through a client, and writes each result where it belongs. */
final class BatchStream implements StreamListener {
    /** What the objects around a job take. */
    private static final int JOB_OVERHEAD_BYTES = 256;

    private final JobSource jobs;
    private final BatchFiles results;
    private final Tally tally;
    private final @Nullable Long timeoutMillis;
    private long resumeLine;

    private record Answered(InputJob job, Reply result) {}

    BatchStream(JobSource jobs, BatchFiles results, Tally tally, @Nullable Long timeoutMillis, long fromLine) {
        this.jobs = jobs;
        this.results = results;

        this.tally = tally;
        this.timeoutMillis = timeoutMillis;
        resumeLine = fromLine;
    }

    /** Blocks until every job has its result. A stream that is cut causes a {@link UsageException} that explains. */
    void run(Client client, Order order) {
        client.stream(Flux.generate(this::read), order, this)
                .doOnNext(this::write)
                .blockLast();
        if (jobs.endLine() > 0) {
            results.writeControlLine(new End(End.DONE, tally.results(), tally.errors(), jobs.endLine(), null).toLine());
        }
    }

    @Override
    public void greeted(Reply hello) {
        if (jobs.hello() != null) {
            results.writeControlLine(new Output().raw(hello.json()).raw('\n').toByteArray());
        }
    }

    @Override
    public void caughtUp() {
        results.flush();
    }

    @Override
    public RuntimeException explain(Cut cut, long answered, long firstUnanswered) {
        resumeLine = Math.max(resumeLine, Math.min(firstUnanswered, tally.firstRetryableLine()));
        return new UsageException(stopped("the stream was cut (" + cut.reason() + ": " + cut.detail() + ")"));
    }

    String stopped(String why) {
        return why + " after " + Errors.counted(tally.results(), "result") + "; " + results.howToGoOn(resumeLine);
    }

    private void read(SynchronousSink<Request<Answered>> requests) {
        try {
            InputJob job = results.nextJob();
            if (job == null) {
                requests.complete();
                return;
            }
            byte[] sent = timeoutMillis == null ? job.bytes() : job.withDefaultTimeout(timeoutMillis);
            long heldBytes = JOB_OVERHEAD_BYTES + (long) sent.length * (timeoutMillis == null ? 1 : 2);
            JobLine line = new JobLine(job.line(), sent, heldBytes, null);
            requests.next(new Request<>(line, result -> new Answered(job, result), job.fault()));
        } catch (IOException e) {
            requests.error(new UncheckedIOException("cannot read the jobs that were set aside: " + e.getMessage(), e));
        } catch (Error e) {
            requests.error(fatal(e));
        }
    }

    /** Reactor would rethrow an error on a thread that nobody waits for. */
    private UsageException fatal(Error error) {
        return new UsageException(stopped(Interruption.describe(error)));
    }

    private void write(Answered answered) {
        try (Reply result = answered.result()) {
            results.write(answered.job(), result);
            tally.add(answered.job().line(), result);
        } catch (Error e) {
            throw fatal(e);
        }
    }
}
