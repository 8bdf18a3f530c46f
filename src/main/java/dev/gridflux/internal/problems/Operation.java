package dev.gridflux.internal.problems;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/**
 * One value of a job's {@code op}.
 *
 * @param members the members that it takes besides the envelope's, {@code input} among them
 * @param validator reads the members into a task, or throws a {@code JobException}. It {@linkplain JobMembers#claim claims}
 *     the memory that reading, solving and the answer take together, but for what the task asks its
 *     {@link TaskThread} for; a fixed 256 KiB per running job need not be counted.
 */
public record Operation<T extends Task<?>>(
        String name, List<String> members, BiFunction<JobMembers, Limits, T> validator) {
    /** For one whose memory shows at a glance at members that may be invalid. */
    public Operation(
            String name,
            List<String> members,
            ToLongFunction<JobMembers> workingBytes,
            BiFunction<JobMembers, Limits, T> validator) {
        this(name, members, (given, limits) -> {
            given.claim(workingBytes.applyAsLong(given));
            return validator.apply(given, limits);
        });
    }

    /** These three mean the same for every problem, and no text format has a form for what they return. */
    public boolean hasTextAnswer() {
        return !name.equals("check") && !name.equals("read") && !name.equals("keep");
    }
}
