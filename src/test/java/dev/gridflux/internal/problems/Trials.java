package dev.gridflux.internal.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;

/** Runs a problem's operations directly, as the pipeline would. */
public final class Trials {
    private Trials() {}

    public static Fields fields(String json) {
        return Fields.of(JsonValue.parse(json));
    }

    public static <T extends Task<?>> T validate(Operation<T> operation, String json) {
        return operation.validator().apply(fields(json), Limits.defaults());
    }

    public static Answer solve(Operation<?> operation, String json) {
        return validate(operation, json).solve(Deadlines.NEVER);
    }

    /** The {@code result} object. */
    public static String json(Answer answer) {
        return answer.json().finish(new Output().raw('{')).raw('}').toString();
    }

    public static String text(Answer answer) {
        return answer.text().finish(new Output()).toString();
    }

    /** Solves a typed job, and reads the answer back as a library user would get it. */
    public static <A> A solve(Operation<?> operation, Job<A> job) {
        String result = json(solve(operation, new String(job.toJson(), UTF_8)));
        return job.readResult(("{\"status\":\"ok\",\"result\":" + result + "}").getBytes(UTF_8))
                .answer();
    }

    public static String quoted(String text) {
        return new Output().string(text).toString();
    }

    /** The memory that a job claims, as far as it is valid. */
    public static long claimedBytes(Operation<?> operation, String json) {
        long[] claimed = {0};
        try {
            var unused = operation
                    .validator()
                    .apply(
                            new Fields(JsonValue.parse(json).members(99), bytes -> claimed[0] += bytes),
                            Limits.defaults());
        } catch (JobException invalid) {
            // It claims no more.
        }
        return claimed[0];
    }
}
