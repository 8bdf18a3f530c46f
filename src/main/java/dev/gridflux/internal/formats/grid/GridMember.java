package dev.gridflux.internal.formats.grid;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job's {@code grid} in any of its JSON forms: text to be read, or cells given one by one. */
public final class GridMember {
    private static final Pattern ARRAY_OF_ROWS = Pattern.compile("\\s*+\\[\\s*+[\\[\"]");

    private final JobMember member;

    /** Of an array, it is made when it is first asked for. */
    private @Nullable String text;

    private GridMember(JobMember member, @Nullable String text) {
        this.member = member;
        this.text = text;
    }

    public static GridMember of(JobMember member) {
        if (member.value().isArray()) {
            return new GridMember(member, null);
        }
        if (!member.value().isString()) {
            throw member.expected("an array of rows, or one string with line breaks");
        }
        String text = member.string();
        JsonValue array = ARRAY_OF_ROWS.matcher(text).lookingAt() ? json(text) : null;
        return array != null ? of(new JobMember(member.name(), array)) : new GridMember(member, text);
    }

    /** The rows, one a line; null if the cells are given one by one. */
    public @Nullable String text() {
        text = text != null ? text : joinedRows(member.value());
        return text;
    }

    /** Those of an array. */
    public Iterable<JsonValue> rows() {
        return member.value().elements();
    }

    public boolean isArray() {
        return member.value().isArray();
    }

    public Grid read(CellKind kind, JobMembers members, Limits limits) {
        String rows = text();
        return rows == null
                ? GridReader.read(member, kind, limits)
                : Grid.parse(Decorations.remove(rows, member.name(), kind, members), member.name(), limits);
    }

    /** Tools that flatten arrays export them as JSON in a string. */
    private static @Nullable JsonValue json(String text) {
        try {
            return JsonValue.parse(text);
        } catch (MalformedJsonException printedRows) {
            return null;
        }
    }

    private static @Nullable String joinedRows(JsonValue array) {
        StringBuilder rows = new StringBuilder();
        for (JsonValue row : array.elements()) {
            if (!row.isString()) {
                return null;
            }
            rows.ensureCapacity(array.length());
            rows.append(row.string()).append('\n');
        }
        return rows.toString();
    }
}
