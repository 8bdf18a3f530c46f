package dev.gridflux.internal.problems.plugin;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.JsonValue;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Jackson's complaints in the words of the protocol: a client knows JSON, not the plug-in's classes. */
final class BindingFaults {
    private static final Map<List<Class<?>>, String> KINDS = Map.of(
            List.of(byte.class, Byte.class), wholeNumber(Byte.MAX_VALUE),
            List.of(short.class, Short.class), wholeNumber(Short.MAX_VALUE),
            List.of(int.class, Integer.class), wholeNumber(Integer.MAX_VALUE),
            List.of(long.class, Long.class), wholeNumber(Long.MAX_VALUE),
            List.of(BigInteger.class), "a whole number of up to 1000 digits",
            List.of(boolean.class, Boolean.class), "true or false",
            List.of(char.class, Character.class), "one character",
            List.of(String.class), "a string",
            List.of(byte[].class), "a Base64 string");

    private BindingFaults() {}

    static String describe(JacksonException fault, byte[] question) {
        StringBuilder path = new StringBuilder();
        JsonValue value = JsonValue.parse(question);
        for (JacksonException.Reference step : fault.getPath()) {
            String name = step.getPropertyName();
            path.append(name == null ? "[" + step.getIndex() + "]" : path.isEmpty() ? name : "." + name);
            value = value == null ? null : child(value, step);
        }
        if (fault instanceof UnrecognizedPropertyException unknown) {
            List<String> known =
                    unknown.getKnownPropertyIds().stream().map(String::valueOf).toList();
            return Errors.quote(path) + " is not a field" + Errors.suggestion(unknown.getPropertyName(), known);
        }
        if (value == null) {
            return path + " is missing";
        }
        return fault instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? path + " must be " + kind(mismatch.getTargetType()) + ", not " + value.excerpt()
                : path + " is not valid: " + fault.getOriginalMessage();
    }

    private static @Nullable JsonValue child(JsonValue parent, JacksonException.Reference step) {
        if (parent.isObject()) {
            return parent.toMap().get(step.getPropertyName());
        }
        return parent.isArray() && step.getIndex() >= 0
                ? StreamSupport.stream(parent.elements().spliterator(), false)
                        .skip(step.getIndex())
                        .findFirst()
                        .filter(element -> !element.isNull())
                        .orElse(null)
                : parent;
    }

    private static String kind(Class<?> type) {
        for (Map.Entry<List<Class<?>>, String> kind : KINDS.entrySet()) {
            if (kind.getKey().contains(type)) {
                return kind.getValue();
            }
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a number within the range of a " + type.getSimpleName();
        }
        if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return type.isRecord() || Map.class.isAssignableFrom(type) ? "an object" : "a valid " + type.getSimpleName();
    }

    private static String wholeNumber(long most) {
        return "a whole number from " + (-most - 1) + " to " + most;
    }
}
