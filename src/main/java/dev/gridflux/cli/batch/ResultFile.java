package dev.gridflux.cli.batch;

import static java.util.Objects.requireNonNull;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.protocol.Order;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --out}. It is only ever appended to, cut back to a whole line, or replaced in one step, so a batch
 * can go on from whatever a crash leaves.
 */
final class ResultFile implements Results {
    private final Path file;
    private final JobInput jobs;
    private final Order order;
    private final JobChecksums checksums;
    private final ResultMerge merge = new ResultMerge();
    private @Nullable JobSpool unanswered;
    private @Nullable LineWriter out;

    /** Takes the lock. Follow with {@link #start} or {@link #resume}. */
    ResultFile(Path given, JobInput jobs, Order order) throws IOException {
        if (Files.exists(given) && !Files.isRegularFile(given)) {
            throw new UsageException("--out needs a plain file, which " + given + " is not");
        }
        if (!Files.isDirectory(folder(given))) {
            throw new UsageException("cannot write " + given + ": its folder is missing");
        }
        file = Files.isSymbolicLink(given) ? given.toRealPath() : given;
        this.jobs = jobs;
        this.order = order;
        checksums = new JobChecksums(file);
    }

    boolean exists() {
        return Files.exists(file);
    }

    void start() throws IOException {
        checksums.clear();
        out = LineWriter.toFile(file, false);
    }

    /**
     * Reads the results and their jobs. Nothing is changed, and no failed job given out, unless they belong together.
     *
     * @param tally gets the results that stay
     */
    void resume(Tally tally, Consumer<InputJob> failedJobs) throws IOException {
        EarlierResults earlier = new EarlierResults(file);
        unanswered = new JobSpool(folder(file));
        try (ResultReader reader = new ResultReader(file);
                JobSpool failed = new JobSpool(folder(file))) {
            boolean allFinal = readEarlier(reader, earlier, tally);
            earlier.match(jobs, checksums, unanswered, failed);
            for (InputJob job; (job = failed.take()) != null; ) {
                failedJobs.accept(job);
            }
            if (!allFinal || (reader.isCut() && LineWriter.isGzip(file))) {
                ResultMerge.keepFinal(file);
            } else if (reader.isCut()) {
                try (RandomAccessFile cut = new RandomAccessFile(file.toFile(), "rw")) {
                    cut.setLength(reader.wholeBytes());
                }
            }
        } catch (ZipException e) {
            throw new UsageException("cannot resume " + file + ": " + e.getMessage());
        }
        out = LineWriter.toFile(file, true);
    }

    /** Returns whether every line stays. */
    private boolean readEarlier(ResultReader reader, EarlierResults earlier, Tally tally) throws IOException {
        boolean allFinal = true;
        for (Reply reply; (reply = reader.next()) != null; ) {
            if (!EarlierResults.isFinal(reply)) {
                allFinal = false;
            } else if (earlier.add(reply)) {
                merge.add(reply.line());
                tally.addEarlier(reply);
            } else {
                throw reader.noResult();
            }
        }
        return allFinal;
    }

    @Override
    public @Nullable InputJob nextJob() throws IOException {
        InputJob job = unanswered == null ? null : unanswered.take();
        job = job == null ? jobs.next() : job;
        if (job != null) {
            checksums.record(job);
        }
        return job;
    }

    @Override
    public void write(InputJob job, Reply result) {
        LineWriter writer = requireNonNull(out);
        result.appendRenumbered(job.line(), writer.buffer()).raw('\n');
        merge.add(job.line());
        if (writer.isFull()) {
            flush();
        }
    }

    @Override
    public void writeControlLine(byte[] line) {
        // The file holds results alone.
    }

    @Override
    public void flush() {
        checksums.flush();
        requireNonNull(out).flush();
    }

    @Override
    public void finish() throws IOException {
        closeWriter();
        if (order == Order.INPUT) {
            merge.sort(file);
        }
    }

    @Override
    public String howToGoOn(long line) {
        return "to go on, run the command again with --resume";
    }

    @Override
    public void close() throws IOException {
        try (checksums) {
            closeWriter();
        } finally {
            IOUtils.closeQuietly(unanswered);
        }
    }

    private void closeWriter() {
        if (out != null) {
            try (LineWriter open = out) {
                out = null;
                checksums.flush();
                open.flush();
            }
        }
    }

    private static Path folder(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
