package dev.gridflux.internal.wire;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks for in its first line. Null leaves the transport's choice as it is.
 *
 * @param heartbeat how often the server is to show that it is alive
 */
public record Hello(
        @Nullable Order order,
        @Nullable String token,
        @Nullable Duration heartbeat) {
    private static final List<String> MEMBERS = List.of("order", "token", "heartbeatMs");
    private static final long LEAST_HEARTBEAT_MILLIS = 100;
    private static final long MOST_HEARTBEAT_MILLIS = 3_600_000;

    public Hello(@Nullable Order order, @Nullable String token) {
        this(order, token, null);
    }

    /** Throws an {@link IllegalArgumentException} that names the fault and never repeats a token. */
    public static Hello read(JsonValue hello) {
        if (!hello.isObject()) {
            throw new IllegalArgumentException("hello must be an object");
        }
        Map<String, JsonValue> given = hello.toMap();
        try {
            JobMembers.of(hello).requireOnly(MEMBERS, "hello");
        } catch (JobException fault) {
            throw new IllegalArgumentException(fault.getMessage(), fault);
        }
        String order = string("order", given);
        return new Hello(
                order == null ? null : Order.of(order), string("token", given), heartbeat(given.get("heartbeatMs")));
    }

    /** The client's line. */
    public byte[] toLine() {
        Output out = new Output().raw("{\"hello\":{\"order\":");
        out.string(requireNonNullElse(order, Order.INPUT).wireName());
        if (token != null) {
            out.raw(",\"token\":").string(token);
        }
        if (heartbeat != null) {
            out.raw(",\"heartbeatMs\":").number(heartbeat.toMillis());
        }
        return out.raw("}}\n").toByteArray();
    }

    @Override
    public String toString() {
        return "Hello[order=" + order + "]";
    }

    private static @Nullable String string(String name, Map<String, JsonValue> given) {
        JsonValue value = given.get(name);
        if (value != null && !value.isString()) {
            throw new IllegalArgumentException(name + " must be a string");
        }
        return value == null ? null : value.string();
    }

    private static @Nullable Duration heartbeat(@Nullable JsonValue value) {
        if (value == null) {
            return null;
        }
        long millis = value.wholeNumber().orElse(0);
        if (millis < LEAST_HEARTBEAT_MILLIS || millis > MOST_HEARTBEAT_MILLIS) {
            throw new IllegalArgumentException("heartbeatMs must be a whole number from " + LEAST_HEARTBEAT_MILLIS
                    + " to " + MOST_HEARTBEAT_MILLIS + ", not " + value.excerpt());
        }
        return Duration.ofMillis(millis);
    }
}
