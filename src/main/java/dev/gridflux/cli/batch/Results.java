package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.client.dispatch.Reply;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a batch's results go, and so which jobs are still to be done. */
interface Results extends AutoCloseable {
    /** Blocks for the next job that needs a result, or returns null after the last. Called by the thread that reads. */
    @Nullable
    InputJob nextJob() throws IOException;

    void write(InputJob job, Reply result);

    /** Passes on the reply to a file's own {@code hello} or {@code end}, with its line end. */
    void writeControlLine(byte[] line);

    void flush();

    /** Every job has its result. */
    void finish() throws IOException;

    /** What to tell the user of a batch that has stopped, in which {@code line} is the first that is still to be done. */
    String howToGoOn(long line);

    @Override
    void close() throws IOException;
}
