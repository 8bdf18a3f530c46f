package dev.gridflux.internal.formats.words;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.List;
import java.util.regex.Pattern;

/** The text format of {@code solve}: a grid, with four coordinates on the one or two lines below or above it. */
public record WordText(Grid grid, List<Integer> coordinates) {
    private static final int COORDINATES = 4;
    private static final Pattern NO_LETTERS = Pattern.compile("(?:[0-9]|[^\\p{L}\\p{Nd}])*+");

    /** A dash is a sign in {@code (-1, 4)}, and punctuation in {@code 0,4-4,0}. */
    private static final Pattern NUMBER = Pattern.compile("((?<![\\d)\\]-])[-\u2212])?(\\d++)");

    public static WordText read(String text, JobMembers members, Limits limits) {
        List<TextLine> lines = TextLine.allOf(text, members);
        List<TextLine> last = atAnEnd(lines, false);
        // Above a row of four numbers, four more are a row too.
        boolean startsWithRows = lines.size() > 1
                && lines.stream().limit(2).allMatch(line -> numbers(line).size() == COORDINATES);
        List<TextLine> found = last.isEmpty() && !startsWithRows ? atAnEnd(lines, true) : last;
        if (found.isEmpty()) {
            throw Errors.invalid(
                    "input",
                    "the grid must be followed by four coordinates on one or two lines, such as 0 4 4 0, but "
                            + (lines.isEmpty()
                                    ? "the text is empty"
                                    : "the text ends with " + Block.of(lines).last()));
        }
        String rest =
                last.isEmpty() ? text.substring(Block.of(found).last().end) : text.substring(0, found.get(0).start);
        return new WordText(
                SavedPuzzle.gridAlone(rest, members, limits),
                found.stream().flatMap(line -> numbers(line).stream()).toList());
    }

    public static boolean endsWithCoordinates(String text, JobMembers members) {
        return !atAnEnd(TextLine.allOf(text, members), false).isEmpty();
    }

    /** The line or two that have the coordinates, or none. */
    private static List<TextLine> atAnEnd(List<TextLine> lines, boolean isTop) {
        for (int count = 1; count <= Math.min(2, lines.size()); count++) {
            List<TextLine> end = isTop ? lines.subList(0, count) : lines.subList(lines.size() - count, lines.size());
            if (end.stream().allMatch(line -> numbers(line).size() * end.size() == COORDINATES)) {
                return end;
            }
        }
        return List.of();
    }

    /** The first numbers on a line of numbers and punctuation; none if it has a letter, or one that is too large. */
    private static List<Integer> numbers(TextLine line) {
        try {
            return NUMBER.matcher(NO_LETTERS.matcher(line.text).matches() ? line.text : "")
                    .results()
                    .limit(COORDINATES + 1)
                    .map(number -> Integer.parseInt(number.group(2)) * (number.group(1) == null ? 1 : -1))
                    .toList();
        } catch (NumberFormatException overflow) {
            return List.of();
        }
    }
}
