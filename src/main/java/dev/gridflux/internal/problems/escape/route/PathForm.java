package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.Field;
import java.util.Locale;

/** A job's field {@code path}: how its result shows the route. */
public enum PathForm {
    NONE,
    CELLS,
    STEPS,
    WAYPOINTS;

    public static PathForm read(Field path) {
        return switch (word(path)) {
            case "true" -> CELLS;
            case "false" -> NONE;
            case "steps" -> STEPS;
            case "waypoints" -> WAYPOINTS;
            default -> throw path.expected("true or false, \"steps\" or \"waypoints\"");
        };
    }

    /** Spreadsheets and shells write a boolean as a string, in any letter case. */
    private static String word(Field path) {
        if (path.value().isBoolean()) {
            return path.value().isTrue() ? "true" : "false";
        }
        boolean isWord = path.value().isString() && path.value().length() < 64;
        return isWord ? path.string().strip().toLowerCase(Locale.ROOT) : "";
    }
}
