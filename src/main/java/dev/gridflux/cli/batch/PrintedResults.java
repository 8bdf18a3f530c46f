package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.internal.client.dispatch.Reply;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Results on standard output. */
final class PrintedResults implements Results {
    private final JobInput jobs;
    private final LineWriter out;

    PrintedResults(JobInput jobs, OutputStream out) {
        this.jobs = jobs;
        this.out = new LineWriter(out, "the output");
    }

    @Override
    public @Nullable InputJob nextJob() {
        return jobs.next();
    }

    @Override
    public void write(InputJob job, Reply result) {
        result.appendRenumbered(job.line(), out.buffer()).raw('\n');
        if (out.isFull()) {
            flush();
        }
    }

    @Override
    public void writeControlLine(byte[] line) {
        out.write(line);
    }

    @Override
    public void flush() {
        out.flush();
    }

    @Override
    public void finish() {
        flush();
    }

    @Override
    public String howToGoOn(long line) {
        return "resume from line " + line;
    }

    @Override
    public void close() {
        flush();
    }
}
