package dev.gridflux.cli.input;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.Line;
import java.util.List;

/**
 * A job of a batch.
 *
 * @param index how many jobs come before it
 * @param line has a refusal if the job is not to be solved
 */
public record InputJob(long index, Line line) {
    static InputJob of(long index, Line line) {
        if (line.isTooLong()) {
            line.refuse(JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job is longer than the " + JobInput.MAX_JOB_BYTES
                            + " bytes that this command can hold; give Java more memory with -Xmx"));
        } else if (ControlLines.cancelledLine(line) != 0) {
            // A server would obey it, and its number would mean another job there.
            line.refuse(JobException.of(ErrorCode.INVALID_JOB, "cancel", "cancel has no place in a job file"));
        }
        return new InputJob(index, line);
    }

    public long number() {
        return line.number();
    }

    /** The line with this deadline, unless it sets its own or is no job at all. */
    public Line withDefaultTimeout(long millis) {
        List<JsonValue.Member> members =
                JsonValue.parseMembers(line.bytes(), line.start(), line.end(), JsonValue.MAX_DEPTH, 4096);
        if (line.refusal() != null
                || members == null
                || members.size() < 2
                || members.stream().anyMatch(member -> member.name().equals("timeoutMs"))) {
            return line;
        }
        int end = members.get(members.size() - 1).value().end();
        Output out = new Output(line.size() + 32).raw(line.bytes(), line.start(), end);
        out.raw(",\"timeoutMs\":").number(millis).raw(line.bytes(), end, line.end());
        return new Line(number(), out.reserve(0), 0, out.size());
    }
}
