package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.grid.RowShape;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job's {@code input}: the contest's {@link TextFormat}, a Moving AI map, or a row on each line, perhaps below a size
 * line and above moves.
 */
public final class SavedField {
    private static final String MEMBER = "input";
    private static final String LINE_END = "[\\h,;\\x1F]*+(?:\\R|\\z)";

    private static final Pattern MAP = pattern("_*+type\\h");
    private static final Pattern MAP_HEADER = pattern(
            "_*+type\\h++\\w++_++(?=(?:width_++\\d++_++)?height_++(\\d{1,9})_)(?=(?:height_++\\d++_++)?width_++(\\d{1,9})_)"
                    + "(?:\\w++_++){4}map");

    private static final Pattern NUMBER = pattern("_*+[+-]?\\d");
    /** Two numbers, and then cells or a move, which only the contest's format has beside numbers. */
    private static final Pattern CONTEST =
            pattern("_*+(?!0)[+-]?\\d++_++[+-]?\\d++_++(?:0*+[OX.#][0OX.#]*+(?:_|\\z)|(?<=\\h)\\d++[NS]_)");

    private static final Pattern SIZE =
            pattern("_*+([1-9]\\d{0,8})(?:(?:\\h*+[x\u00d7]\\h*+|_++)([1-9]\\d{0,8}))?" + LINE_END);

    private static final Pattern MOVE_LINE = pattern("(?:[+-]?\\d++_*+[A-Z&&[^OX]]_*+)++");
    private static final Pattern BINARY_ROW = pattern("(?:[01SAEGB]|_)++");

    /** What a spreadsheet may put above its rows. */
    private static final Pattern SEPARATOR_HINT = pattern("[\\s\\uFEFF]*+\"?sep=.\"?\\h*+\\R");

    /** A first line that starts with no cell, and opens no list or table. */
    private static final Pattern FIRST_LINE = pattern("_*+(?!\"?[01]\\b)([^\\r\\n\\[{(|`]{3,200}+)\\R");

    private static final Pattern DRAWN_ROW = Pattern.compile("[#SAEGB +|-]++");
    private static final Pattern LINE = pattern("(?!_).\\V*+");
    private static final Pattern NUMBERS = pattern("(?:[\\d.+SAEGB-]|_)++");

    private final String text;
    private final Characters characters;

    private record Header(StatedSize size, int end) {}

    private SavedField(String text) {
        this.text = text;
        characters = new Characters(text);
    }

    private static Pattern pattern(String withGaps) {
        return Pattern.compile(withGaps.replace("_", Characters.SEPARATOR), Pattern.CASE_INSENSITIVE);
    }

    /** Where the job names cells, any letter may be one, and so no line is a title. */
    static String withoutTitle(String saved, Legend legend) {
        Matcher hint = SEPARATOR_HINT.matcher(saved);
        String text = hint.lookingAt() ? saved.substring(hint.end()) : saved;
        Matcher line = FIRST_LINE.matcher(text);
        if (!legend.equals(Legend.USUAL)
                || MAP.matcher(text).lookingAt()
                || !line.lookingAt()
                || !isWords(line.group(1))) {
            return text;
        }
        SavedField rest = new SavedField(text.substring(line.end(1)));
        return rest.sizeLine(legend) != null || !rest.mayHaveAsRow(new RowShape(line.group(1))) ? rest.text : text;
    }

    /** Whether most of its letters are no cells. */
    private static boolean isWords(String line) {
        long letters = line.chars().filter(Character::isLetter).count();
        long foreign =
                letters - line.chars().filter(c -> "OoXxSAEGB".indexOf(c) >= 0).count();
        return foreign >= 3 && 2 * foreign > letters;
    }

    /**
     * A row with faults, such as {@code nan}, has the width or the delimiter of the last row, which is no line of
     * labels.
     */
    private boolean mayHaveAsRow(RowShape line) {
        int end = characters.skipSeparatorsBack(0, movesStart(0));
        RowShape row = new RowShape(text.substring(characters.lineStart(end), end));
        if (row.isPacked() || DRAWN_ROW.matcher(row.text).matches()) {
            return line.text.length() == row.text.length();
        }
        return row.parts == 0
                || line.text.contains("\t")
                || line.isWrittenLike(row)
                || (row.delimiter() != 0 && line.delimiter() == row.delimiter());
    }

