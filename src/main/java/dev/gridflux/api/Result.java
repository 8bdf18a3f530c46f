package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What became of one job: its answer or its failure, with the labels that the job carried. */
public final class Result<A> {
    private final @Nullable String id;
    private final boolean idIsNumber;
    private final @Nullable String meta;
    private final @Nullable String problem;
    private final long line;
    private final @Nullable A answer;
    private final @Nullable JobException error;

    private Result(Reading result, Function<Reading, A> readAnswer) {
        JsonValue label = result.optional("id").orElse(null);
        idIsNumber = label != null && !label.isString();
        id = label == null ? null : idIsNumber ? label.toString() : label.string();
        problem = result.optional("problem")
                .filter(JsonValue::isString)
                .map(JsonValue::name)
                .orElse(null);
        meta = result.optional("meta").map(JsonValue::toString).orElse(null);
        line = result.optional("line").map(Reading::number).orElse(0L);
        boolean ok = result.string("status").equals("ok");
        answer = ok ? readAnswer.apply(new Reading(result.get("result"))) : null;
        error = ok ? null : readError(new Reading(result.get("error")));
    }

    static <A> Result<A> read(byte[] line, Function<Reading, A> readAnswer) {
        try {
            return new Result<>(new Reading(JsonValue.parse(line)), readAnswer);
        } catch (MalformedJsonException e) {
            throw new IllegalArgumentException("the result is " + e.getMessage(), e);
        }
    }

    private static JobException readError(Reading error) {
        return new JobException(
                ErrorCode.of(error.string("code")),
                error.optional("field").map(Reading::string).orElse(null),
                error.string("message"),
                error.flag("retryable"));
    }

    /** The job's result line. {@link Job#readResult} reads it, since only the job knows the answer's type. */
    @com.fasterxml.jackson.annotation.JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("id", idIsNumber ? Writing.raw(id) : id)
                .with("meta", Writing.raw(meta))
                .withIf(line > 0, "line", line)
                .with("status", isOk() ? "ok" : "error")
                .with("problem", problem)
                .with("result", answer instanceof List<?> routes ? Map.of("routes", routes) : answer)
                .with("error", error == null ? null : toJson(error))
                .members;
    }

    private static Map<String, Object> toJson(JobException error) {
        return new Writing()
                .with("code", error.code().name())
                .with("field", error.field().orElse(null))
                .with("message", error.getMessage())
                .with("retryable", error.isRetryable())
                .members;
    }

    /** The job's id; a number in its decimal digits. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** The job's meta, as JSON. */
    public Optional<String> meta() {
        return Optional.ofNullable(meta);
    }

    /** The job's place in its stream, from 1; or 0 if it came from no stream, as from Kafka. */
    public long line() {
        return line;
    }

    public boolean isOk() {
        return error == null;
    }

    /**
     * The answer.
     *
     * @throws JobException if the job failed
     */
    public A answer() {
        if (error != null) {
            throw error;
        }
        return requireNonNull(answer);
    }

    /** The failure, if the job failed. */
    public Optional<JobException> error() {
        return Optional.ofNullable(error);
    }

    @Override
    public String toString() {
        String outcome = error == null ? String.valueOf(answer) : error.code() + ": " + error.getMessage();
        return "Result[line=" + line + (id == null ? "" : ", id=" + id) + ", " + outcome + "]";
    }
}
