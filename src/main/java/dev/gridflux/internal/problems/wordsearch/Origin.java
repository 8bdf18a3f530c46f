package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import java.util.Locale;

/** The corner that is {@code (0, 0)}. */
enum Origin {
    BOTTOM_LEFT,
    TOP_LEFT;

    static Origin read(JobMembers members) {
        JobMember member = members.optional("origin");
        if (member == null) {
            return BOTTOM_LEFT;
        }
        String name = member.value().isString() && member.value().length() < 100 ? member.string() : "";
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "bottom-left" -> BOTTOM_LEFT;
            case "top-left" -> TOP_LEFT;
            default -> throw member.expected("\"bottom-left\" or \"top-left\"");
        };
    }

    /** Turns a row into its y, or a y into its row. */
    int flip(int rowOrY, int rows) {
        return this == TOP_LEFT ? rowOrY : rows - 1 - rowOrY;
    }
}
