package dev.gridflux.internal.formats;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Shorthand for the failures that validation reports. */
public final class Errors {
    private static final int QUOTED_CHARACTERS = 40;
    private static final int LONGEST_NAME = 80;
    private static final int SHORTEST_WORD = 4;

    private Errors() {}

    public static JobException invalid(String member, String message) {
        return JobException.of(ErrorCode.INVALID_JOB, member, message);
    }

    public static JobException tooLarge(String member, String message) {
        return JobException.of(ErrorCode.TOO_LARGE, member, message);
    }

    /** A user's text, safe for a message, a log or a terminal: quoted, cut short, the invisible spelled out. */
    public static String quote(CharSequence text) {
        StringBuilder quoted = new StringBuilder("'");
        int at = 0;
        for (int count = 0; at < text.length() && count < QUOTED_CHARACTERS; count++) {
            int c = Character.codePointAt(text, at);
            at += Character.charCount(c);
            if (isInvisible(c)) {
                quoted.append(String.format("<U+%04X>", c));
            } else {
                quoted.appendCodePoint(c);
            }
        }
        return quoted.append(at < text.length() ? "...'" : "'").toString();
    }

    private static boolean isInvisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            case Character.SPACE_SEPARATOR -> c != ' ';
            default -> false;
        };
    }

    /** "; did you mean X?" for the known name most like a misspelt one, or nothing if none is much like it. */
    public static String suggestion(String given, Collection<String> known) {
        // What all names start with, such as GRIDFLUX_, makes no two of them alike.
        String prefix = given.substring(0, given.indexOf('_') + 1);
        int from = known.stream().allMatch(name -> name.startsWith(prefix)) ? prefix.length() : 0;
        String letters = letters(given.substring(from, Math.min(given.length(), from + LONGEST_NAME)));
        return known.stream()
                .filter(name -> isNear(letters, letters(name.substring(from))))
                .max(Comparator.comparingDouble(name -> similarity(letters, letters(name.substring(from)))))
                .map(nearest -> "; did you mean " + nearest + "?")
                .orElse("");
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    private static boolean isNear(String a, String b) {
        boolean wordInCommon = Math.min(a.length(), b.length()) >= SHORTEST_WORD && (a.contains(b) || b.contains(a));
        return wordInCommon || similarity(a, b) > 2.0 / 3;
    }

    /** The share of both names that their longest common subsequence takes. */
    private static double similarity(String a, String b) {
        int[] common = new int[b.length() + 1];
        for (int i = 0; i < a.length(); i++) {
            int diagonal = 0;
            for (int j = 1; j <= b.length(); j++) {
                int above = common[j];
                common[j] = a.charAt(i) == b.charAt(j - 1) ? diagonal + 1 : Math.max(above, common[j - 1]);
                diagonal = above;
            }
        }
        return 2.0 * common[b.length()] / (a.length() + b.length());
    }

    /** "1 pawn", "2 pawns". */
    public static String counted(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
