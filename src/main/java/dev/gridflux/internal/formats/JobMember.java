package dev.gridflux.internal.formats;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** A member of a job, or an element of one. Each reader throws an {@code invalid_job} that names the member. */
public record JobMember(String name, JsonValue value) {
    public String string() {
        if (!value.isString()) {
            throw expected("a string");
        }
        return value.string();
    }

    /** A boolean or a short string, in lower case, since spreadsheets and shells write it in any. Anything else is empty. */
    public String word() {
        if (value.isBoolean()) {
            return String.valueOf(value.isTrue());
        }
        return value.isString() && value.length() < 64 ? value.string().strip().toLowerCase(Locale.ROOT) : "";
    }

    public boolean bool() {
        return switch (word()) {
            case "true" -> true;
            case "false" -> false;
            default -> throw expected("true or false");
        };
    }

    /** A whole number within the bounds, both included. */
    public int integer(int least, int most) {
        OptionalLong number = value.wholeNumber();
        if (number.isEmpty() || number.getAsLong() < least || number.getAsLong() > most) {
            throw expected("a whole number from " + least + " to " + most);
        }
        return (int) number.getAsLong();
    }

    /** Exactly two whole numbers. {@code shape} shows them to the user, as in "[x, y]". */
    public int[] pair(String shape) {
        int[] pair = new int[2];
        if (!readInto(pair)) {
            throw expected("two whole numbers, " + shape);
        }
        return pair;
    }

    /** Exactly so many. {@code expectation} says that to the user. */
    public int[] wholeNumbers(int count, String expectation) {
        int[] numbers = new int[count];
        if (!readInto(numbers)) {
            throw expected(expectation);
        }
        return numbers;
    }

    private boolean readInto(int[] numbers) {
        if (value.readDigitsInto(numbers)) {
            return true;
        }
        int count = 0;
        if (value.isArray()) {
            for (JsonValue element : value.elements()) {
                long number = element.wholeNumber().orElse(Long.MAX_VALUE);
                if (count == numbers.length || number != (int) number) {
                    return false;
                }
                numbers[count++] = (int) number;
            }
        }
        return count == numbers.length;
    }

    /** An array of strings whose count is within the bounds, both included. */
    public List<String> strings(int least, int most) {
        List<String> strings = new ArrayList<>();
        if (value.isArray()) {
            for (JsonValue element : value.elements()) {
                if (!element.isString()) {
                    throw invalid("entry " + (strings.size() + 1) + " of " + name + " must be a string, not "
                            + element.excerpt());
                }
                if (strings.size() == most) {
                    throw invalid(name + " has more than " + most + " entries, which is the most allowed");
                }
                strings.add(element.string());
            }
        }
        if (!value.isArray() || strings.size() < least) {
            throw expected("an array of " + least + " to " + most + " strings");
        }
        return strings;
    }

    public JobException expected(String what) {
        return invalid(name + " must be " + what + ", not " + value.excerpt());
    }

    public JobException invalid(String message) {
        return Errors.invalid(name, message);
    }
}