    static EscapeInput read(String saved, Legend legend, JobMembers members, Limits limits) {
        if (MAP.matcher(saved).lookingAt()) {
            return new SavedField(saved).readMap(legend.forMovingAi(), limits);
        }
        JobException contestFault = null;
        if (NUMBER.matcher(saved).lookingAt() && !(legend.namesNumbers() && new SavedField(saved).matrixWidth() > 0)) {
            try {
                return TextFormat.read(saved, legend, limits);
            } catch (JobException fault) {
                contestFault = fault;
            }
        }
        SavedField field = new SavedField(GeneralReader.undecorated(saved, legend, MEMBER, members));
        Header header = field.sizeLine(legend);
        if (contestFault != null
                && header == null
                && CONTEST.matcher(field.text).lookingAt()) {
            throw contestFault;
        }
        return field.readRows(header, legend, members, limits);
    }

    /** If it starts with lines of numbers that are written alike, how many cells each has; or else 0. */
    private int matrixWidth() {
        List<RowShape> rows = LINE.matcher(text)
                .results()
                .map(MatchResult::group)
                .limit(3)
                .filter(MOVE_LINE.asMatchPredicate().negate())
                .map(RowShape::new)
                .toList();
        boolean isMatrix = rows.size() > 1
                && rows.stream().allMatch(row -> NUMBERS.matcher(row.text).matches() && row.isWrittenLike(rows.get(0)));
        return isMatrix ? rows.get(0).width() : 0;
    }

    /** Whether the text is a Moving AI map with water. */
    public static boolean hasWater(String text) {
        Matcher header = MAP_HEADER.matcher(text);
        return header.lookingAt() && text.indexOf('W', header.end()) >= 0;
    }

    private EscapeInput readMap(Legend legend, Limits limits) {
        Matcher header = MAP_HEADER.matcher(text);
        if (!header.lookingAt()) {
            throw Errors.invalid(
                    MEMBER, "a Moving AI map starts with the lines 'type octile', 'height N', 'width N' and 'map'");
        }
        int moves = movesStart(header.end());
        return new StatedSize(Integer.parseInt(header.group(1)), Integer.parseInt(header.group(2)))
                .read(text.substring(header.end(), moves), legend, limits)
                .withMoves(TextFormat.moves(text, moves));
    }

    private EscapeInput readRows(@Nullable Header header, Legend legend, JobMembers members, Limits limits) {
        int from = header == null ? 0 : header.end;
        int moves = movesStart(from);
        String rows = SpacesAsCells.mark(text.substring(from, moves), legend, false, header != null, MEMBER, members);
        EscapeInput field = header == null
                ? GridCells.toField(Grid.parse(rows, MEMBER, limits), legend, MEMBER)
                : header.size.read(rows, legend, limits);
        return field.withMoves(TextFormat.moves(text, moves));
    }

    /**
     * A line like those below is a row, if its numbers can be cells or are no size of theirs. Zeros and ones are a size
     * only if the rows below are too long to be their like.
     */
    private @Nullable Header sizeLine(Legend legend) {
        Matcher line = SIZE.matcher(text);
        if (!line.lookingAt()) {
            return null;
        }
        int rows = Integer.parseInt(line.group(1));
        int columns = line.group(2) == null ? rows : Integer.parseInt(line.group(2));
        int width = matrixWidth();
        if (width > 0 && (width != columns || legend.namesNumbers())) {
            return null;
        }
        int next = characters.skipSeparators(line.end(), text.length());
        int nextEnd = trimmedEnd(next);
        boolean likeCells = BINARY_ROW
                .matcher(text)
                .region(0, Math.max(line.end(), nextEnd))
                .matches();
        return likeCells && (columns == 1 || nextEnd - next < columns)
                ? null
                : new Header(new StatedSize(rows, columns), line.end());
    }

    /** Where the first line of moves starts. {@code 0 S 1 E} is a row if the first row is like it. */
    private int movesStart(int from) {
        int first = characters.skipSeparators(from, text.length());
        int firstEnd = trimmedEnd(first);
        Matcher move = MOVE_LINE.matcher(text);
        Matcher binary = BINARY_ROW.matcher(text);
        boolean isMatrix = binary.region(first, firstEnd).matches();
        int firstPart = characters.partEnd(first, firstEnd) - first;
        for (int lineEnd = characters.lineEnd(first, text.length()); lineEnd < text.length(); ) {
            int start = characters.skipSeparators(lineEnd, text.length());
            int end = trimmedEnd(start);
            if (move.region(start, end).matches()
                    && !(isMatrix
                            && end - start == firstEnd - first
                            && characters.partEnd(start, end) - start == firstPart
                            && binary.region(start, end).matches())) {
                return start;
            }
            lineEnd = characters.lineEnd(end, text.length());
        }
        return text.length();
    }

    private int trimmedEnd(int start) {
        return characters.skipSeparatorsBack(start, characters.lineEnd(start, text.length()));
    }
}
