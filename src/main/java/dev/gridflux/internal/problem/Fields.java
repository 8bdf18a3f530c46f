package dev.gridflux.internal.problem;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.BitRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's fields by name. A field that is {@code null} is absent. */
public final class Fields {
    private final List<JsonValue.Member> members;

    /** The names' hashes. A small job is asked for a dozen names, and comparing them as text is much of its cost. */
    private final int[] hashes;

    private final @Nullable BitRows bitRows;

    public Fields(List<JsonValue.Member> members) {
        this(members, null);
    }

    public Fields(List<JsonValue.Member> members, @Nullable BitRows bitRows) {
        this.members = members;
        this.bitRows = bitRows;
        hashes = new int[members.size()];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = members.get(i).name().hashCode();
        }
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
        for (int i = 0; i < hashes.length; i++) {
            if (hashes[i] == hash && members.get(i).name().equals(name)) {
                return new Field(name, members.get(i).value());
            }
        }
        return null;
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
