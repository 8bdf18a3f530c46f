package dev.gridflux.internal.problem;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.BitRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's fields by name. A field that is {@code null} is absent. */
public final class Fields {
    /** A small job is asked for a dozen names. A chain is quicker to search, and for the JIT to compile, than a list. */
    private record Entry(
            int hash,
            String name,
            JsonValue value,
            @Nullable Entry next) {}

    private final @Nullable Entry first;
    private final @Nullable BitRows bitRows;

    public Fields(List<JsonValue.Member> members) {
        this(members, null);
    }

    public Fields(List<JsonValue.Member> members, @Nullable BitRows bitRows) {
        this.bitRows = bitRows;
        Entry chain = null;
        for (int i = members.size() - 1; i >= 0; i--) {
            JsonValue.Member member = members.get(i);
            chain = new Entry(member.name().hashCode(), member.name(), member.value(), chain);
        }
        first = chain;
    }

    /** The fields of a JSON object. */
    public static Fields of(JsonValue object) {
        return new Fields(object.members(Integer.MAX_VALUE));
    }

    /** What was taken out of one of the fields, for a problem that {@linkplain Problem#takesBitRows takes that}. */
    public @Nullable BitRows bitRows() {
        return bitRows;
    }

    public @Nullable Field optional(String name) {
        int hash = name.hashCode();
        for (Entry entry = first; entry != null; entry = entry.next) {
            if (entry.hash == hash && entry.name.equals(name)) {
                return new Field(name, entry.value);
            }
        }
        return null;
    }

    /** How many of these are present. */
    public int count(List<String> names) {
        int count = 0;
        for (String name : names) {
            count += optional(name) == null ? 0 : 1;
        }
        return count;
    }

    public Field required(String name) {
        Field field = optional(name);
        if (field == null) {
            throw Errors.invalid(name, name + " is missing");
        }
        return field;
    }

    /** How many bytes of JSON the field takes; 0 if it is absent. */
    public int sizeBytes(String name) {
        Field field = optional(name);
        return field == null ? 0 : field.value().length();
    }

    /** The field {@code input}, if present: a string that stands in for the fields named, which must be absent. */
    public @Nullable Field inputInPlaceOf(String... names) {
        Field input = optional("input");
        if (input == null) {
            return null;
        }
        for (String name : names) {
            if (optional(name) != null) {
                throw Errors.invalid(name, name + " cannot be given together with input, which already holds it");
            }
        }
        if (!input.value().isString()) {
            throw input.expected("a string in the problem's text format");
        }
        return input;
    }
}
