package dev.gridflux.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import dev.gridflux.internal.wire.SpilledLine;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A line from a server, read only as far as its status and, if it failed, its error. What is no such line causes an
 * {@link IllegalArgumentException}.
 */
public final class Reply implements AutoCloseable {
    /** Longer replies are kept in a file by those who only pass them on. The labels and the status fit into this. */
    public static final int MAX_HELD_BYTES = 4 << 20;

    private static final byte[] OK = ",\"status\":\"ok\"".getBytes(UTF_8);

    private final byte[] json;
    private final int start;
    private final int end;
    private final @Nullable SpilledLine spilled;
    private final String status;
    private final @Nullable JsonValue line;
    private final @Nullable Failure failure;

    /** The {@code error} of a result. */
    public record Failure(String code, String message, boolean retryable) {}

    public Reply(Line text) {
        spilled = text.spilled();
        Line held = spilled == null ? text : Line.of(0, spilled.head(MAX_HELD_BYTES));
        json = held.bytes();
        start = held.start();
        end = held.end();
        line = member("line");
        status = line != null && isOkAt(line.end()) ? "ok" : string(member("status"));
        failure = status.equals("error") ? readFailure() : null;
    }

    /** For replies of any length; {@code spills} lets a long one wait in a file. */
    public static Framer newFramer(boolean spills) {
        return spills ? new Framer(MAX_HELD_BYTES).spilling(true) : new Framer(1 << 30);
    }

    /** The result of a job that no server will answer. It echoes the labels, as a server's would. */
    public static Reply of(Line job, JobException error) {
        byte[] result = new ResultLine.Failed(Labels.find(job), error)
                .writer()
                .finish(new Output())
                .take();
        return new Reply(new Line(0, result, 0, result.length - "\n".length()));
    }

    /** Whether it answers a job, and is no control line. */
    public boolean isResult() {
        return failure != null || status.equals("ok");
    }

    /** A result's line on the stream where it was written. */
    public long line() {
        OptionalLong number = required(line).wholeNumber();
        if (number.isEmpty()) {
            throw notGridflux();
        }
        return number.getAsLong();
    }

    public @Nullable Failure failure() {
        return failure;
    }

    /** {@code ok}, or the error's code. */
    public String outcome() {
        return failure == null ? status : failure.code();
    }

    /** The bytes that it holds in memory. */
    public int size() {
        return end - start;
    }

    /** The line as it came. It must be held in memory. */
    public byte[] toByteArray() {
        return Arrays.copyOfRange(json, start, end);
    }

    /** The same, with this {@code line}. */
    public byte[] renumbered(long number) {
        if (number == line()) {
            return toByteArray();
        }
        JsonValue old = required(line);
        return new Output(size() + 20)
                .raw(json, start, old.start())
                .number(number)
                .raw(json, old.end(), end)
                .toByteArray();
    }

    /** Gives out what stands before the number of a result's line. */
    public void copyBeforeLine(SpilledLine.Pieces target) {
        target.accept(json, start, required(line).start() - start);
    }

    /** Gives out what stands after that number. */
    public void copyAfterLine(SpilledLine.Pieces target) {
        int from = required(line).end();
        target.accept(json, from, end - from);
        if (spilled != null) {
            spilled.copyFrom(json.length, target);
        }
    }

    public InputStream read() {
        return spilled == null ? new ByteArrayInputStream(json, start, size()) : spilled.read();
    }

    /** One of the members that stand before the answer. */
    public @Nullable JsonValue member(String name) {
        return JsonValue.findMember(json, start, end, name);
    }

    public String status() {
        return status;
    }

    /** What a control line holds under the name of its status. */
    public JsonValue body() {
        JsonValue body = required(member(status));
        return required(body.isObject() ? body : null);
    }

    @Override
    public void close() {
        if (spilled != null) {
            spilled.close();
        }
    }

    /** Servers write the status right after the line, which spares most results a second search. */
    private boolean isOkAt(int at) {
        return Arrays.equals(json, at, Math.min(end, at + OK.length), OK, 0, OK.length);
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
        String text = new String(json, start, Math.min(size(), 100), UTF_8);
        return new IllegalArgumentException("not a Gridflux stream: it says " + Errors.quote(text.strip()));
    }
}
