package dev.gridflux.internal.client.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.protocol.Labels;
import dev.gridflux.internal.protocol.ResultLine;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line from a server, read only as far as its status and, if it failed, its error. What is no such line causes an
 * {@link IllegalArgumentException}.
 */
public final class Reply {
    private static final byte[] OK = ",\"status\":\"ok\"".getBytes(UTF_8);

    private final byte[] json;
    private final String status;
    private final @Nullable JsonValue line;
    private final @Nullable Failure failure;

    /** The {@code error} of a result. */
    public record Failure(String code, String message, boolean retryable) {}

    /** {@code json} has no line end. */
    public Reply(byte[] json) {
        this.json = json;
        line = JsonValue.findMember(json, "line");
        status = line != null && isOkAt(line.end()) ? "ok" : string(JsonValue.findMember(json, "status"));
        failure = status.equals("error") ? readFailure() : null;
    }

    /** The result of a job that no server will answer. It echoes the labels, as a server's would. */
    public static Reply of(JobLine job, JobException error) {
        Output out = new ResultLine.Failed(Labels.find(job.number(), job.bytes()), error)
                .writer()
                .finish(new Output());
        out.setSize(out.size() - "\n".length());
        return new Reply(out.toByteArray());
    }

    /** Whether it answers a job, and is no control line. */
    public boolean isResult() {
        return failure != null || status.equals("ok");
    }

    /** A result's line on the stream where it was written. */
    public long line() {
        return required(line).wholeNumber().orElseThrow(this::notGridflux);
    }

    public @Nullable Failure failure() {
        return failure;
    }

    /** {@code ok}, or the error's code. */
    public String outcome() {
        return failure == null ? status : failure.code();
    }

    public int size() {
        return json.length;
    }

    /** A result with this {@code line}. */
    public byte[] renumbered(long number) {
        return number == line()
                ? json
                : appendRenumbered(number, new Output(json.length + 20)).toByteArray();
    }

    public Output appendRenumbered(long number, Output out) {
        JsonValue old = required(line);
        return out.raw(json, 0, old.start()).number(number).raw(json, old.end(), json.length);
    }

    /** The line as it came. Not to be changed. */
    public byte[] json() {
        return json;
    }

    String status() {
        return status;
    }

    /** What a control line holds under the name of its status. */
    JsonValue body() {
        JsonValue body = required(JsonValue.findMember(json, status));
        return required(body.isObject() ? body : null);
    }

    /** Servers write the status right after the line, which spares most results a second search. */
    private boolean isOkAt(int at) {
        return Arrays.equals(json, at, Math.min(json.length, at + OK.length), OK, 0, OK.length);
    }

    private Failure readFailure() {
        Map<String, JsonValue> error = body().toMap();
        return new Failure(
                string(error.get("code")),
                string(error.get("message")),
                required(error.get("retryable")).isTrue());
    }

    private String string(@Nullable JsonValue value) {
        return required(required(value).isString() ? value : null).string();
    }

    private JsonValue required(@Nullable JsonValue value) {
        if (value == null) {
            throw notGridflux();
        }
        return value;
    }

    private IllegalArgumentException notGridflux() {
        String start = new String(json, 0, Math.min(json.length, 100), UTF_8);
        return new IllegalArgumentException("not a Gridflux stream: it says " + Errors.quote(start.strip()));
    }
}
