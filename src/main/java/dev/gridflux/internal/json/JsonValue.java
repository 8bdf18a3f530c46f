package dev.gridflux.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A view of one well-formed JSON value inside a byte array, decoded only when asked. It keeps the whole array alive,
 * so whatever outlives a job's line must copy what it needs. Asking for the wrong kind is the caller's bug.
 */
public final class JsonValue {
    /** The deepest nesting that {@link #parse} can be asked to allow: scanning is recursive. */
    public static final int MAX_DEPTH = 256;

    private static final int EXCERPT_BYTES = 60;
    private static final int MAX_NUMBER_CHARS = 64;
    private static final int MOST_KEPT_MEMBERS = 8;

    private final byte[] bytes;
    private final int start;
    private final int end;

    /** The first members of an object, if they were found while it was checked. */
    private final @Nullable List<Member> members;

    private JsonValue(byte[] bytes, int start, int end) {
        this(bytes, start, end, null);
    }

    private JsonValue(byte[] bytes, int start, int end, @Nullable List<Member> members) {
        this.members = members;
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    /** The one value in {@code [from, to)}, or a {@link MalformedJsonException}. */
    public static JsonValue parse(byte[] bytes, int from, int to, int maxDepth) {
        int start = Bytes.skipSpace(bytes, from, to);
        JsonValue object = object(bytes, start, to, maxDepth, MOST_KEPT_MEMBERS, true);
        int end = object != null ? object.end : JsonScanner.value(bytes, start, to, maxDepth);
        if (end == JsonScanner.TOO_DEEP) {
            throw MalformedJsonException.tooDeep(maxDepth);
        }
        if (end < 0) {
            throw MalformedJsonException.explain(bytes, from, to);
        }
        int rest = Bytes.skipSpace(bytes, end, to);
        if (rest < to) {
            throw MalformedJsonException.textAfter(rest - from);
        }
        return object != null ? object : new JsonValue(bytes, start, end);
    }

    public static JsonValue parse(byte[] bytes) {
        return parse(bytes, 0, bytes.length, MAX_DEPTH);
    }

    public static JsonValue parse(String json) {
        return parse(json.getBytes(UTF_8));
    }

    /**
     * The members of the one object in {@code [from, to)}, checked and found in the same pass; null if anything else
     * is there, in which case {@link #parse} says what. A member that is {@code null} counts as absent. Members past
     * {@code most} are checked but not returned.
     */
    public static @Nullable List<Member> parseMembers(byte[] bytes, int from, int to, int maxDepth, int most) {
        JsonValue object = object(bytes, Bytes.skipSpace(bytes, from, to), to, maxDepth, most, true);
        return object != null && Bytes.skipSpace(bytes, object.end, to) == to ? object.members : null;
    }

    /** The objects in an {@code outermost} one keep their members too, since one may hold a field's bits. */
    private static @Nullable JsonValue object(
            byte[] bytes, int start, int to, int maxDepth, int most, boolean outermost) {
        if (start == to || bytes[start] != '{' || maxDepth == 0) {
            return null;
        }
        List<Member> members = new ArrayList<>();
        int at = Bytes.skipSpace(bytes, start + 1, to);
        if (at == to || bytes[at] != '}') {
            at = start;
            do {
                JsonValue name = scan(bytes, at + 1, to, 0);
                int from = afterColon(name, to);
                if (name == null || from < 0) {
                    return null;
                }
                String text = name.length() > EXCERPT_BYTES * 6 ? name.excerpt() : name.name();
                from = Bytes.skipSpace(bytes, from, to);
                JsonValue value = outermost && from < to && bytes[from] == '{'
                        ? object(bytes, from, to, maxDepth - 1, MOST_KEPT_MEMBERS, false)
                        : scan(bytes, from, to, maxDepth - 1);
                if (value == null) {
                    return null;
                }
                if (members.size() < most && !value.isNull()) {
                    members.add(new Member(text, value));
                }
                at = Bytes.skipSpace(bytes, value.end, to);
            } while (at < to && bytes[at] == ',');
        }
        return at < to && bytes[at] == '}' ? new JsonValue(bytes, start, at + 1, members) : null;
    }

    /** The first member of this name in the object at the start of {@code bytes}. What follows it is not looked at. */
    public static @Nullable JsonValue findMember(byte[] bytes, String wanted) {
        return findMember(bytes, 0, bytes.length, wanted);
    }

    /** The same in {@code [from, to)}. */
    public static @Nullable JsonValue findMember(byte[] bytes, int from, int to, String wanted) {
        for (int at = Bytes.skipSpace(bytes, from, to); at < to && (bytes[at] == '{' || bytes[at] == ','); ) {
            JsonValue name = scan(bytes, at + 1, to, 0);
            int start = afterColon(name, to);
            JsonValue value = start < 0 ? null : scan(bytes, start, to, MAX_DEPTH);
            if (name == null || value == null || name.name().equals(wanted)) {
                return value;
            }
            at = Bytes.skipSpace(bytes, value.end, to);
        }
        return null;
    }

    /** The index after the colon that follows a member's name, or -1. */
    private static int afterColon(@Nullable JsonValue name, int to) {
        if (name == null || !name.isString()) {
            return -1;
        }
        int colon = Bytes.skipSpace(name.bytes, name.end, to);
        return colon < to && name.bytes[colon] == ':' ? colon + 1 : -1;
    }

    private static @Nullable JsonValue scan(byte[] bytes, int from, int to, int maxDepth) {
        int start = Bytes.skipSpace(bytes, from, to);
        int end = JsonScanner.value(bytes, start, to, maxDepth);
        return end < 0 ? null : new JsonValue(bytes, start, end);
    }

    /** A member of an object. A name longer than any that is known is cut short. */
    public record Member(String name, JsonValue value) {}

    public boolean isString() {
        return bytes[start] == '"';
    }

    public boolean isArray() {
        return bytes[start] == '[';
    }

    public boolean isObject() {
        return bytes[start] == '{';
    }

    public boolean isNull() {
        return bytes[start] == 'n';
    }

    public boolean isTrue() {
        return bytes[start] == 't';
    }

    public boolean isBoolean() {
        return isTrue() || bytes[start] == 'f';
    }

    public boolean isNumber() {
        return bytes[start] == '-' || (bytes[start] >= '0' && bytes[start] <= '9');
    }

    /** This string's text. */
    public String string() {
        return JsonStrings.decode(bytes, start + 1, end - 1);
    }

    /** As {@link #string}, but quicker for a text that comes again and again. */
    public String name() {
        return Names.decode(bytes, start + 1, end - 1);
    }

    /** The whole number written as {@code 9}, {@code 9.0} or {@code "9"}, if this is one and it fits a long. */
    public OptionalLong wholeNumber() {
        long plain = 0;
        int at = start;
        while (at < end && at - start < 18 && bytes[at] >= '0' && bytes[at] <= '9') {
            plain = plain * 10 + (bytes[at++] - '0');
        }
        if (at == end) {
            return OptionalLong.of(plain);
        }
        if (length() > MAX_NUMBER_CHARS || !(isNumber() || isString())) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(new BigDecimal(isString() ? string().strip() : toString()).longValueExact());
        } catch (NumberFormatException | ArithmeticException notWhole) {
            return OptionalLong.empty();
        }
    }

