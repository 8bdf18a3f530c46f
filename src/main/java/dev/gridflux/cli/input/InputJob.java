package dev.gridflux.cli.input;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.protocol.ControlLines;
import dev.gridflux.internal.protocol.Line;
import dev.gridflux.internal.protocol.SpilledLine;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job of a batch.
 *
 * @param index how many jobs come before it
 * @param bytes its line with the line end, which is all that is held of one that is too long
 * @param fault its error, if it is not to be solved
 * @param spilled the line of a job that is too long, if that was kept
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record InputJob(
        long index,
        long line,
        byte[] bytes,
        @Nullable JobException fault,
        @Nullable SpilledLine spilled) {
    static InputJob of(long index, Line line) {
        byte[] bytes = line.withLineEnd();
        int start = Bytes.skipBom(bytes, 0, bytes.length);
        bytes = start == 0 ? bytes : Arrays.copyOfRange(bytes, start, bytes.length);
        return new InputJob(index, line.number(), bytes, faultOf(line, bytes), line.spilled());
    }

    private static @Nullable JobException faultOf(Line line, byte[] bytes) {
        if (line.isTooLong()) {
            return JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job is longer than the " + JobInput.MAX_JOB_BYTES
                            + " bytes that this command can hold; give Java more memory with -Xmx");
        }
        // A server would obey it, and its number would mean another job there.
        return ControlLines.cancelledLine(Line.of(bytes)) == 0
                ? null
                : JobException.of(ErrorCode.INVALID_JOB, "cancel", "cancel has no place in a job file");
    }

    /** The line with this deadline, unless it sets its own or is no job at all. */
    public byte[] withDefaultTimeout(long millis) {
        List<JsonValue.Member> members = members();
        if (members.size() < 2
                || members.stream().anyMatch(member -> member.name().equals("timeoutMs"))) {
            return bytes;
        }
        int end = members.get(members.size() - 1).value().end();
        Output out = new Output(bytes.length + 32).raw(bytes, 0, end);
        return out.raw(",\"timeoutMs\":")
                .number(millis)
                .raw(bytes, end, bytes.length)
                .toByteArray();
    }

    /** None if the line is no JSON object. */
    private List<JsonValue.Member> members() {
        List<JsonValue.Member> members = JsonValue.parseMembers(bytes, 0, bytes.length, JsonValue.MAX_DEPTH, 4096);
        return members == null ? List.of() : members;
    }
}
