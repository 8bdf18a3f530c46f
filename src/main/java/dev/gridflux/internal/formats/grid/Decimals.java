package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Digits as spreadsheets and numeric libraries write them: {@code 1.0}, {@code 1.}, {@code 1E+00}, {@code 1,0}. */
final class Decimals {
    private static final Pattern WHOLE = Pattern.compile("\\d(?:\\.0*+(?:[eE]\\+00)?|[eE]\\+00)");

    /** Beside cells of one character only, since a number with a dot is otherwise a bullet, or packed cells. */
    private static final Pattern CELL = Pattern.compile("(?:" + WHOLE + "|\\d++|[!-~\\u2423])");

    private static final Pattern ROW = row(CELL.pattern(), "[\\h,;\\x1F]");

    /** A comma is a decimal one only where something else divides the cells. */
    private static final Pattern ROW_WITH_COMMAS = row("\\d,0++", "[;\\t\\x1F]");

    private Decimals() {}

    private static Pattern row(String cell, String gap) {
        return Pattern.compile(cell + "(?:" + gap + "++" + cell + ")++");
    }

    static boolean isWhole(CharSequence text, int from, int to) {
        return to - from > 1
                && ".eE".indexOf(text.charAt(from + 1)) >= 0
                && WHOLE.matcher(text).region(from, to).matches();
    }

    /** Whether a row that is given cell by cell is one that {@link #shorten} would change if it were text. */
    static boolean areShortenedIn(JsonValue row) {
        if (Bytes.indexOf(row.bytes(), row.start(), row.end(), '.') < 0
                && Bytes.indexOf(row.bytes(), row.start(), row.end(), '+') < 0) {
            return false;
        }
        Matcher allowed = CELL.matcher("");
        for (JsonValue cell : row.elements()) {
            String text = (cell.isString() ? cell.string() : cell.toString()).strip();
            if (!text.isEmpty() && !allowed.reset(text).matches()) {
                return false;
            }
        }
        return true;
    }

    /** In each row of such numbers, puts spaces in place of all but their digit. */
    static void shorten(StringBuilder text) {
        Characters characters = new Characters(text);
        Matcher row = ROW.matcher(text);
        Matcher rowWithCommas = ROW_WITH_COMMAS.matcher(text);
        for (int start = characters.skipSeparators(0, text.length()); start < text.length(); ) {
            int end = characters.skipSeparatorsBack(start, characters.lineEnd(start, text.length()));
            if (rowWithCommas.region(start, end).matches()) {
                eraseFractions(text, start, end, ",");
            } else if (hasPoint(text, start, end) && row.region(start, end).matches()) {
                eraseFractions(text, start, end, ".eE");
            }
            start = characters.skipSeparators(end, text.length());
        }
    }

    private static boolean hasPoint(CharSequence text, int from, int to) {
        int at = from + 1;
        while (at < to && (".+".indexOf(text.charAt(at)) < 0 || Characters.isSeparator(text.charAt(at - 1)))) {
            at++;
        }
        return at < to;
    }

    private static void eraseFractions(StringBuilder text, int from, int to, String points) {
        boolean inFraction = false;
        for (int at = from + 1; at < to; at++) {
            char c = text.charAt(at);
            inFraction = inFraction
                    ? !Characters.isSeparator(c)
                    : points.indexOf(c) >= 0 && Character.isDigit(text.charAt(at - 1));
            if (inFraction) {
                text.setCharAt(at, ' ');
            }
        }
    }
}
