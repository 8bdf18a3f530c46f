package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.json.JsonValue;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** Digits as spreadsheets and numeric libraries write them: {@code 1.0}, {@code 1.}, {@code 1E+00}, {@code 1,0}. */
final class Decimals {
    private static final Pattern WHOLE = Pattern.compile("\\d(?:\\.0*+(?:[eE]\\+00)?|[eE]\\+00)");

    /** Beside cells of one character only, since a number with a dot is otherwise a bullet, or packed cells. */
    private static final Pattern CELL = Pattern.compile("(?:" + WHOLE + "|\\d++|[!-~\\u2423])");

    private static final Pattern ROW = row(CELL.pattern(), "[\\h,;\\x1F]");

    /** A comma is a decimal one only where something else divides the cells. */
    private static final Pattern ROW_WITH_COMMAS = row("\\d,0++", "[;\\t\\x1F]");

    private static final Pattern FRACTION = Pattern.compile("(?<=\\d)[.eE][0eE+]*+");
    private static final Pattern POINT = Pattern.compile("\\d(?:\\.|[eE]\\+|,0++[;\\t])");

    private Decimals() {}

    private static Pattern row(String cell, String gap) {
        return Pattern.compile(
                Characters.SEPARATOR + "*+" + cell + "(?:" + gap + "++" + cell + ")++" + Characters.SEPARATOR + "*+");
    }

    static boolean isWhole(String cell) {
        return cell.length() > 1 && WHOLE.matcher(cell).matches();
    }

    static boolean mayBeIn(String text) {
        return ".+;\t".chars().anyMatch(c -> text.indexOf(c) >= 0)
                && POINT.matcher(text).find();
    }

    /** Whether a row that is given cell by cell is one that would be {@link #shortened} if it were text. */
    static boolean areShortenedIn(JsonValue row) {
        return mayBeIn(row.toString())
                && StreamSupport.stream(row.elements().spliterator(), false)
                        .map(cell -> (cell.isString() ? cell.string() : cell.toString()).strip())
                        .allMatch(cell -> cell.isEmpty() || CELL.matcher(cell).matches());
    }

    /** A row of such numbers with only their digits; any other line as it is. */
    static String shortened(String line) {
        if (ROW_WITH_COMMAS.matcher(line).matches()) {
            return line.replaceAll(",0++", "");
        }
        return mayBeIn(line) && ROW.matcher(line).matches()
                ? FRACTION.matcher(line).replaceAll("")
                : line;
    }
}
