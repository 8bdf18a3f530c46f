package dev.gridflux.internal.client.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.protocol.Labels;
import dev.gridflux.internal.protocol.Line;
import dev.gridflux.internal.protocol.ResultLine;
import dev.gridflux.internal.protocol.SpilledLine;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line from a server, read only as far as its status and, if it failed, its error. What is no such line causes an
 * {@link IllegalArgumentException}.
 */
public final class Reply implements AutoCloseable {
    private static final byte[] OK = ",\"status\":\"ok\"".getBytes(UTF_8);

    /** Longer replies are kept in a file by those who only pass them on. The labels and the status fit into this. */
    public static final int MAX_HELD_BYTES = 2 << 20;

    private final byte[] json;
    private final @Nullable SpilledLine spilled;
    private final String status;
    private final @Nullable JsonValue line;
    private final @Nullable Failure failure;

    /** The {@code error} of a result. */
    public record Failure(String code, String message, boolean retryable) {}

    /** {@code json} has no line end. */
    public Reply(byte[] json) {
        this(json, null);
    }

    private Reply(byte[] json, @Nullable SpilledLine spilled) {
        this.json = json;
        this.spilled = spilled;
        line = JsonValue.findMember(json, "line");
        status = line != null && isOkAt(line.end()) ? "ok" : string(JsonValue.findMember(json, "status"));
        failure = status.equals("error") ? readFailure() : null;
    }

    public static Reply of(Line line) {
        SpilledLine spilled = line.spilled();
        return spilled == null ? new Reply(line.toByteArray()) : new Reply(spilled.head(MAX_HELD_BYTES), spilled);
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

    /** A result with this {@code line}. It must be held in memory. */
    public byte[] renumbered(long number) {
        if (number == line()) {
            return json;
        }
        JsonValue old = required(line);
        return new Output(json.length + 20)
                .raw(json, 0, old.start())
                .number(number)
                .raw(json, old.end(), json.length)
                .toByteArray();
    }

    /** Gives out what stands before the number of a result's line. */
    public void copyBeforeLine(SpilledLine.Pieces target) {
        target.accept(json, 0, required(line).start());
    }

    /** Gives out what stands after that number. */
    public void copyAfterLine(SpilledLine.Pieces target) {
        int from = required(line).end();
        target.accept(json, from, json.length - from);
        if (spilled != null) {
            spilled.copyFrom(json.length, target);
        }
    }

    /** The line as it came, or the start of one that is kept in a file. Not to be changed. */
    public byte[] json() {
        return json;
    }

    public InputStream read() {
        return spilled == null ? new ByteArrayInputStream(json) : spilled.read();
    }

    @Override
    public void close() {
        if (spilled != null) {
            spilled.close();
        }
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
