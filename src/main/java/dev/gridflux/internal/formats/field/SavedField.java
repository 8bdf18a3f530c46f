package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Fields;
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
    private static final String FIELD = "input";
    private static final String GAP = "[\\s\\h,;\\x1F\\uFEFF]";
    private static final String LINE_END = "[\\h,;\\x1F]*+(?:\\R|\\z)";

    private static final Pattern MAP = Pattern.compile(GAP + "*+type\\h", Pattern.CASE_INSENSITIVE);
    private static final Pattern MAP_HEADER = pattern(
            "_*+type\\h++\\w++_++(?=(?:width_++\\d++_++)?height_++(\\d{1,9})_)(?=(?:height_++\\d++_++)?width_++(\\d{1,9})_)"
                    + "(?:\\w++_++){4}map");

    private static final Pattern NUMBER = pattern("_*+[+-]?\\d");
    /** Two numbers, and then cells or a move as the contest writes them. */
    private static final Pattern CONTEST = pattern(
            "_*+(?!0)[+-]?\\d++_++[+-]?\\d++_++(?:(?![#0][A-Z&&[^OX]]|0\\.\\d{1,7}+\\b)0*+[OX.#]|(?<=\\h)(?:[01]{8}|\\d++[NS]))");

    private static final Pattern SIZE =
            pattern("_*+([1-9]\\d{0,8})(?:(?:\\h*+[x\u00d7]\\h*+|_++)([1-9]\\d{0,8}))?" + LINE_END);

    private static final Pattern MOVE_LINE = pattern("(?:[+-]?\\d++_*+[A-Z&&[^OX]]_*+)++");
    private static final Pattern BINARY_ROW = Pattern.compile("(?:[01SAEGB]|" + GAP + ")++");

    /** What a spreadsheet may put above its rows. */
    private static final Pattern SEPARATOR_HINT = pattern("[\\s\\uFEFF]*+\"?sep=.\"?\\h*+\\R");

    private static final Pattern TITLE =
            pattern("_*+((?=.*\\p{L}{3})[^\\r\\n\\[{(|`]{3,200}+)\\R\\s*+([^\\r\\n]{1,300})");

    private static final Pattern DELIMITER = Pattern.compile("[,;\\x1F]");
    private static final Pattern LINE = pattern("(?!_).\\V*+");

    /** A size, labels, or a row of a maze whose spaces are cells. */
    private static final Pattern NO_ROW_OF_PARTS = pattern(".*[2-9].*|[#SAEGB +|-]*+");

    /** A row with a fault may also be ragged, or have an empty cell. */
    private static final Pattern A_CELL = pattern(".*[,;\\t]\"?[01]\"?(?:[,;\\t]|$)|\"?[01]\"?_");

    private static final Pattern NUMBERS = pattern("(?:[\\d.+SAEGB-]|_)++");

    private final String text;
    private final Characters characters;

    private record Size(int rows, int columns, int end) {}

    private SavedField(String text) {
        this.text = text;
        characters = new Characters(text);
    }

    private static Pattern pattern(String withGaps) {
        return Pattern.compile(withGaps.replace("_", GAP), Pattern.CASE_INSENSITIVE);
    }

    /** A title is words, and not a row with faults: most of its letters mean nothing here, and it has not as many cells as the next line. */
    static String withoutTitle(String saved, Legend legend) {
        Matcher hint = SEPARATOR_HINT.matcher(saved);
        String text = hint.lookingAt() ? saved.substring(hint.end()) : saved;
        Matcher title = TITLE.matcher(text);
        if (!legend.equals(Legend.USUAL) || MAP.matcher(text).lookingAt() || !title.lookingAt()) {
            return text;
        }
        String words = title.group(1).strip();
        String next = title.group(2).strip();
        long foreign = words.chars()
                .filter(c -> Character.isLetter(c) && "OoXxSAEGB".indexOf(c) < 0)
                .count();
        boolean isTitle = foreign >= 3
                && 2 * foreign > words.chars().filter(Character::isLetter).count()
                && (NO_ROW_OF_PARTS.matcher(next).matches() || !layoutOf(words).equals(layoutOf(next)))
                && words.length() != next.length()
                && !A_CELL.matcher(words).lookingAt();
        return isTitle ? text.substring(title.end(1)) : text;
    }

    static EscapeInput read(String saved, Legend legend, Fields fields, Limits limits) {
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
        SavedField field = new SavedField(GeneralReader.undecorated(saved, legend, FIELD, fields));
        Size size = field.size(legend);
        if (contestFault != null && size == null && CONTEST.matcher(field.text).lookingAt()) {
            throw contestFault;
        }
        return field.readRows(size, legend, limits);
    }

    /** If it starts with lines of numbers that are written alike, how many cells each has; or else 0. */
    private long matrixWidth() {
        List<String> lines = LINE.matcher(text)
                .results()
                .map(MatchResult::group)
                .limit(3)
                .filter(MOVE_LINE.asMatchPredicate().negate())
                .toList();
        boolean isMatrix = lines.size() > 1
                && lines.stream().allMatch(NUMBERS.asMatchPredicate())
                && lines.stream().map(SavedField::layoutOf).distinct().count() == 1;
        return isMatrix ? new RowShape(lines.get(0)).width() : 0;
    }

    /** It is equal for lines that have as many cells, written alike. */
    private static List<Object> layoutOf(String line) {
        RowShape row = new RowShape(line);
        return List.of(
                row.width(),
                row.isPacked(),
                DELIMITER
                        .matcher(row.text)
                        .results()
                        .limit(1)
                        .map(MatchResult::group)
                        .toList());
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
                    FIELD, "a Moving AI map starts with the lines 'type octile', 'height N', 'width N' and 'map'");
        }
        Size size = new Size(Integer.parseInt(header.group(1)), Integer.parseInt(header.group(2)), header.end());
        int moves = movesStart(size.end);
        Grid grid = parse(text.substring(size.end, moves), size, limits);
        return legend.read(grid, FIELD).withMoves(TextFormat.moves(text, moves));
    }

    private EscapeInput readRows(@Nullable Size size, Legend legend, Limits limits) {
        int from = size == null ? 0 : size.end;
        int moves = movesStart(from);
        String rows = SpacesAsCells.mark(text.substring(from, moves), legend, false, size != null, FIELD);
        Grid grid = size == null ? Grid.parse(rows, FIELD, limits) : parse(rows, size, limits);
        return legend.read(grid, FIELD).withMoves(TextFormat.moves(text, moves));
    }

    /**
     * A line like those below is a row, if its numbers can be cells or are no size of theirs. Zeros and ones are a size only if
     * the rows below are too long to be their like.
     */
    private @Nullable Size size(Legend legend) {
        Matcher line = SIZE.matcher(text);
        if (!line.lookingAt()) {
            return null;
        }
        int rows = Integer.parseInt(line.group(1));
        int columns = line.group(2) == null ? rows : Integer.parseInt(line.group(2));
        long width = matrixWidth();
        if (width > 0 && (width != columns || legend.namesNumbers())) {
            return null;
        }
        int next = characters.skipSeparators(line.end(), text.length());
        int nextEnd = trimmedEnd(next);
        boolean likeCells = BINARY_ROW
                .matcher(text)
                .region(0, Math.max(line.end(), nextEnd))
                .matches();
        return likeCells && (columns == 1 || nextEnd - next < columns) ? null : new Size(rows, columns, line.end());
    }

    private static Grid parse(String rows, Size size, Limits limits) {
        if ((long) size.rows * size.columns > limits.maxCells()) {
            throw TextFormat.tooManyCells(FIELD, limits);
        }
        Grid grid = TextFormat.parse(rows, size.columns, limits);
        if (grid.rows() != size.rows) {
            throw TextFormat.wrongHeight(grid.rows(), size.rows);
        }
        return grid;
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
