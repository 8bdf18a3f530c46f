package dev.gridflux.internal.formats.grid;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job's {@code grid} in any of its JSON forms: text to be read, or cells given one by one. */
public final class GridField {
    private static final Pattern ARRAY_OF_ROWS = Pattern.compile("\\s*+\\[\\s*+[\\[\"]");

    private final Field field;

    /** Of an array, it is made when it is first asked for. */
    private @Nullable String text;

    private GridField(Field field, @Nullable String text) {
        this.field = field;
        this.text = text;
    }

    public static GridField of(Field field) {
        if (field.value().isArray()) {
            return new GridField(field, null);
        }
        if (!field.value().isString()) {
            throw field.expected("an array of rows, or one string with line breaks");
        }
        String text = field.string();
        JsonValue array = ARRAY_OF_ROWS.matcher(text).lookingAt() ? json(text) : null;
        return array != null ? of(new Field(field.name(), array)) : new GridField(field, text);
    }

    /** The rows, one a line; null if the cells are given one by one. */
    public @Nullable String text() {
        text = text != null ? text : joinedRows(field.value());
        return text;
    }

    /** Those of an array. */
    public Iterable<JsonValue> rows() {
        return field.value().elements();
    }

    public boolean isArray() {
        return field.value().isArray();
    }

    public Grid read(CellKind kind, Fields fields, Limits limits) {
        String rows = text();
        return rows == null
                ? GridReader.read(field, kind, limits)
                : Grid.parse(Decorations.remove(rows, field.name(), kind, fields), field.name(), limits);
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
