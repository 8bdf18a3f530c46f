package dev.gridflux.cli.batch;

import static java.util.Objects.requireNonNull;

import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --out}. It is only ever appended to, cut back to a whole line, or replaced in one step, so a batch
 * can go on from whatever a crash leaves.
 */
final class ResultFile implements Closeable {
    private final Path file;
    private final Ledger ledger;
    private final ResultRuns runs = new ResultRuns();
    private @Nullable LineWriter out;

    private interface Content {
        /** Leaves the old file closed, since Windows replaces none that is open. */
        void writeTo(LineWriter out) throws IOException;
    }

    /** Takes the lock. Follow with {@link #start} or {@link #resume}. */
    ResultFile(Path file) throws IOException {
        this.file = file;
        ledger = Ledger.lock(file);
    }

    Path path() {
        return file;
    }

    Ledger ledger() {
        return ledger;
    }

    void start() {
        out = LineWriter.toFile(file, false, ledger::flush);
    }

    /** Leaves the results that stay, counts them, and goes on after them. */
    void resume(Resumption earlier, Tally tally) throws IOException {
        earlier.adopt();
        // An archive that was never closed cannot be continued.
        if (earlier.keepsEveryLine() && !GzipFile.isNamedAsOne(file.toString())) {
            try (RandomAccessFile cut = new RandomAccessFile(file.toFile(), "rw")) {
                cut.setLength(earlier.wholeBytes());
            }
            count(earlier, tally, null);
        } else {
            replace(fresh -> count(earlier, tally, fresh));
        }
        out = LineWriter.toFile(file, true, ledger::flush);
    }

    void write(InputJob job, Reply result) {
        ledger.record(job.number(), Ledger.checksum(job.line()), Ledger.checksum(result));
        requireNonNull(out).write(result, job.number());
        runs.add(job.number());
    }

    void flush() {
        requireNonNull(out).flush();
    }

    /** Every job has its result. */
    void finish(Order order) throws IOException {
        closeWriter();
        if (order == Order.INPUT && runs.needMerging()) {
            replace(fresh -> runs.merge(file, fresh));
        }
    }

    @Override
    public void close() throws IOException {
        try {
            closeWriter();
        } finally {
            ledger.unlock();
        }
    }

    private void count(Resumption earlier, Tally tally, @Nullable LineWriter copy) throws IOException {
        try (LineReader reader = new LineReader(file, Reply.MAX_HELD_BYTES)) {
            for (Line line; (line = reader.next()) != null; ) {
                Reply reply = new Reply(line);
                if (earlier.stays(reply)) {
                    runs.add(reply.line());
                    tally.addEarlier(reply);
                    if (copy != null) {
                        copy.write(reply, reply.line());
                    }
                }
            }
        }
    }

    /** A crash at any moment leaves the old file or the new one. */
    private void replace(Content content) throws IOException {
        // The same ending, so that it is packed if the file is.
        Path fresh = file.resolveSibling(".new." + file.getFileName());
        try {
            Files.deleteIfExists(fresh);
            try (LineWriter writer = LineWriter.toFile(fresh, false, () -> {})) {
                if (Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(fresh, Files.getPosixFilePermissions(file));
                }
                content.writeTo(writer);
            }
            try (RandomAccessFile written = new RandomAccessFile(fresh.toFile(), "rw")) {
                written.getFD().sync();
            }
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(fresh);
        }
    }

    private void closeWriter() {
        try (LineWriter open = out) {
            out = null;
        }
    }
}
