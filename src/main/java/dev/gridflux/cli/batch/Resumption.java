package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import dev.gridflux.internal.wire.Line;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a file's results stay, in two bits a line, and refuses a file that belongs to other jobs. It
 * changes nothing until it is told to {@link #adopt}.
 *
 * <p>One rule decides. A result stays if the ledger has both it and its job as they are now. Where they differ, an error
 * is redone, and an answer stops the batch. Results that no ledger knows are entered in a draft as they are read. Of those
 * only answers stay, and each must have its job's labels. They may be in any order, so each side sums a hash of line and
 * labels.
 *
 * <p>Nothing is dropped from a file unless every line has the {@link ResultForm}, and a ledger or an answer that stays
 * shows that the file is this batch's.
 */
final class Resumption implements Closeable {
    private static final int MAX_LINE = Integer.MAX_VALUE - 2;

    private final Path file;
    private final Ledger stored;
    private final @Nullable Ledger draft;
    private final Ledger ledger;
    private final BitSet staying = new BitSet();
    private final BitSet failed = new BitSet();
    private long labelSum;
    private long lineCount;
    private long wholeBytes;

    Resumption(Path file, Ledger stored) throws IOException {
        this.file = file;
        this.stored = stored;
        draft = stored.knowsResults() ? null : stored.newDraft();
        ledger = draft == null ? stored : draft;
    }

    /** The ledger that knows the results. */
    Ledger ledger() {
        return ledger;
    }

    /** Whether this line of the file stays, once the jobs are read. */
    boolean stays(Reply reply) {
        return reply.isResult()
                && staying.get((int) reply.line())
                && (reply.failure() == null || Ledger.checksum(reply) == ledger.resultChecksum(reply.line()));
    }

    boolean keepsEveryLine() {
        return lineCount == staying.cardinality();
    }

    /** The unpacked size of the file's whole lines. */
    long wholeBytes() {
        return wholeBytes;
    }

    void readResults() throws IOException {
        try (LineReader reader = new LineReader(file, Reply.MAX_HELD_BYTES)) {
            for (Line line; (line = reader.next()) != null; ) {
                lineCount++;
                try {
                    take(new Reply(line));
                } catch (IllegalArgumentException | MalformedJsonException e) {
                    throw noResult(lineCount);
                }
            }
            // What precedes the damage can be believed only if the ledger vouches for it.
            UsageException damage = reader.damage();
            if (damage != null && (draft != null || lineCount == 0)) {
                throw damage;
            }
            wholeBytes = reader.wholeBytes();
            byte[] rest = reader.rest();
            if (rest.length > 0 && !ResultForm.opens(rest, true)) {
                throw noResult(lineCount + 1);
            }
        }
    }

    /**
     * Reads the jobs as far as the last result.
     *
     * @param unanswered gets the jobs that are to be solved
     * @param stillFailed gets those whose error stays
     */
    void readJobs(JobSource jobs, boolean retryFailed, JobSpool unanswered, JobSpool stillFailed) throws IOException {
        int lastLine = staying.length() - 1;
        int line = 0;
        for (InputJob job; line < lastLine && (job = jobs.next(true)) != null; ) {
            int previous = line;
            line = (int) Math.min(job.number(), MAX_LINE + 1);
            dropBetween(previous, line, jobs::location);
            if (!staying.get(line) || !isUnchanged(job, jobs) || (retryFailed && failed.get(line))) {
                staying.clear(line);
                unanswered.add(job);
            } else if (failed.get(line)) {
                stillFailed.add(job);
            }
        }
        dropBetween(line, lastLine + 1, past -> "line " + past + ", where the jobs have now ended,");
        if (labelSum != 0) {
            throw foreign("its ids or metas are not those of the jobs");
        }
        if (stored.isEmpty() && staying.isEmpty() && Files.size(file) > 0) {
            throw untied("it holds no answer to these jobs");
        }
    }

    /** Makes the stored ledger know the results. */
    void adopt() throws IOException {
        if (draft != null) {
            stored.replaceWith(draft);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(draft);
    }

    private void take(Reply reply) {
        boolean recorded =
                draft == null && reply.isResult() && Ledger.checksum(reply) == ledger.resultChecksum(lineOf(reply));
        if (!recorded && !ResultForm.opens(reply.toByteArray(), false)) {
            throw noResult(lineCount);
        }
        if (!reply.isResult()) {
            return;
        }
        int line = lineOf(reply);
        Reply.Failure failure = reply.failure();
        if (failure != null && failure.retryable()) {
            return;
        }
        if (staying.get(line)) {
            throw noResult(lineCount);
        }
        if (draft != null) {
            MalformedJsonException.requireWellFormed(reply.read());
            draft.record(line, 0, Ledger.checksum(reply));
            // The error of a broken job may lack the job's labels.
            labelSum += failure == null ? labelHash(line, reply::member) : 0;
        }
        boolean known = draft != null || recorded;
        if (!known && failure == null) {
            throw new UsageException(
                    "cannot resume " + file + ": its line " + lineCount
                            + " is not the result that this batch wrote; put back the right file, or delete that line to have its job redone");
        }
        staying.set(line, known);
        failed.set(line, failure != null);
    }

    private int lineOf(Reply result) {
        if (result.line() < 1 || result.line() > MAX_LINE) {
            throw noResult(lineCount);
        }
        return (int) result.line();
    }

    /** Refuses a job with an answer that may be another's. */
    private boolean isUnchanged(InputJob job, JobSource jobs) {
        int line = (int) job.number();
        if (draft != null) {
            OptionalInt recorded = stored.jobChecksumOfFormat1(job);
            draft.record(line, recorded.orElse(Ledger.checksum(job.line())), draft.resultChecksum(line));
            labelSum -= failed.get(line) ? 0 : labelHash(line, job.line()::member);
            if (recorded.isEmpty() && failed.get(line)) {
                return false;
            }
            if (recorded.isEmpty()
                    && !isLabel(job.line().member("id"))
                    && !isLabel(job.line().member("meta"))) {
                throw untied(jobs.location(line) + " has no id or meta to tie it to its result");
            }
        }
        boolean unchanged = ledger.jobChecksum(line) == Ledger.checksum(job.line());
        if (!unchanged && !failed.get(line)) {
            throw changed(jobs.location(line), line);
        }
        return unchanged;
    }

    /** These lines hold no job any more, which is one way to correct a job that failed. */
    private void dropBetween(int after, int before, LongFunction<String> location) {
        for (int line = after + 1; line < before; line++) {
            if (staying.get(line) && !failed.get(line)) {
                throw changed(location.apply(line), line);
            }
            staying.clear(line);
        }
    }

    private UsageException changed(String location, int line) {
        return foreign(location + " has changed since it was answered; put that job back on its line,"
                + " or delete the result with \"line\":" + line + " to have it redone");
    }

    private UsageException foreign(String why) {
        return new UsageException("cannot resume " + file + ", which belongs to other jobs: " + why);
    }

    private UsageException untied(String why) {
        return new UsageException("cannot resume " + file + " without its hidden file: " + why + "; copy "
                + Ledger.pathBeside(file).getFileName() + " along with the results, or give --out a new name");
    }

    private UsageException noResult(long line) {
        return new UsageException("cannot resume " + file + ": its line " + line + " is no result of a batch");
    }

    private static long labelHash(long line, Function<String, @Nullable JsonValue> members) {
        // Scrambled, or two results could swap their labels unnoticed.
        long hash = scramble(line) + hash(members.apply("id"));
        return scramble(scramble(hash) + hash(members.apply("meta")));
    }

    private static int hash(@Nullable JsonValue label) {
        return label != null && isLabel(label) ? Arrays.hashCode(label.compact()) : 0;
    }

    private static boolean isLabel(@Nullable JsonValue member) {
        return member != null && !member.isNull();
    }

    private static long scramble(long value) {
        long spread = value * 0x9E3779B97F4A7C15L;
        return spread ^ (spread >>> 29);
    }
}
