package dev.gridflux.api;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.PluginJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** An object in a result line, being read. Unknown members are ignored, since releases may add them. */
final class Reading {
    private final JsonValue object;
    private final List<JsonValue.Member> members;

    Reading(JsonValue object) {
        members = expect(object, object.isObject(), "an object").members(Integer.MAX_VALUE);
        this.object = object;
    }

    /** What a user's own mapper has parsed. */
    static Reading of(Map<String, Object> members) {
        return new Reading(JsonValue.parse(PluginJson.MAPPER.writeValueAsBytes(members)));
    }

    JsonValue json() {
        return object;
    }

    Optional<JsonValue> optional(String name) {
        for (JsonValue.Member member : members) {
            if (member.name().equals(name)) {
                return Optional.of(member.value());
            }
        }
        return Optional.empty();
    }

    JsonValue get(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException("the result has no " + name));
    }

    String string(String name) {
        return string(get(name));
    }

    long number(String name) {
        return number(get(name));
    }

    boolean flag(String name) {
        return get(name).isTrue();
    }

    /** The elements of an array member, each converted. */
    <T> List<T> list(String name, Function<JsonValue, T> convert) {
        JsonValue array = get(name);
        List<T> list = new ArrayList<>();
        expect(array, array.isArray(), "an array").elements().forEach(element -> list.add(convert.apply(element)));
        return Collections.unmodifiableList(list);
    }

    /** The answer in its problem's text format, present if the job gave text. */
    Optional<String> output() {
        return optional("output").map(Reading::string);
    }

    static String string(JsonValue value) {
        return expect(value, value.isString(), "a string").string();
    }

    static long number(JsonValue value) {
        OptionalLong number = value.wholeNumber();
        expect(value, number.isPresent(), "a whole number");
        return number.getAsLong();
    }

    private static JsonValue expect(JsonValue value, boolean holds, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("the result has " + value.excerpt() + " in place of " + expected);
        }
        return value;
    }
}
