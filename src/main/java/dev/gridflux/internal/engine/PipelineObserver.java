package dev.gridflux.internal.engine;

import dev.gridflux.internal.wire.End;
import java.util.List;

/** Told what the pipeline does, on the thread that does it. Every string comes from a fixed set. */
public interface PipelineObserver {
    PipelineObserver NONE = new PipelineObserver() {};

    List<String> OUTCOMES = List.of(
            "ok",
            "malformed_json",
            "invalid_job",
            "too_large",
            "not_kept",
            "timeout",
            "unavailable",
            "cancelled",
            "internal");

    /** A client that was dropped for not reading gets no end line, so this reason is in no protocol. */
    String NOT_READING = "not_reading";

    List<String> CUT_OFF_REASONS = List.of(
            End.SHUTDOWN, End.UNAUTHORIZED, End.OVERLOADED, End.IDLE, End.INVALID_HELLO, End.INVALID_BODY, NOT_READING);

    /** Where a batch of jobs spends its time. */
    enum Step {
        PARSE,
        QUEUE,
        VALIDATE,
        SOLVE,
        SERIALIZE
    }

    default void spent(Step step, long nanos) {}

    /** Jobs of this problem have run so long in the stage solve, whatever became of them. */
    default void solved(String problem, long nanos) {}

    /** {@code outcome} is {@code ok} or an error code. */
    default void answered(String problem, String outcome, int jobs) {}

    /** A stream stopped reading for want of room. */
    default void paused() {}

    /** The server ended a stream itself, for this reason. */
    default void cutOff(String reason) {}
}
