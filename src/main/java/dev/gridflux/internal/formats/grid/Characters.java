package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.NumberScanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the lines, the separators and the characters, as a reader sees them, of one text. Used by one thread. */
public final class Characters {
    /** Divides cells where {@link Decorations} found them divided. Unlike a comma, it is in no cell's text. */
    public static final char CELL_BREAK = '\u001f';

    /** {@linkplain NumberScanner#isSpace White space}, in a regular expression. */
    public static final String SPACE = "[\\s\\p{Z}\\x1A\\x85\\uFEFF]";

    /** A {@linkplain #isSeparator separator}, in a regular expression. */
    public static final String SEPARATOR = "[,;\\x1F" + SPACE + "]";

    private static final Pattern CLUSTER = Pattern.compile("\\X");

    private final CharSequence text;
    private @Nullable Matcher cluster;

    public Characters(CharSequence text) {
        this.text = text;
    }

    public static boolean isLineBreak(char c) {
        return c <= '\r' ? c >= '\n' : c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    /** White space, or a {@linkplain #isDelimiter delimiter}. */
    public static boolean isSeparator(char c) {
        return isDelimiter(c) || NumberScanner.isSpace(c);
    }

    /** A separator of which two in a row enclose an empty cell. */
    public static boolean isDelimiter(char c) {
        return c == ',' || c == ';' || c == CELL_BREAK;
    }

    /** Whether a text that is not empty is one character, as a reader sees it. */
    public static boolean isOne(String text) {
        return new Characters(text).characterEnd(0, text.length()) == text.length();
    }

    /** Without white space at its ends. */
    static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && NumberScanner.isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && NumberScanner.isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** Where the line after the one that ends here starts. */
    public static int nextLine(String text, int lineEnd) {
        return lineEnd + (text.startsWith("\r\n", lineEnd) ? 2 : 1);
    }

    /** Where the line that ends here starts. */
    public int lineStart(int end) {
        int at = end;
        while (at > 0 && !isLineBreak(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    /** The first line break in {@code [from, to)}, or {@code to}. */
    public int lineEnd(int from, int to) {
        int at = from;
        while (at < to && !isLineBreak(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The first index in {@code [from, to)} that holds no separator, or {@code to}. */
    public int skipSeparators(int from, int to) {
        int at = from;
        while (at < to && isSeparator(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The index after the last character in {@code [from, to)} that is no separator, or {@code from}. */
    public int skipSeparatorsBack(int from, int to) {
        int at = to;
        while (at > from && isSeparator(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    /** The first separator in {@code [from, to)}, or {@code to}. */
    public int partEnd(int from, int to) {
        int at = from;
        while (at < to && !isSeparator(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The end of the grapheme cluster that starts at {@code from}, in a part that ends at {@code to}. */
    public int characterEnd(int from, int to) {
        if (from + 1 == to || (standsAlone(text.charAt(from)) && standsAlone(text.charAt(from + 1)))) {
            return from + 1;
        }
        if (cluster == null) {
            cluster = CLUSTER.matcher(text);
        }
        return cluster.region(from, to).lookingAt() ? cluster.end() : to;
    }

    /** Latin, Greek, Cyrillic, Han and whole Hangul syllables: no two of these join, which spares the regex. */
    static boolean standsAlone(char c) {
        return c < 0x300 || (c >= 0x370 && c <= 0x482) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3);
    }
}
