package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lists as programs print them: {@code ['C', 'A']}, {@code [[0 1] [1 0]]}, <code>{1, 0},</code>. Each innermost list
 * is a row, except that a list on its own whose items are equally long texts is a list of rows.
 */
final class PrintedLists {
    private static final int NONE = -1;
    private static final Pattern ITEMS = Pattern.compile(String.valueOf(Characters.CELL_BREAK));
    private static final Pattern START = Pattern.compile(
            "[\\h\\uFEFF]*+(?:(?:(?i:row)\\h?)?\\d++(?:[:.]\\h*+|\\h++)|\\w++\\h*+[=:]\\h*+)?(?:(?:np\\.)?array\\()?"
                    + "(?=[\\[{]|\\([\"'\\d(])");
    private static final Pattern END = Pattern.compile("(?:,\\h*+dtype=[^)]*+)?[\\h,;)\\x1A]*+");

    private final String text;
    private final Characters characters;
    private final JobMembers members;
    private final CsvLines csv;
    private final String memberName;
    private final Matcher start;
    private final Matcher end;

    /** Text before this index was scanned in vain, and is not scanned again. */
    private int scanned;

    private int lastListEnd = NONE;

    PrintedLists(String text, CsvLines csv, String memberName, JobMembers members) {
        this.text = text;
        this.members = members;
        this.csv = csv;
        this.memberName = memberName;
        characters = new Characters(text);
        start = START.matcher(text);
        end = END.matcher(text);
    }

    /** Adds the rows of the list that starts on this line. Returns where its last line ends, or -1 for no list. */
    int addRows(int lineStart, int lineEnd, List<String> lines) {
        if (lineStart < scanned || !start.region(lineStart, lineEnd).lookingAt()) {
            return NONE;
        }
        int open = start.end();
        List<String> rows = new ArrayList<>();
        int close = gather(open, rows);
        int listEnd = close == NONE ? NONE : characters.lineEnd(close, text.length());
        if (close == NONE || !end.region(close + 1, listEnd).matches()) {
            return NONE;
        }
        boolean flat = !isOpening(text.charAt(characters.skipSeparators(open + 1, listEnd)));
        boolean quoted = text.substring(open, close).chars().anyMatch(c -> c == '"' || c == '\'');
        if (flat && !touchesAnother(lineStart, listEnd) && holdsRows(rows.get(0), quoted)) {
            members.claim(Decorations.BYTES_PER_LINE
                    * ITEMS.splitAsStream(rows.get(0)).count());
            rows = ITEMS.splitAsStream(rows.get(0)).toList();
        }
        lines.addAll(rows);
        lastListEnd = listEnd;
        return listEnd;
    }

    /** Returns the index of the bracket that closes the one at {@code open}. */
    private int gather(int open, List<String> rows) {
        int depth = 0;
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
                    members.claim(Decorations.BYTES_PER_LINE);
                    String cells = csv.cells(text.substring(rowStart, scanned));
                    if (cells == null) {
                        return NONE;
                    }
                    rows.add(cells);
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
        if (rows.size() > 1) {
            throw Errors.invalid(
                    memberName, "the list of rows is not closed after row " + rows.size() + "; add its last bracket");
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

    /** Whether the items are equally long, and longer than a cell. Only quotes make spaces count. */
    private static boolean holdsRows(String items, boolean quoted) {
        int length = ITEMS.splitAsStream(items).findFirst().orElse("").length();
        return ITEMS.splitAsStream(items)
                .map(item -> item.length() == length + 1 && item.startsWith(" ") ? item.substring(1) : item)
                .allMatch(item -> item.length() == length
                        && (quoted ? length > 1 && !Characters.isOne(item) : new RowShape(item).characters > 1)
                        && !Decimals.isWhole(item));
    }

    private static boolean isOpening(char c) {
        return c == '[' || c == '{' || c == '(';
    }
}
