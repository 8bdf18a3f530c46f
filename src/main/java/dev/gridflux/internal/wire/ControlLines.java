package dev.gridflux.internal.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a client's control lines from its jobs. */
public final class ControlLines {
    /** A longer line is a job: control lines are read on the event loop. */
    public static final int MAX_BYTES = 8192;

    private ControlLines() {}

    /** The line with which a client ends its stream. */
    public static byte[] endLine() {
        return "{\"end\":true}\n".getBytes(US_ASCII);
    }

    /** The line with which a client gives up the job on an earlier line. */
    public static byte[] cancelLine(long line) {
        return ("{\"cancel\":" + line + "}\n").getBytes(US_ASCII);
    }

    /** The line with which a server shows that it is alive. */
    public static byte[] heartbeatLine() {
        return "{\"status\":\"heartbeat\"}\n".getBytes(US_ASCII);
    }

    public static boolean isEnd(Line line) {
        JsonValue end = onlyMember(line, "end");
        return end != null && end.isTrue();
    }

    /** The value of {@code hello}, if that is what the line holds. */
    public static @Nullable JsonValue hello(Line line) {
        return onlyMember(line, "hello");
    }

    /** The number of the line that this one cancels, or 0 if it cancels none. */
    public static long cancelledLine(Line line) {
        JsonValue cancel = onlyMember(line, "cancel");
        return cancel == null ? 0 : Math.max(0, cancel.wholeNumber().orElse(0));
    }

    /** Rules out nearly every job without reading it: by the first letter of its first name, unless that is null. */
    public static boolean mayBeControl(Line line) {
        if (line.size() > MAX_BYTES) {
            return false;
        }
        byte[] bytes = line.bytes();
        int end = line.end();
        int name = Bytes.indexOf(bytes, line.start(), end, '"') + 1;
        if (name == 0) {
            return false;
        }
        int quote = Bytes.skipPlain(bytes, name, end);
        int value = Bytes.skipSpace(bytes, Bytes.skipSpace(bytes, quote + 1, end) + 1, end);
        return value < end && (bytes[quote] != '"' || bytes[value] == 'n' || "hec".indexOf(bytes[name]) >= 0);
    }

    private static @Nullable JsonValue onlyMember(Line line, String name) {
        List<JsonValue.Member> members = mayBeControl(line)
                ? JsonValue.parseMembers(line.bytes(), line.start(), line.end(), JsonValue.MAX_DEPTH, 2)
                : null;
        return members != null && members.size() == 1 && members.get(0).name().equals(name)
                ? members.get(0).value()
                : null;
    }

    /** Explains a control line that has come where it cannot be one. */
    static void refuseAsJob(List<JsonValue.Member> members) {
        String name = members.size() == 1 ? members.get(0).name() : "";
        String rule = switch (name) {
            case "hello" -> "the first line of a stream, and at most " + MAX_BYTES + " bytes";
            case "end" -> "the line {\"end\":true}, in a stream";
            case "cancel" -> "the number of a job's line, in that job's stream";
            default -> null;
        };
        if (rule != null) {
            throw Errors.invalid(name, name + " must be " + rule);
        }
    }
}
