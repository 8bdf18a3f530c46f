package dev.gridflux.internal.wire;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import org.jspecify.annotations.Nullable;

/** What a result echoes of its job, as the JSON that the job gave. It is filled in as the job is read, so that a failure has what was known by then. */
public final class Labels {
    /** Stands for the problem of a job that failed before naming one. */
    public static final String NO_PROBLEM = "unknown";

    private final long line;
    byte @Nullable [] id;
    byte @Nullable [] meta;
    String problem = NO_PROBLEM;

    private Labels(long line) {
        this.line = line;
    }

    /** A result with line 0 has no {@code line}. */
    public static Labels ofLine(long line) {
        return new Labels(line);
    }

    /** The labels of a job that will not be read, as far as they can be found. */
    public static Labels find(Line job) {
        Labels labels = new Labels(job.number());
        labels.id = member(job, "id");
        labels.meta = member(job, "meta");
        return labels;
    }

    private static byte @Nullable [] member(Line job, String name) {
        JsonValue value = job.member(name);
        return value == null || value.isNull() ? null : value.compact();
    }

    public String problem() {
        return problem;
    }

    public long line() {
        return line;
    }

    /** Opens the result's object, up to and including a comma. */
    Output open(Output out) {
        out.raw('{');
        if (id != null) {
            out.raw("\"id\":").raw(id).raw(',');
        }
        if (meta != null) {
            out.raw("\"meta\":").raw(meta).raw(',');
        }
        return line == 0 ? out : out.raw("\"line\":").number(line).raw(',');
    }

    int sizeBytes() {
        return (id == null ? 0 : id.length) + (meta == null ? 0 : meta.length);
    }
}
