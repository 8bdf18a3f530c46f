package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of a result line, being written. Jackson 2 and 3 both write a map as it is, whatever their naming rules. */
final class Writing {
    final Map<String, Object> members = new LinkedHashMap<>();

    private record RawJson(@JsonValue @JsonRawValue String text) {}

    /** A null is left out. */
    Writing with(String name, @Nullable Object value) {
        return withIf(true, name, value);
    }

    Writing withIf(boolean isPresent, String name, @Nullable Object value) {
        if (isPresent && value != null) {
            members.put(name, value);
        }
        return this;
    }

    /** JSON that is passed on unread, so that its numbers keep their digits. */
    static @Nullable Object raw(@Nullable String json) {
        return json == null ? null : new RawJson(json);
    }

    /** As the protocol has it: a whole cost has no fraction, and an infinite one is null. */
    static @Nullable Number cost(double cost) {
        if (Double.isInfinite(cost)) {
            return null;
        }
        return cost == Math.rint(cost) ? (Number) (long) cost : (Number) cost;
    }
}
