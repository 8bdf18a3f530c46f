package dev.gridflux.internal.formats.field;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job's {@code input}: the contest's {@link TextFormat}, a Moving AI map, or a row on each line, perhaps below a size
 * line and above moves.
 */
final class SavedField {
    private static final String FIELD = "input";
    private static final String GAP = "[\\s\\h,;\\x1F\\uFEFF]";
    private static final String LINE_END = "[\\h,;\\x1F]*+(?:\\R|\\z)";

    private static final Pattern MAP = Pattern.compile(GAP + "*+type\\h", Pattern.CASE_INSENSITIVE);
    private static final Pattern MAP_HEADER = pattern(
            "_*+type\\h++\\w++_++(?=(?:width_++\\d++_++)?height_++(\\d{1,9})_)(?=(?:height_++\\d++_++)?width_++(\\d{1,9})_)"
                    + "(?:\\w++_++){4}map");

    private static final Pattern NUMBER = pattern("_*+[+-]?\\d");
    /** But not the start of a matrix of 0 and 1, nor the whole of one with two rows. */
    private static final Pattern TWO_NUMBERS =
            pattern("_*+(?!(?:[01]++_++){2}\\d|[01]{2,}+\\h*+\\R[01]{2,}+_*+\\z)[+-]?\\d++_++[+-]?\\d++(?:_|\\z)");

    private static final Pattern SIZE =
            pattern("_*+([1-9]\\d{0,8})(?:(?:\\h*+[x\u00d7]\\h*+|_++)([1-9]\\d{0,8}))?" + LINE_END);

    private static final Pattern MOVE_LINE = pattern("(?:[+-]?\\d++_*+[A-Z&&[^OX]]_*+)++");
    private static final Pattern BINARY_ROW = Pattern.compile("(?:[01SAEGB]|" + GAP + ")++");

    /** What a spreadsheet may put above its rows. */
    private static final Pattern SEPARATOR_HINT = pattern("[\\s\\uFEFF]*+\"?sep=.\"?\\h*+\\R");

    private static final Pattern TITLE =
            pattern("_*+((?=.*\\p{L}{3})[^\\r\\n\\[{(|`]{3,200}+)\\R\\s*+([^\\r\\n]{1,300})");

    /** Two lines of numbers that no header starts: one that gives a size of 0, or has a third number. */
    private static final Pattern MATRIX = pattern("_*+(?:0[\\h,;]++\\d++|\\d++[\\h,;]++0|\\d++(?:[\\h,;]++\\d++){2,}+)"
            + LINE_END + "\\h*+\\d++[\\h,;]++\\d");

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

    /** A title is words, and not a row with faults: most of its letters mean nothing here, and it is not as wide as the next line. */
    static String withoutTitle(String saved, Legend legend) {
        Matcher hint = SEPARATOR_HINT.matcher(saved);
        String text = hint.lookingAt() ? saved.substring(hint.end()) : saved;
        Matcher title = TITLE.matcher(text);
        if (!legend.equals(Legend.USUAL) || MAP.matcher(text).lookingAt() || !title.lookingAt()) {
            return text;
        }
        String words = title.group(1).strip();
        long foreign = words.chars()
                .filter(c -> Character.isLetter(c) && "OoXxSAEGB".indexOf(c) < 0)
                .count();
        boolean isTitle = foreign >= 3
                && 2 * foreign > words.chars().filter(Character::isLetter).count()
                && words.length() != title.group(2).strip().length();
        return isTitle ? text.substring(title.end(1)) : text;
    }

    static EscapeInput read(String saved, Legend legend, Limits limits) {
        if (MAP.matcher(saved).lookingAt()) {
            return new SavedField(saved).readMap(legend.forMovingAi(), limits);
        }
        JobException contestFault = null;
        if (NUMBER.matcher(saved).lookingAt()) {
            try {
                return TextFormat.read(saved, legend, limits);
            } catch (JobException fault) {
                contestFault = fault;
            }
        }
        SavedField field = new SavedField(GeneralReader.undecorated(saved, legend, FIELD));
        Size size = field.size();
        if (contestFault != null
                && size == null
                && TWO_NUMBERS.matcher(field.text).lookingAt()
                && !MATRIX.matcher(field.text).lookingAt()) {
            throw contestFault;
        }
        return field.readRows(size, legend, limits);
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

    /** Zeros and ones are a size only if the rows below are too long to be their like. */
    private @Nullable Size size() {
        Matcher line = SIZE.matcher(text);
        if (!line.lookingAt()) {
            return null;
        }
        int rows = Integer.parseInt(line.group(1));
        int columns = line.group(2) == null ? rows : Integer.parseInt(line.group(2));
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
