package dev.gridflux.internal.wire;

import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import org.jspecify.annotations.Nullable;

/**
 * The last line of a stream.
 *
 * @param reason one of this class's constants, or whatever a later release adds
 * @param line every job up to this line was answered, and no later one was
 * @param message the cause in words, if there is more to say than the reason
 */
public record End(
        String reason,
        long jobs,
        long errors,
        long line,
        @Nullable String message) {
    public static final String DONE = "done";
    public static final String SHUTDOWN = "shutdown";
    public static final String UNAUTHORIZED = "unauthorized";
    public static final String OVERLOADED = "overloaded";
    public static final String IDLE = "idle";
    public static final String INVALID_HELLO = "invalid_hello";
    public static final String INVALID_BODY = "invalid_body";

    public static End read(JsonValue end) {
        JobMembers members = JobMembers.of(end);
        JobMember message = members.optional("message");
        return new End(
                members.required("reason").string(),
                members.required("jobs").value().wholeNumber().orElseThrow(),
                members.required("errors").value().wholeNumber().orElseThrow(),
                members.required("line").value().wholeNumber().orElseThrow(),
                message == null ? null : message.string());
    }

    public byte[] toLine() {
        Output out =
                new Output().raw("{\"status\":\"end\",\"end\":{\"reason\":").string(reason);
        out.raw(",\"jobs\":")
                .number(jobs)
                .raw(",\"errors\":")
                .number(errors)
                .raw(",\"line\":")
                .number(line);
        if (message != null) {
            out.raw(",\"message\":").string(message);
        }
        return out.raw("}}\n").toByteArray();
    }
}
