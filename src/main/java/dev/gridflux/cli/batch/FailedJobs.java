package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.internal.wire.Line;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The file of {@code --failed}. A batch replaces it only if it wrote it, and nobody has changed it since. */
final class FailedJobs implements Closeable {
    private final Path file;
    private final @Nullable Ledger ledger;
    private final LineWriter out;

    /** Replaces the file. The ledger, if there is one, learns what it holds. */
    FailedJobs(Path file, @Nullable Ledger ledger) {
        this.file = file;
        this.ledger = ledger;
        if (ledger != null) {
            ledger.setSeal(0);
        }
        out = LineWriter.toFile(file, false, ledger == null ? () -> {} : ledger::flush);
    }

    /** {@code ledger} is that of the batch which is being resumed, if any. */
    static void requireReplaceable(Path file, @Nullable Ledger ledger) throws IOException {
        if (!Files.isRegularFile(file)) {
            return;
        }
        if (ledger == null) {
            throw new UsageException(file + " exists, and --failed replaces no file: name another, or remove it");
        }
        if (ledger.seal() == 0 ? !holdsOnly(file, ledger.failedJobs()) : ledger.seal() != sealOf(file)) {
            throw new UsageException(file + " is not as this batch wrote it, so --failed will not replace it:"
                    + " make any corrections in the job files, and name another file or remove this one");
        }
    }

    void add(InputJob job) {
        out.write(job);
    }

    void flush() {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
        if (ledger != null && Files.isRegularFile(file)) {
            ledger.setSeal(sealOf(file));
        }
    }

    private static long sealOf(Path file) throws IOException {
        return FileUtils.checksum(file.toFile(), new CRC32C()).getValue() | 1L << Integer.SIZE;
    }

    /** A batch that was killed left no seal, but a file with nothing but its failed jobs holds nobody's work. */
    private static boolean holdsOnly(Path file, int[] failedJobs) throws IOException {
        try (LineReader reader = new LineReader(file, JobInput.MAX_JOB_BYTES)) {
            for (Line line; (line = reader.next()) != null; ) {
                if (Arrays.binarySearch(failedJobs, Ledger.checksum(line)) < 0) {
                    return false;
                }
            }
            return reader.damage() == null && reader.rest().length == 0;
        }
    }
}
