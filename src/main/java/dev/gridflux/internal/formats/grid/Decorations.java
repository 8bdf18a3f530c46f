package dev.gridflux.internal.formats.grid;

import dev.gridflux.internal.formats.JobMembers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Turns decorated text into plain rows of cells, for every reader of grids. It takes off quotes, the brackets of
 * printed lists, the bars and borders of tables, the {@code .0} of whole numbers, and row and column numbers.
 *
 * <p>Other lines, such as a title or a word list, stay as they are and where they are, so a reader of layouts can work
 * on the result. Cells that decoration divided are divided by {@link Characters#CELL_BREAK}. Each pass is linear.
 */
public final class Decorations {
    private static final String OPENINGS = "\"'[{(`";
    private static final Pattern CODE_FENCE = Pattern.compile(Characters.SEPARATOR + "*+```");

    /** A line's string in each pass, and its measures. */
    public static final int BYTES_PER_LINE = 200;

    private Decorations() {}

    /** Errors name the member {@code memberName}. */
    public static String remove(String text, String memberName, CellKind kind, JobMembers members) {
        boolean hasMarkup = text.chars().anyMatch(c -> isMarkup((char) c));
        boolean mayHaveLabels = AxisLabels.mayBeIn(text, kind);
        if (!hasMarkup && !mayHaveLabels && !Decimals.mayBeIn(text)) {
            return text;
        }
        members.claim(2L * text.length());
        List<String> lines = new ArrayList<>();
        Characters characters = new Characters(text);
        CsvLines csv = new CsvLines(kind);
        PrintedLists lists = new PrintedLists(text, csv, memberName, members);
        BitSet unquoted = new BitSet();
        for (int start = 0, end; start < text.length(); start = Characters.nextLine(text, end)) {
            end = characters.lineEnd(start, text.length());
            members.claim(BYTES_PER_LINE);
            String line = text.substring(start, end);
            int listEnd = hasMarkup ? lists.addRows(start, end, lines) : -1;
            if (listEnd >= 0) {
                end = listEnd;
                continue;
            }
            String cells = !hasMarkup ? line : CODE_FENCE.matcher(line).lookingAt() ? "" : csv.cellsIfQuoted(line);
            unquoted.set(lines.size(), cells == null);
            lines.add(cells == null ? line : cells);
        }
        Tables.takeOff(lines, unquoted, memberName, kind);
        lines.replaceAll(Decimals::shortened);
        if (mayHaveLabels) {
            AxisLabels.erase(lines, kind);
        }
        String plain = String.join("\n", lines);
        members.release(2L * text.length() + (long) BYTES_PER_LINE * lines.size());
        return plain;
    }

    /** Text without such a character has no decoration but numbers. */
    static boolean isMarkup(char c) {
        return (c < 'A' || c > 'Z') && (OPENINGS.indexOf(c) >= 0 || isBar(c));
    }

    /** Whether a table's columns may be divided by this character. */
    public static boolean isBar(char c) {
        return c == '|' || (c > 0x7F && Tables.BARS.indexOf(c) >= 0);
    }
}
