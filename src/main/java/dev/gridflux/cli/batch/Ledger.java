package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.wire.Line;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/**
 * The hidden file beside a batch's results, which says what the batch wrote. Results alone cannot tell whose they are,
 * since jobs need no id. It also holds the lock, because the results file is replaced while it is in use.
 *
 * <p>Format 2 is a row of eight bytes for each line of the jobs, from line 1: the CRC-32C of the job with a line feed, and that of its
 * result without the line's number, whose lowest two bits are replaced by 01 for an answer and 11 for an error. A row
 * reaches the file before its result does. Two rows come first: the format's mark, and the seal of {@code --failed}.
 *
 * <p>Format 1 has no mark, and four bytes for each job. A resume turns it into format 2.
 */
final class Ledger implements Closeable {
    private static final long MARK = 0x8947_464C_5558_0002L;

    /** Stands for the mark while the rows are being replaced, so that a crash then leaves none to believe. */
    private static final long UNFINISHED = MARK - 2;

    private static final long MARK_ROW = -1;
    private static final long SEAL_ROW = 0;
    private static final int RECORDED = 1;
    private static final int FAILED = 2;
    private static final int PAGE_BYTES = 8192;

    private final Path path;
    private final FileChannel file;
    private final ByteBuffer page = ByteBuffer.allocate(PAGE_BYTES);
    private long pageStart = -1;
    private boolean pageChanged;
    private boolean unfinished;

    private Ledger(Path path, FileChannel file) {
        this.path = path;
        this.file = file;
    }

    static Path pathBeside(Path results) {
        return results.resolveSibling("." + results.getFileName() + ".jobs");
    }

    /** Takes the lock on these results, or refuses. */
    static Ledger lock(Path results) throws IOException {
        Path path = pathBeside(results);
        FileChannel file = new RandomAccessFile(path.toFile(), "rw").getChannel();
        try {
            if (file.tryLock() != null) {
                Ledger ledger = new Ledger(path, file);
                ledger.unfinished = ledger.row(MARK_ROW) == UNFINISHED;
                return ledger;
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            // Refused below.
        }
        file.close();
        throw new UsageException("another batch is writing " + results);
    }

    /** An empty ledger in a temporary file, to be {@linkplain #replaceWith adopted} once it is known to be right. */
    Ledger newDraft() throws IOException {
        return new Ledger(path, JobSpool.temporaryFile(path));
    }

    static int checksum(Line job) {
        CRC32C crc = new CRC32C();
        crc.update(job.bytes(), job.start(), job.size());
        crc.update('\n');
        return (int) crc.getValue();
    }

    static int checksum(Reply result) {
        CRC32C crc = new CRC32C();
        result.copyBeforeLine(crc::update);
        result.copyAfterLine(crc::update);
        return ((int) crc.getValue() & ~FAILED) | RECORDED | (result.failure() == null ? 0 : FAILED);
    }

    /** Whether it is in format 2, and so knows every result that the batch wrote. */
    boolean knowsResults() {
        return row(MARK_ROW) == MARK;
    }

    int jobChecksum(long line) {
        return (int) (row(line) >>> Integer.SIZE);
    }

    int resultChecksum(long line) {
        return (int) row(line);
    }

    /** Whether no batch has used it, as when the results were copied here without it. */
    boolean isEmpty() throws IOException {
        return file.size() == 0;
    }

    /** What a ledger that knows no results has for this job, if anything. */
    OptionalInt jobChecksumOfFormat1(InputJob job) {
        int recorded = unfinished ? 0 : page.getInt(turnTo(job.index() * Integer.BYTES));
        return recorded == 0 ? OptionalInt.empty() : OptionalInt.of(recorded - Long.hashCode(job.number()));
    }

    void record(long line, int jobChecksum, int resultChecksum) {
        setRow(line, (long) jobChecksum << Integer.SIZE | Integer.toUnsignedLong(resultChecksum));
    }

    /** The sorted checksums of the jobs whose result was an error. */
    int[] failedJobs() throws IOException {
        flush();
        return LongStream.range(1, file.size() / Long.BYTES)
                .filter(line -> (resultChecksum(line) & FAILED) != 0)
                .mapToInt(this::jobChecksum)
                .sorted()
                .toArray();
    }

    /** What the file of {@code --failed} held when the batch closed it, or 0 if it was never closed. */
    long seal() {
        return row(SEAL_ROW);
    }

    void setSeal(long seal) {
        setRow(SEAL_ROW, seal);
        flush();
    }

    void clear() throws IOException {
        restart(MARK);
    }

    void replaceWith(Ledger draft) throws IOException {
        draft.setRow(MARK_ROW, UNFINISHED);
        draft.flush();
        restart(UNFINISHED);
        Channels.newInputStream(draft.file.position(0)).transferTo(Channels.newOutputStream(file.position(0)));
        pageStart = -1;
        setRow(MARK_ROW, MARK);
        flush();
    }

    void flush() {
        try {
            for (page.clear(); pageChanged && page.hasRemaining(); ) {
                file.write(page, pageStart + page.position());
            }
            pageChanged = false;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    /** A batch that was refused leaves no file behind. */
    void unlock() throws IOException {
        boolean unused = file.isOpen() && file.size() == 0;
        close();
        if (unused) {
            Files.deleteIfExists(path);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void restart(long mark) throws IOException {
        file.truncate(0);
        pageChanged = false;
        pageStart = -1;
        setRow(MARK_ROW, mark);
        flush();
    }

    private long row(long line) {
        return page.getLong(turnTo((line - MARK_ROW) * Long.BYTES));
    }

    private void setRow(long line, long value) {
        page.putLong(turnTo((line - MARK_ROW) * Long.BYTES), value);
        pageChanged = true;
    }

    /** Has the page hold this position of the file, and returns its index there. What the file lacks is zero. */
    private int turnTo(long position) {
        int index = (int) (position % PAGE_BYTES);
        if (position - index != pageStart) {
            flush();
            pageStart = position - index;
            Arrays.fill(page.array(), (byte) 0);
            try {
                file.read(page.clear(), pageStart);
                page.clear();
            } catch (IOException e) {
                throw new UncheckedIOException("cannot read " + path + ": " + e.getMessage(), e);
            }
        }
        return index;
    }
}
