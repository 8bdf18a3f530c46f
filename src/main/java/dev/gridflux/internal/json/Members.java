package dev.gridflux.internal.json;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a job's JSON object, in order. Values are strings, numbers, booleans, JSON, or lists of those. It is
 * immutable, and a changed copy shares the values.
 */
public final class Members {
    private final String[] names;
    private final Object[] values;

    /** A value that is already one line of JSON, in parts so that a long one need not be copied to join them. */
    public record Json(List<byte[]> utf8) {}

    private Members(String[] names, Object[] values) {
        this.names = names;
        this.values = values;
    }

    public static Members of(String problem) {
        return new Members(new String[] {"problem"}, new Object[] {problem});
    }

    public Members with(String name, Object value) {
        int index = indexOf(name);
        int size = Math.max(names.length, index + 1);
        Members changed = new Members(Arrays.copyOf(names, size), Arrays.copyOf(values, size));
        changed.names[index] = name;
        changed.values[index] = value instanceof List<?> list ? List.copyOf(list) : requireNonNull(value, name);
        return changed;
    }

    /** With each member of this object. */
    public Members withAll(JsonValue object) {
        Members changed = this;
        for (JsonValue.Member member : object.members(Integer.MAX_VALUE)) {
            changed = changed.with(member.name(), member.value());
        }
        return changed;
    }

    public Members without(String... unwanted) {
        int[] kept = IntStream.range(0, names.length)
                .filter(index -> !List.of(unwanted).contains(names[index]))
                .toArray();
        return new Members(
                IntStream.of(kept).mapToObj(index -> names[index]).toArray(String[]::new),
                IntStream.of(kept).mapToObj(index -> values[index]).toArray());
    }

    public @Nullable Object get(String name) {
        int index = indexOf(name);
        return index < names.length ? values[index] : null;
    }

    public byte[] toJson() {
        Output out = new Output();
        for (int index = 0; index < names.length; index++) {
            write(
                    values[index],
                    out.raw(index == 0 ? '{' : ',').string(names[index]).raw(':'));
        }
        return out.raw('}').toByteArray();
    }

    /** The next free index if there is no such member. */
    private int indexOf(String name) {
        int index = 0;
        while (index < names.length && !names[index].equals(name)) {
            index++;
        }
        return index;
    }

    private static void write(Object value, Output out) {
        if (value instanceof String text) {
            out.string(text);
        } else if (value instanceof Integer number) {
            out.number(number);
        } else if (value instanceof JsonValue json) {
            out.raw(json.compact());
        } else if (value instanceof Json json) {
            // With room for the members after it, or the buffer would double.
            out.reserve(json.utf8.stream().mapToInt(part -> part.length).sum() + 256);
            json.utf8.forEach(out::raw);
        } else if (value instanceof List<?> list) {
            out.raw('[');
            for (int i = 0; i < list.size(); i++) {
                write(list.get(i), i == 0 ? out : out.raw(','));
            }
            out.raw(']');
        } else {
            out.raw(value.toString());
        }
    }
}