    /** The fast path for an array of so many numbers, each of up to nine digits and nothing else. False for any other value. */
    public boolean readDigitsInto(int[] numbers) {
        int at = start;
        for (int i = 0; i < numbers.length; i++) {
            if (bytes[at] != (i == 0 ? '[' : ',')) {
                return false;
            }
            int from = Bytes.skipSpace(bytes, at + 1, end);
            numbers[i] = 0;
            for (at = from; at - from < 9 && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
                numbers[i] = 10 * numbers[i] + bytes[at] - '0';
            }
            if (at == from) {
                return false;
            }
        }
        return bytes[at] == ']';
    }

    /** This array's elements, found one by one. */
    public Iterable<JsonValue> elements() {
        return () -> new Iterator<>() {
            private @Nullable JsonValue next = scan(bytes, start + 1, end, MAX_DEPTH);

            @Override
            public boolean hasNext() {
                return next != null;
            }

            @Override
            public JsonValue next() {
                JsonValue current = next;
                if (current == null) {
                    throw new NoSuchElementException();
                }
                next = scan(bytes, Bytes.skipSpace(bytes, current.end, end) + 1, end, MAX_DEPTH);
                return current;
            }
        };
    }

    /** This object's first {@code most} members in order, repeats included and nulls left out. */
    public List<Member> members(int most) {
        return members != null && members.size() < MOST_KEPT_MEMBERS && members.size() <= most
                ? members
                : requireNonNull(parseMembers(bytes, start, end, MAX_DEPTH, most), "not an object");
    }

    /** This object's members by name, without the nulls. For objects that the project itself wrote. */
    public Map<String, JsonValue> toMap() {
        Map<String, JsonValue> byName = new LinkedHashMap<>();
        for (Member member : members(Integer.MAX_VALUE)) {
            byName.put(member.name(), member.value());
        }
        return byName;
    }

    /** The array behind this view, for fast paths. Not to be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** The index of the value's first byte: its quote or bracket, if it has one. */
    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    /** A copy of the value as written, less the white space between its tokens: always a single line. */
    public byte[] compact() {
        return requireNonNull(compact(length()));
    }

    /** As {@link #compact()}, or null if that is longer than {@code maxBytes} before its line separators are escaped. */
    public byte @Nullable [] compact(int maxBytes) {
        if (!isArray() && !isObject()) {
            return length() > maxBytes ? null : Output.onOneLine(Arrays.copyOfRange(bytes, start, end));
        }
        Output copy = new Output(Math.min(length(), 4096));
        for (int at = Bytes.skipSpace(bytes, start, end); at < end; ) {
            int next = bytes[at] == '"' ? JsonScanner.value(bytes, at, end, 0) : at + 1;
            if (copy.size() + next - at > maxBytes) {
                return null;
            }
            copy.raw(bytes, at, next);
            at = Bytes.skipSpace(bytes, next, end);
        }
        return Output.onOneLine(copy.toByteArray());
    }

    /** The start of the value as written, for messages. */
    public String excerpt() {
        int cut = Math.min(end, start + EXCERPT_BYTES);
        while (cut < end && (bytes[cut] & 0xC0) == 0x80) {
            cut--;
        }
        return new String(bytes, start, cut - start, UTF_8).replaceAll("\\s*[\r\n]\\s*", " ")
                + (cut < end ? "..." : "");
    }

    /** The value as written. */
    @Override
    public String toString() {
        return new String(bytes, start, length(), UTF_8);
    }
}
