package dev.gridflux.internal.protocol;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import org.jspecify.annotations.Nullable;

/** What a result echoes of its job, as the JSON that the job gave. */
public final class Labels {
    private final long line;
    private final byte @Nullable [] id;
    private final byte @Nullable [] meta;

    Labels(long line, byte @Nullable [] id, byte @Nullable [] meta) {
        this.line = line;
        this.id = id;
        this.meta = meta;
    }

    public static Labels ofLine(long line) {
        return new Labels(line, null, null);
    }

    /** The labels of a job that has not been read, as far as they can be found. */
    public static Labels find(long line, byte[] job) {
        return new Labels(line, member(job, "id"), member(job, "meta"));
    }

    private static byte @Nullable [] member(byte[] job, String name) {
        JsonValue value = JsonValue.findMember(job, name);
        return value == null || value.isNull() ? null : value.compact();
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
