package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a job's JSON object, in order. Values are strings, numbers, booleans, JSON, or lists of those. */
final class Members {
    private final Map<String, Object> values;

    private Members(Map<String, Object> values) {
        this.values = values;
    }

    static Members of(String problem) {
        return new Members(Map.of("problem", problem));
    }

    Members with(String name, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.put(name, value instanceof List<?> list ? List.copyOf(list) : requireNonNull(value, name));
        return new Members(changed);
    }

    @Nullable
    Object get(String name) {
        return values.get(name);
    }

    /** A value that is already one line of JSON, in parts so that a long one need not be copied to join them. */
    record Json(List<byte[]> utf8) {
        int size() {
            return utf8.stream().mapToInt(part -> part.length).sum();
        }
    }

    Members without(String name) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.remove(name);
        return new Members(changed);
    }

    byte[] toJson() {
        int written = values.get("grid") instanceof Json bits ? bits.size() : 0;
        Output out = new Output(written + 256);
        char separator = '{';
        for (Map.Entry<String, Object> member : values.entrySet()) {
            write(member.getValue(), out.raw(separator).string(member.getKey()).raw(':'));
            separator = ',';
        }
        return out.raw('}').toByteArray();
    }

    private static void write(Object value, Output out) {
        if (value instanceof String text) {
            out.string(text);
        } else if (value instanceof JsonValue json) {
            out.raw(json.compact());
        } else if (value instanceof Json json) {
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
