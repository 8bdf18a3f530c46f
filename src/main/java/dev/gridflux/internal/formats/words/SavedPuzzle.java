package dev.gridflux.internal.formats.words;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A word search as people save it: a grid with its list above or below, perhaps under a title or a size line.
 *
 * @param list null if the text has no place for one
 */
public record SavedPuzzle(Grid grid, @Nullable TextLines list, List<Ambiguity> ambiguities) {
    /** On a line of its own, says that the grid is above and the list below. */
    public static final String MARKER = "[words]";

    private static final Pattern MARKER_LINE =
            Pattern.compile("(?im)(?:^|(?<=[\\x0B\\f]))[\\h,;\\uFEFF]*+" + Pattern.quote(MARKER) + "[\\h,;]*+$");
    private static final Pattern TITLE = Pattern.compile("(?i)#.*|[^,;]*(word[ -]?search|word find|\\w puzzle)[^,;]*");
    private static final int MOST_TITLE_LINES = 8;

    public static SavedPuzzle read(String text, Limits limits) {
        Matcher marker = MARKER_LINE.matcher(text);
        if (text.indexOf('[') >= 0 && marker.find()) {
            SavedPuzzle above = withoutList(plain(text.substring(0, marker.start()), "input"), limits);
            return new SavedPuzzle(above.grid, plain(text.substring(marker.end()), "input"), above.ambiguities);
        }
        TextLines lines = plain(text, "input");
        GridFinder.Choice choice = GridFinder.find(lines);
        Grid grid = parse(lines, choice, limits);
        List<Ambiguity> ambiguities = GridEdges.inspect(lines, choice, true);
        TextLines above = lines.above(choice.grid().first());
        TextLines below = lines.below(choice.grid().last());
        if (!hasText(below)) {
            return new SavedPuzzle(grid, listAbove(above, choice.size(), ambiguities), ambiguities);
        }
        checkTitle(above, choice.size(), ambiguities);
        return new SavedPuzzle(grid, below, ambiguities);
    }

    /** A grid with a list that was saved on its own. */
    public static SavedPuzzle of(Grid grid, Field list) {
        return new SavedPuzzle(grid, plain(list.string(), list.name()), List.of());
    }

    private static TextLines plain(String saved, String fieldName) {
        String text = Remarks.remove(Decorations.remove(saved, fieldName, CellKind.LETTERS));
        return new TextLines(text, 0, text.length());
    }

    public boolean hasList() {
        return list != null && hasText(list);
    }

    public TextLines requireList() {
        if (list == null) {
            throw Errors.invalid(
                    "input",
                    "the text has a grid but no word list; if some of its lines are words, put " + MARKER
                            + " on a line between the grid and them");
        }
        return list;
    }

    /** The same puzzle, for showing what was read: that no word is in the grid is then no reason to refuse it. */
    public SavedPuzzle evenIfNoWordIsFound() {
        return new SavedPuzzle(
                grid,
                list,
                ambiguities.stream()
                        .filter(ambiguity -> ambiguity.kind() != Ambiguity.Doubt.MAY_BE_NO_LIST)
                        .toList());
    }

    /** Reads text that holds a grid and no list, and which no search will follow. */
    static Grid gridAlone(String text, Limits limits) {
        TextLines lines = plain(text, "input");
        SavedPuzzle puzzle = withoutList(lines, limits);
        boolean sure = !puzzle.hasList()
                && puzzle.ambiguities.stream()
                        .allMatch(ambiguity ->
                                ambiguity.kind() == Ambiguity.Doubt.MAY_BE_NO_LIST && puzzle.grid.rows() > 1);
        return sure ? puzzle.grid : lines.toGrid(limits);
    }

    /** Takes the lines as a grid if they are one, and otherwise looks for the grid among them. */
    private static SavedPuzzle withoutList(TextLines lines, Limits limits) {
        TextLine first = lines.first();
        TextLine second = first == null ? null : lines.after(first);
        if (first == null || second == null) {
            return new SavedPuzzle(lines.toGrid(limits), null, List.of());
        }
        SizeLine size = SizeLine.of(lines, first);
        if (size != null && fits(size, lines.below(size.last()))) {
            return new SavedPuzzle(lines.below(size.last()).toGrid(limits), null, List.of());
        }
        if (isUnderlinedTitle(lines, first, second)) {
            return new SavedPuzzle(lines.below(second).toGrid(limits), null, List.of());
        }
        Grid whole;
        try {
            whole = lines.toGrid(limits);
        } catch (JobException notAGrid) {
            if (lines.stream().noneMatch(line -> line.isPacked() || line.isSpaced())) {
                throw notAGrid;
            }
            GridFinder.Choice choice = GridFinder.find(lines);
            if (choice.grid().rows() == 1 && choice.size() == null) {
                throw notAGrid;
            }
            Grid grid = parse(lines, choice, limits);
            return new SavedPuzzle(grid, lines.below(choice.grid().last()), GridEdges.inspect(lines, choice, false));
        }
        TextLine title = titleOverSpacedRows(lines);
        return new SavedPuzzle(title == null ? whole : lines.below(title).toGrid(limits), null, List.of());
    }

    private static boolean fits(SizeLine size, TextLines rows) {
        TextLine top = rows.first();
        return top != null && rows.stream().count() == size.rowsFor(top.width());
    }

