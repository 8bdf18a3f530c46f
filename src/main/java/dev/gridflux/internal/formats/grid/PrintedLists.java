package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.Errors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lists as programs print them: {@code ['C', 'A']}, {@code [[0 1] [1 0]]}, <code>{1, 0},</code>. Each innermost list
 * is a row, except that a list on its own whose items are equally long texts is a list of rows.
 */
final class PrintedLists {
    private static final int NONE = -1;
    private static final Pattern START = Pattern.compile(
            "[\\h\\uFEFF]*+(?:(?:(?i:row)\\h?)?\\d++(?:[:.]\\h*+|\\h++)|\\w++\\h*+[=:]\\h*+)?(?:(?:np\\.)?array\\()?"
                    + "(?=[\\[{]|\\([\"'\\d(])");
    private static final Pattern END = Pattern.compile("(?:,\\h*+dtype=[^)]*+)?[\\h,;)\\x1A]*+");

    private final String text;
    private final Characters characters;
    private final StringBuilder plain;
    private final CsvLines csv;
    private final String fieldName;
    private final Matcher start;
    private final Matcher end;

    /** Text before this index was scanned in vain, and is not scanned again. */
    private int scanned;

    private int lastListEnd = NONE;

    PrintedLists(String text, StringBuilder plain, CsvLines csv, String fieldName) {
        this.text = text;
        this.plain = plain;
        this.csv = csv;
        this.fieldName = fieldName;
        characters = new Characters(text);
        start = START.matcher(text);
        end = END.matcher(text);
    }

    /** Appends the rows of the list that starts on this line. Returns where its last line ends, or -1 for no list. */
    int append(int lineStart, int lineEnd) {
        if (lineStart < scanned || !start.region(lineStart, lineEnd).lookingAt()) {
            return NONE;
        }
        int open = start.end();
        int before = plain.length();
        int close = appendRows(open);
        int listEnd = close == NONE ? NONE : characters.lineEnd(close, text.length());
        if (close == NONE || !end.region(close + 1, listEnd).matches()) {
            plain.setLength(before);
            return NONE;
        }
        boolean flat = !isOpening(text.charAt(characters.skipSeparators(open + 1, listEnd)));
        if (flat && !touchesAnother(lineStart, listEnd)) {
            breakIntoRows(before, text.subSequence(open, close).chars().anyMatch(c -> c == '"' || c == '\''));
        }
        lastListEnd = listEnd;
        return listEnd;
    }

    /** Returns the index of the bracket that closes the one at {@code open}. */
    private int appendRows(int open) {
        int depth = 0;
        int rows = 0;
        int rowStart = NONE;
        for (scanned = open; scanned < text.length(); scanned++) {
            char c = text.charAt(scanned);
            if (isOpening(c)) {
                if (rowStart != NONE && characters.skipSeparators(rowStart, scanned) < scanned) {
                    return NONE;
                }
                depth++;
                rowStart = scanned + 1;
            } else if (c == ']' || c == '}' || c == ')') {
                if (rowStart != NONE) {
                    if (rows++ > 0) {
                        plain.append('\n');
                    }
                    if (!csv.append(rowStart, scanned)) {
                        return NONE;
                    }
                }
                rowStart = NONE;
                if (--depth == 0) {
                    return scanned;
                }
            } else if (rowStart == NONE && !Characters.isSeparator(c)) {
                break;
            } else if ((c == '"' || c == '\'')
                    && (scanned == rowStart || Characters.isSeparator(text.charAt(scanned - 1)))) {
                scanned = closingQuote(scanned);
            }
        }
        if (rows > 1) {
            throw Errors.invalid(
                    fieldName, "the list of rows is not closed after row " + rows + "; add its last bracket");
        }
        return NONE;
    }

    private int closingQuote(int opening) {
        int at = opening + 1;
        while (at < text.length()
                && text.charAt(at) != text.charAt(opening)
                && !Characters.isLineBreak(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private boolean touchesAnother(int from, int to) {
        int next = characters.skipSeparators(to, text.length());
        return (lastListEnd != NONE && from - lastListEnd <= 2)
                || (next < text.length() && next - to <= 3 && isOpening(text.charAt(next)));
    }

    /** Puts each item appended since {@code from} on a line, if they are equally long, and longer than a cell. Only quotes make spaces count. */
    private void breakIntoRows(int from, boolean quoted) {
        Characters items = new Characters(plain);
        int length = 0;
        for (int at = from; at < plain.length(); at = itemEnd(at) + 1) {
            int itemEnd = itemEnd(at);
            int first = at > from && plain.charAt(at) == ' ' && itemEnd - at == length + 1 ? at + 1 : at;
            length = at == from ? itemEnd - at : length;
            if (itemEnd - first != length
                    || length < 2
                    || items.characterEnd(first, itemEnd) == itemEnd
                    || (!quoted
                            && items.characterEnd(items.skipSeparators(first, itemEnd), itemEnd)
                                    >= items.skipSeparatorsBack(first, itemEnd))
                    || Decimals.isWhole(plain, first, itemEnd)) {
                return;
            }
        }
        for (int at = itemEnd(from); at < plain.length(); at = itemEnd(at)) {
            plain.setCharAt(at, '\n');
        }
    }

    private int itemEnd(int from) {
        int at = from;
        while (at < plain.length() && plain.charAt(at) != Characters.CELL_BREAK) {
            at++;
        }
        return at;
    }

    private static boolean isOpening(char c) {
        return c == '[' || c == '{' || c == '(';
    }
}
