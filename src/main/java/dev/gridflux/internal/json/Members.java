package dev.gridflux.internal.json;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The members of a job's JSON object, in order. Values are strings, numbers, booleans, JSON, or lists, maps or suppliers of those. It is
 * immutable, and a changed copy shares the values.
 */
public final class Members {
    private final String[] names;
    private final Object[] values;

    /** A value that is already one line of JSON, in parts so that a long one need not be copied to join them. */
    public record Json(List<byte[]> utf8) {}

    /** A value that is not written. It lets the jobs that were made from one job share what a client works out from it. */
    public static final class Memo {
        @GuardedBy("this")
        private @Nullable Object value;

        public synchronized <T> T get(Class<T> type, Supplier<T> compute) {
            if (value == null) {
                value = compute.get();
            }
            return type.cast(value);
        }
    }

    public static Members ofJob(HasMembers job) {
        return job.members;
    }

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
        return filter(name -> !Arrays.asList(unwanted).contains(name));
    }

    public Members filter(Predicate<String> wanted) {
        String[] keptNames = new String[names.length];
        Object[] keptValues = new Object[names.length];
        int count = 0;
        for (int index = 0; index < names.length; index++) {
            if (wanted.test(names[index])) {
                keptNames[count] = names[index];
                keptValues[count++] = values[index];
            }
        }
        return new Members(Arrays.copyOf(keptNames, count), Arrays.copyOf(keptValues, count));
    }

    public @Nullable Object get(String name) {
        int index = indexOf(name);
        return index < names.length ? values[index] : null;
    }

    public byte[] toJson() {
        Output out = new Output();
        for (int index = 0; index < names.length; index++) {
            if (!(values[index] instanceof Memo)) {
                write(
                        values[index],
                        out.raw(index == 0 ? '{' : ',').string(names[index]).raw(':'));
            }
        }
        return out.raw('}').toByteArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Members members && written().equals(members.written()));
    }

    @Override
    public int hashCode() {
        return written().hashCode();
    }

    private Map<String, ByteBuffer> written() {
        Map<String, ByteBuffer> byName = new HashMap<>();
        for (int index = 0; index < names.length; index++) {
            Output out = new Output();
            write(values[index] instanceof Memo ? "" : values[index], out);
            byName.put(names[index], ByteBuffer.wrap(out.take()));
        }
        return byName;
    }

    /** The next free index if there is no such member. */
    private int indexOf(String name) {
        int index = 0;
        while (index < names.length && !names[index].equals(name)) {
            index++;
        }
        return index;
    }

    /** The common types come first, since it is slow to find that a value lacks an interface. */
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
        } else if (value instanceof Supplier<?> later) {
            write(later.get(), out);
        } else if (value instanceof Map<?, ?> map) {
            out.raw('{');
            int start = out.size();
            map.forEach((name, member) -> write(
                    member,
                    out.raw(out.size() == start ? "" : ",")
                            .string(name.toString())
                            .raw(':')));
            out.raw('}');
        } else {
            out.raw(value.toString());
        }
    }
}
