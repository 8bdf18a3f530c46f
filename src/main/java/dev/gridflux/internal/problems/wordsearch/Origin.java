package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import java.util.Locale;

/** The corner that is {@code (0, 0)}. */
enum Origin {
    BOTTOM_LEFT,
    TOP_LEFT;

    static Origin read(Fields fields) {
        Field field = fields.optional("origin");
        if (field == null) {
            return BOTTOM_LEFT;
        }
        String name = field.value().isString() && field.value().length() < 100 ? field.string() : "";
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "bottom-left" -> BOTTOM_LEFT;
            case "top-left" -> TOP_LEFT;
            default -> throw field.expected("\"bottom-left\" or \"top-left\"");
        };
    }

    /** Turns a row into its y, or a y into its row. */
    int flip(int rowOrY, int rows) {
        return this == TOP_LEFT ? rowOrY : rows - 1 - rowOrY;
    }
}
