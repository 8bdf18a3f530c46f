package dev.gridflux.cli.batch;

import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobInput;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.json.JsonValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a results file holds from earlier runs, in three bits a line, and whether that belongs to the jobs at hand.
 *
 * <p>Results may be in any order, so their labels are not compared one by one. Each side sums a hash of line and
 * labels, and the sums must agree.
 */
final class EarlierResults {
    private final Path file;
    private final BitSet answered = new BitSet();
    private final BitSet failed = new BitSet();

    /** The error of a broken job may lack the job's labels. */
    private final BitSet echoesLabels = new BitSet();

    private long labelSum;

    EarlierResults(Path file) {
        this.file = file;
    }

    /** Whether a line stays in a file that is resumed. */
    static boolean isFinal(Reply reply) {
        Reply.Failure failure = reply.failure();
        return reply.isResult() && (failure == null || !failure.retryable());
    }

    /** Takes a final result. Returns false if it is broken, or has no line to itself. */
    boolean add(Reply result) {
        byte[] json = result.json();
        List<JsonValue.Member> members = JsonValue.parseMembers(json, 0, json.length, JsonValue.MAX_DEPTH + 1, 8);
        JsonValue number = members == null ? null : member(members, "line");
        long line = number == null ? 0 : number.wholeNumber().orElse(0);
        if (members == null || line < 1 || line >= Integer.MAX_VALUE || answered.get((int) line)) {
            return false;
        }
        Reply.Failure failure = result.failure();
        answered.set((int) line);
        failed.set((int) line, failure != null);
        if (failure == null || failure.code().equals("timeout")) {
            echoesLabels.set((int) line);
            labelSum += labelHash(line, members);
        }
        return true;
    }

    /**
     * Reads the jobs as far as the last result, and refuses them if they are others.
     *
     * @param unanswered gets the jobs that have no result
     * @param failedJobs gets those whose result is an error
     */
    void match(JobInput jobs, JobChecksums checksums, JobSpool unanswered, JobSpool failedJobs) throws IOException {
        int lastLine = answered.length() - 1;
        int unmatched = answered.cardinality();
        long jobLabelSum = 0;
        while (unmatched > 0) {
            InputJob job = jobs.next();
            if (job == null || job.line() > lastLine) {
                throw foreign("it has results for lines that hold no job");
            }
            int line = (int) job.line();
            if (!answered.get(line)) {
                unanswered.add(job);
                continue;
            }
            if (!checksums.matches(job)) {
                throw foreign("line " + line + " held another job when it was answered");
            }
            if (failed.get(line)) {
                failedJobs.add(job);
            }
            jobLabelSum += echoesLabels.get(line) ? labelHash(line, job.members()) : 0;
            unmatched--;
        }
        if (jobLabelSum != labelSum) {
            throw foreign("its ids or metas are not those of the jobs");
        }
    }

    private UsageException foreign(String why) {
        return new UsageException("cannot resume " + file + ", which belongs to other jobs: " + why);
    }

    private static long labelHash(long line, List<JsonValue.Member> members) {
        // Scrambled, or two results could swap their labels unnoticed.
        long hash = scramble(line) + hash(member(members, "id"));
        return scramble(scramble(hash) + hash(member(members, "meta")));
    }

    private static int hash(@Nullable JsonValue label) {
        return label == null ? 0 : Arrays.hashCode(label.compact());
    }

    private static long scramble(long value) {
        long spread = value * 0x9E3779B97F4A7C15L;
        return spread ^ (spread >>> 29);
    }

    private static @Nullable JsonValue member(List<JsonValue.Member> members, String name) {
        for (JsonValue.Member member : members) {
            if (member.name().equals(name)) {
                return member.value();
            }
        }
        return null;
    }
}
