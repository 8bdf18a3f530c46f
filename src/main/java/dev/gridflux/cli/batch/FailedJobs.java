package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.InputJob;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file of {@code --failed}, if one was named. What it held stays until the batch is known to go ahead. */
final class FailedJobs implements AutoCloseable {
    private final @Nullable Path file;
    private @Nullable LineWriter out;

    FailedJobs(@Nullable Path file) {
        this.file = file;
    }

    void open() {
        if (file != null && out == null) {
            out = LineWriter.toFile(file, false);
        }
    }

    void add(InputJob job) {
        open();
        if (out != null && !job.isTooLong()) {
            out.write(job.bytes());
        }
    }

    void flush() {
        if (out != null) {
            out.flush();
        }
    }

    @Override
    public void close() {
        if (out != null) {
            LineWriter open = out;
            out = null;
            open.close();
        }
    }
}
