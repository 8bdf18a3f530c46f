package dev.gridflux.internal.formats.grid;

/**
 * Turns decorated text into plain rows of cells, for every reader of grids. It takes off quotes, the brackets of
 * printed lists, the bars and borders of tables, the {@code .0} of whole numbers, and row and column numbers.
 *
 * <p>Other lines, such as a title or a word list, stay as they are and where they are, so a reader of layouts can work
 * on the result. Cells that decoration divided are divided by {@link Characters#CELL_BREAK}. Each pass is linear, and
 * all of them share one copy of the text, which never grows.
 */
public final class Decorations {
    private static final String OPENINGS = "\"'[{(`";

    private final String text;
    private final Characters characters;
    private final StringBuilder plain;
    private final CsvLines csv;
    private final PrintedLists lists;
    private final Tables tables;

    private Decorations(String text, String fieldName, CellKind kind) {
        this.text = text;
        characters = new Characters(text);
        plain = new StringBuilder(text.length());
        csv = new CsvLines(text, plain, kind);
        lists = new PrintedLists(text, plain, csv, fieldName);
        tables = new Tables(text, plain, fieldName, kind);
    }

    /** The text itself if it has no decoration. Errors name the field {@code fieldName}. */
    public static String remove(String text, String fieldName, CellKind kind) {
        boolean markup = false;
        boolean digits = false;
        for (int at = 0; at < text.length() && !markup; at++) {
            char c = text.charAt(at);
            markup = isMarkup(c);
            digits |= c == '0' || c == '1';
        }
        if (!markup && !digits) {
            return text;
        }
        StringBuilder plain = markup ? new Decorations(text, fieldName, kind).withoutMarkup() : new StringBuilder(text);
        Decimals.shorten(plain);
        AxisLabels.erase(plain, kind);
        return text.contentEquals(plain) ? text : plain.toString();
    }

    /** Text without such a character has no decoration but numbers. */
    static boolean isMarkup(char c) {
        return (c < 'A' || c > 'Z') && (OPENINGS.indexOf(c) >= 0 || Tables.isBar(c));
    }

    /** Whether a table's columns may be divided by this character. */
    public static boolean isBar(char c) {
        return Tables.isBar(c);
    }

    private StringBuilder withoutMarkup() {
        for (int start = 0; start < text.length(); ) {
            int end = appendFrom(start);
            if (end < text.length()) {
                plain.append(text.charAt(end));
            }
            start = end + 1;
        }
        return plain;
    }

    /** Appends the line, or the printed list that starts on it. Returns where its last line ends. */
    private int appendFrom(int start) {
        int end = characters.lineEnd(start, text.length());
        int listEnd = lists.append(start, end);
        if (listEnd >= 0) {
            return listEnd;
        }
        boolean isCodeFence = text.startsWith("```", characters.skipSeparators(start, end));
        if (!isCodeFence && !csv.appendIfQuoted(start, end) && !tables.append(start, end)) {
            plain.append(text, start, end);
        }
        return end;
    }
}
