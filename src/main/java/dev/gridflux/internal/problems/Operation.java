package dev.gridflux.internal.problems;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Fields;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/**
 * One value of a job's {@code op}.
 *
 * @param fields the fields that it takes besides the envelope's, {@code input} among them
 * @param validator reads the fields into a task, or throws a {@code JobException}. It {@linkplain Fields#claim claims}
 *     the memory that reading, solving and the answer take together, but for what the task asks its {@link TaskThread} for; a fixed 256 KiB per running job need not be counted.
 */
public record Operation<T extends Task<?>>(String name, List<String> fields, BiFunction<Fields, Limits, T> validator) {
    /** For one whose memory shows at a glance at fields that may be invalid. */
    public Operation(
            String name,
            List<String> fields,
            ToLongFunction<Fields> workingBytes,
            BiFunction<Fields, Limits, T> validator) {
        this(name, fields, (given, limits) -> {
            given.claim(workingBytes.applyAsLong(given));
            return validator.apply(given, limits);
        });
    }
}
