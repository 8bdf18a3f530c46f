package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.notation.CellPacker;
import dev.gridflux.internal.notation.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code brutar.in}: {@code N M}, the rows, the moves. Line breaks need not fall between the rows, so this finds
 * where the rows are, puts each on a line, and leaves their cells to {@link Grid}.
 */
public final class TextFormat {
    private static final String MEMBER = "input";
    private static final String GAP = Characters.SEPARATOR + "*+";
    private static final Pattern MOVE =
            Pattern.compile(String.join(GAP, "(\\d++)", "([NS])", "(\\d++)", "([EVW])"), Pattern.CASE_INSENSITIVE);
    private static final Pattern MOVE_START = Pattern.compile("[+-]?\\d++" + GAP + "[NSEVW]", Pattern.CASE_INSENSITIVE);

    private final String text;
    private final Characters characters;
    private int at;

    private TextFormat(String text, int from) {
        this.text = text;
        characters = new Characters(text);
        at = nextPart(from);
    }

    static EscapeInput read(String text, Legend legend, Limits limits) {
        return new TextFormat(text, 0).input(legend, limits);
    }

    /** The moves that make up the text from this index on. */
    static List<Move> moves(String text, int from) {
        return new TextFormat(text, from).moves();
    }

    public static String write(List<String> rows, List<Move> moves) {
        StringBuilder text = new StringBuilder(rows.size() + " " + rows.get(0).length() + "\n");
        rows.forEach(row -> text.append(row).append('\n'));
        moves.forEach(move -> text.append(move).append('\n'));
        return text.toString();
    }

    private EscapeInput input(Legend legend, Limits limits) {
        int rows = size("the number of rows");
        int columns = size("the number of columns");
        String lines = rowsAsLines(endOfRows((long) rows * columns), columns);
        return new StatedSize(rows, columns).read(lines, legend, limits).withMoves(moves());
    }

    private int size(String what) {
        int end = partEnd(at);
        int size =
                new NumberScanner(text.substring(at, end), fault -> invalid("in the header, " + fault)).nextInt(what);
        if (size < 1) {
            throw invalid("in the header, " + what + " must be at least 1, not " + size);
        }
        at = nextPart(end);
        return size;
    }

    /** The rows end at what looks like a move or, once there are cells enough, at anything but more cells. */
    private int endOfRows(long cellCount) {
        Matcher move = MOVE_START.matcher(text);
        int end = at;
        for (int part = at, cells = 0; part < text.length(); part = nextPart(end)) {
            int partEnd = partEnd(part);
            if (move.region(part, text.length()).lookingAt() || (cells >= cellCount && !isCells(part, partEnd))) {
                break;
            }
            cells += partEnd - part;
            end = partEnd;
        }
        return end;
    }

    private boolean isCells(int from, int to) {
        int i = from;
        while (i < to && CellPacker.isCell(text.charAt(i))) {
            i++;
        }
        return i == to;
    }

    /** A packed part is a row. Spaced cells keep their lines; if they have only one, the header cuts it into rows. */
    private String rowsAsLines(int end, int columns) {
        boolean cutByHeader = columns == 1 || characters.lineEnd(at, end) == end;
        StringBuilder lines = new StringBuilder(end - at);
        for (int inRow = 1; at < end; inRow++) {
            int partEnd = partEnd(at);
            int next = nextPart(partEnd);
            lines.append(text, at, partEnd);
            if (next < end) {
                if (partEnd > at + 1 || partEnd(next) > next + 1 || (cutByHeader && inRow == columns)) {
                    lines.append('\n');
                    inRow = 0;
                } else {
                    lines.append(text, partEnd, next);
                }
            }
            at = next;
        }
        return lines.toString();
    }

    private List<Move> moves() {
        List<Move> moves = new ArrayList<>();
        Matcher parts = MOVE.matcher(text);
        for (; at < text.length(); at = nextPart(parts.end())) {
            if (!parts.region(at, text.length()).lookingAt()) {
                String line = text.substring(at, characters.lineEnd(at, Math.min(text.length(), at + 64)));
                throw invalid("move " + (moves.size() + 1) + " is " + Errors.quote(line)
                        + ", but in the text format a move has both parts, north or south first, like '2S 1E' or"
                        + " '3N 0V'");
            }
            if (moves.size() == Move.MOST_JUMPS) {
                throw invalid("there are more than " + Move.MOST_JUMPS + " moves, which is the most allowed");
            }
            moves.add(Move.of(parts));
        }
        return moves;
    }

    private int nextPart(int from) {
        return characters.skipSeparators(from, text.length());
    }

    private int partEnd(int from) {
        return characters.partEnd(from, text.length());
    }

    private static JobException invalid(String message) {
        return Errors.invalid(MEMBER, message);
    }
}
