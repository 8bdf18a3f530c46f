package dev.gridflux.internal.formats;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** An object's members by name, and for a job the way to ask for its memory. A member that is {@code null} is absent. */
public final class JobMembers {
    private final List<JsonValue.Member> all;
    private final int[] hashes;

    /** A bit for the low six bits of each hash. Most names that are asked for are absent, and this says so at once. */
    private final long hashBits;

    private final LongConsumer memory;
    private final KeptStore store;

    public JobMembers(List<JsonValue.Member> all, LongConsumer memory) {
        this(all, memory, KeptStore.NONE);
    }

    public JobMembers(List<JsonValue.Member> all, LongConsumer memory, KeptStore store) {
        this.store = store;
        this.all = all;
        this.memory = memory;
        hashes = new int[all.size()];
        long bits = 0;
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = all.get(i).name().hashCode();
            bits |= 1L << hashes[i];
        }
        hashBits = bits;
    }

    /** The members of an object that needs no memory set aside. */
    public static JobMembers of(JsonValue object) {
        return new JobMembers(object.members(Integer.MAX_VALUE), bytes -> {});
    }

    /** The members of an object that may have only these, each once. */
    public static JobMembers of(JobMember object, List<String> names) {
        return new JobMembers(List.of(), bytes -> {}).within(object, names);
    }

    /** The same for one of this job's members, with the job's memory and store. */
    public JobMembers within(JobMember object, List<String> names) {
        if (!object.value().isObject()) {
            throw object.expected("an object with " + String.join(", ", names));
        }
        JobMembers members = new JobMembers(object.value().members(names.size() + 1), memory, store);
        try {
            members.requireOnly(names, object.name());
        } catch (JobException fault) {
            throw object.invalid(fault.getMessage());
        }
        return members;
    }

    /** Refuses a member that is not among these, or that is repeated. {@code owner} is whose they are. */
    public void requireOnly(Collection<String> names, String owner) {
        boolean mayRepeat = Long.bitCount(hashBits) < hashes.length;
        for (int i = 0; i < all.size(); i++) {
            String name = all.get(i).name();
            if (!names.contains(name)) {
                throw Errors.invalid(
                        name, Errors.quote(name) + " is not a field of " + owner + Errors.suggestion(name, names));
            }
            if (mayRepeat && indexOf(name, hashes[i]) < i) {
                throw Errors.invalid(name, name + " is given twice");
            }
        }
    }

    /**
     * Sets this much more memory aside for the job, until it is answered. Call it before that memory is used, and let
     * what it throws through: the job is too large, or is put off until there is room and then read again.
     */
    public void claim(long bytes) {
        memory.accept(bytes);
    }

    /** Gives back part of what was claimed, such as a reader's text. */
    public void release(long bytes) {
        memory.accept(-bytes);
    }

    /** That of the job's client. */
    public KeptStore store() {
        return store;
    }

    public @Nullable JobMember optional(String name) {
        int hash = name.hashCode();
        int index = (hashBits >>> hash & 1) == 0 ? -1 : indexOf(name, hash);
        return index < 0 ? null : new JobMember(name, all.get(index).value());
    }

    /** A small job is asked for a dozen names, and comparing their hashes first spares most of that time. */
    private int indexOf(String name, int hash) {
        for (int i = 0; i < hashes.length; i++) {
            if (hashes[i] == hash && all.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    public JobMember required(String name) {
        JobMember member = optional(name);
        if (member == null) {
            throw Errors.invalid(name, name + " is missing");
        }
        return member;
    }

    /** How many bytes of JSON the member takes; 0 if it is absent. */
    public int sizeBytes(String name) {
        JobMember member = optional(name);
        return member == null ? 0 : member.value().length();
    }

    /** The member {@code input}, if present: a string that stands in for the members named, which must be absent. */
    public @Nullable JobMember inputInPlaceOf(String... names) {
        JobMember input = optional("input");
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