    /** A title as wide as a grid of separated cells would pass for rows. Returns its last line, if there is one. */
    private static @Nullable TextLine titleOverSpacedRows(TextLines lines) {
        List<TextLine> title = lines.stream()
                .takeWhile(line -> line.isPacked() || line.characters() > 2 * line.parts())
                .limit(MOST_TITLE_LINES + 1)
                .toList();
        TextLine last = title.isEmpty() ? null : title.get(title.size() - 1);
        TextLine top = last == null ? null : lines.after(last);
        if (last == null || top == null || !lines.below(last).stream().allMatch(TextLine::isSpaced)) {
            return null;
        }
        TextLine first = title.get(0);
        if (lines.isRule(last)
                || isMarkedAsTitle(lines, first, null)
                || !first.letterCase().suits(top.letterCase())) {
            return last;
        }
        throw Errors.invalid(
                "input",
                lines.describe(first)
                        + " can be read in two ways, as a title or as a row; underline a title with ===, or write all the rows alike");
    }

    /** A title and a rule as wide as the grid would pass for rows, unless letter case or a square below gives them away. */
    private static boolean isUnderlinedTitle(TextLines lines, TextLine first, TextLine second) {
        if (!lines.isRule(second) || !second.isShapedLike(first)) {
            return false;
        }
        TextLines rest = lines.below(second);
        TextLine top = rest.first();
        return top != null
                && rest.stream().allMatch(row -> row.isShapedLike(first))
                && (!first.letterCase().suits(top.letterCase()) || rest.stream().count() == top.width());
    }

    private static Grid parse(TextLines lines, GridFinder.Choice choice, Limits limits) {
        Grid grid = lines.between(choice.grid().first(), choice.grid().last()).toGrid(limits);
        SizeLine size = choice.size();
        if (size != null && size.rowsFor(grid.columns()) != grid.rows()) {
            refuseIfRagged(lines.below(size.last()), size.rowsFor(grid.columns()), choice.grid(), limits);
            throw Errors.invalid(
                    "input",
                    lines.describe(size.line()) + " gives the size, but the grid has " + grid.rows() + " rows of "
                            + grid.columns() + " cells");
        }
        return grid;
    }

    /** If the grid falls short of the rows promised because one is ragged, lets the reader of grids name that row. */
    private static void refuseIfRagged(TextLines belowSize, int promisedRows, Block found, Limits limits) {
        TextLine last = belowSize.stream()
                .limit(promisedRows)
                .reduce((one, next) -> next)
                .orElse(null);
        if (last != null
                && found.rows() < promisedRows
                && last.end() >= found.last().end()
                && Math.abs(last.width() - found.columns()) <= 2) {
            belowSize.between(requireNonNull(belowSize.first()), last).toGrid(limits);
        }
    }

    private static boolean hasText(TextLines lines) {
        return lines.stream().anyMatch(line -> !lines.isRule(line));
    }

    /** The list is below the grid, so what is above must be a title. */
    private static void checkTitle(TextLines above, @Nullable SizeLine size, List<Ambiguity> ambiguities) {
        List<TextLine> title = above.stream()
                .filter(line -> !above.isRule(line) && (size == null || !size.covers(line)))
                .limit(MOST_TITLE_LINES + 1)
                .toList();
        if (title.isEmpty() || (title.size() == 1 && isMarkedAsTitle(above, title.get(0), size))) {
            return;
        }
        Ambiguity ambiguity = mayBeWords(above, title.get(0), title.get(title.size() - 1));
        if (title.size() > MOST_TITLE_LINES) {
            throw ambiguity.refusal();
        }
        ambiguities.add(ambiguity);
    }

    private static @Nullable TextLines listAbove(
            TextLines above, @Nullable SizeLine size, List<Ambiguity> ambiguities) {
        TextLines list = above;
        if (size != null) {
            list = hasText(above.below(size.last())) ? above.below(size.last()) : above.above(size.line());
        }
        List<TextLine> top =
                list.stream().filter(line -> !above.isRule(line)).limit(3).toList();
        if (top.isEmpty()) {
            return null;
        }
        TextLine first = top.get(0);
        if (top.size() == 1 && list.matches(first, TITLE)) {
            return null;
        }
        if (top.size() == 1) {
            ambiguities.add(new Ambiguity(
                    Ambiguity.Doubt.MAY_BE_NO_LIST,
                    list,
                    above.describe(first) + " can be read in two ways, as the title of a puzzle with no word list or"
                            + " as words that are not in the grid; put the list below the grid"));
            return list;
        }
        if (isMarkedAsTitle(list, first, null)) {
            return list.below(first);
        }
        TextLine second = top.get(1);
        boolean setApart =
                first.gapBelow() > (top.size() > 2 ? second.gapBelow() : 1) && (top.size() > 2 || second.parts() > 1);
        if (above.isHeading(second) || (setApart && !above.holds(first, ','))) {
            ambiguities.add(mayBeWords(above, first, first));
            return list.below(first);
        }
        return list;
    }

    private static boolean isMarkedAsTitle(TextLines lines, TextLine line, @Nullable SizeLine size) {
        TextLine next = lines.after(line);
        boolean underlined = next != null
                && (lines.isRule(next)
                        || (size != null && next.start() == size.line().start()));
        return (underlined && !lines.holds(line, ',')) || lines.matches(line, TITLE);
    }

    private static Ambiguity mayBeWords(TextLines lines, TextLine first, TextLine last) {
        return new Ambiguity(
                Ambiguity.Doubt.MAY_BE_WORDS,
                lines.between(first, last),
                lines.describe(first) + " can be read in two ways, as a title or as words to find; underline a title"
                        + " with ===, and keep all the words on one side of the grid");
    }
}
