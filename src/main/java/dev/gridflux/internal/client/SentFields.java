package dev.gridflux.internal.client;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields that one stream to a solver has carried, by which it hides {@code not_kept}.
 *
 * <p>A job that misses its field is sent again and carries it, and so cannot miss again. The solver keeps that field for later
 * lines, so other jobs that have missed it get one more try by its name. It belongs to the client's loop.
 */
public final class SentFields {
    private static final long MOST_CARRIED_BYTES = 4 << 20;
    private static final int MOST_NAMES = 1024;

    /** The last line that carried each field. */
    private final Map<String, Long> lastLines = new HashMap<>();

    /** The sizes of the unanswered lines that carry one. */
    private final Map<Long, Integer> carriers = new HashMap<>();

    private long carriedBytes;

    /** False while the job would have to carry a field, and enough are on their way. */
    public boolean hasRoomFor(PendingJob job) {
        return carriedBytes < MOST_CARRIED_BYTES || toCarry(job) == null;
    }

    /** What to send for the job, as the line with this number. */
    public Line send(PendingJob job, long number) {
        KeptField field = toCarry(job);
        if (field == null) {
            return job.line();
        }
        if (lastLines.size() == MOST_NAMES) {
            lastLines.clear();
        }
        Line line = field.carriedBy(job.line());
        lastLines.put(field.name(), number);
        carriers.put(number, line.size());
        carriedBytes += line.size();
        return line;
    }

    /** Takes note of a result. Returns true if that is a miss which sending the job again will mend. */
    public boolean isMiss(PendingJob job, Reply result) {
        Integer carried = carriers.isEmpty() ? null : carriers.remove(result.line());
        carriedBytes -= carried == null ? 0 : carried;
        if (carried != null || job.hasEnded() || !result.outcome().equals(ErrorCode.NOT_KEPT.name())) {
            return false;
        }
        KeptField field = job.line().field();
        if (field != null) {
            job.misses++;
            lastLines.computeIfPresent(field.name(), (name, line) -> line > result.line() ? line : null);
        }
        return field != null;
    }

    private @Nullable KeptField toCarry(PendingJob job) {
        KeptField field = job.misses == 0 ? null : job.line().field();
        return field == null || (job.misses == 1 && lastLines.containsKey(field.name())) ? null : field;
    }
}
