package dev.gridflux.internal.formats.words;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.CellKind;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Ambiguity.Doubt;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A word search as people save it: a grid with its list above or below, perhaps under a title or a size line.
 *
 * @param list null if the text has no place for one
 */
public record SavedPuzzle(Grid grid, @Nullable List<TextLine> list, List<Ambiguity> ambiguities) {
    /** On a line of its own, says that the grid is above and the list below. */
    public static final String MARKER = "[words]";

    private static final Pattern MARKER_LINE =
            Pattern.compile("(?im)(?:^|(?<=[\\x0B\\f]))[\\h,;\\uFEFF]*+" + Pattern.quote(MARKER) + "[\\h,;]*+$");
    private static final int MOST_TITLE_LINES = 8;

    public static SavedPuzzle read(String text, JobMembers members, Limits limits) {
        Matcher marker = MARKER_LINE.matcher(text);
        if (text.indexOf('[') >= 0 && marker.find()) {
            SavedPuzzle above = withoutList(lines(text.substring(0, marker.start()), "input", members), limits);
            return new SavedPuzzle(
                    above.grid, lines(text.substring(marker.end()), "input", members), above.ambiguities);
        }
        GridFinder.Choice choice = GridFinder.find(lines(text, "input", members));
        Grid grid = parse(choice, limits);
        List<Ambiguity> ambiguities = GridEdges.inspect(choice, true);
        List<TextLine> above = choice.grid().first().allAbove();
        List<TextLine> below = choice.grid().last().allBelow();
        boolean isBelow = hasEntries(below)
                || (!text(below, null).isEmpty() && text(above, choice.size()).isEmpty());
        checkTitle(isBelow ? text(above, choice.size()) : text(below, null), ambiguities);
        List<TextLine> list = isBelow ? below : listAbove(above, choice.size(), ambiguities);
        if (list != null && choice.grid().first().isPacked() && choice.size() == null && mayBeAShape(list, isBelow)) {
            ambiguities.add(new Ambiguity(
                    Doubt.MAY_BE_A_SHAPE,
                    List.of(),
                    list.get(0)
                            + " can be read in two ways, as the start of a list of which few words are in the grid, or of"
                            + " a grid in a shape; write - in each blank cell, or put the grid first and then "
                            + MARKER));
        }
        return new SavedPuzzle(grid, list, ambiguities);
    }

    /** A grid with a list that was saved on its own. */
    public static SavedPuzzle of(Grid grid, JobMember list, JobMembers members) {
        return new SavedPuzzle(grid, lines(list.string(), list.name(), members), List.of());
    }

    private static List<TextLine> lines(String saved, String memberName, JobMembers members) {
        return AnswerKey.without(
                TextLine.allOf(Decorations.remove(saved, memberName, CellKind.LETTERS, members), members));
    }

    public boolean hasList() {
        return list != null && !text(list, null).isEmpty();
    }

    public List<TextLine> requireList() {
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
                        .filter(ambiguity -> ambiguity.kind() != Doubt.MAY_BE_NO_LIST)
                        .toList());
    }

    /** Reads text that holds a grid and no list, and which no search will follow. */
    static Grid gridAlone(String text, JobMembers members, Limits limits) {
        List<TextLine> lines = lines(text, "input", members);
        SavedPuzzle puzzle = withoutList(lines, limits);
        boolean sure = (puzzle.list == null || !hasEntries(puzzle.list))
                && puzzle.ambiguities.stream()
                        .allMatch(ambiguity -> ambiguity.kind() == Doubt.MAY_BE_NO_LIST && puzzle.grid.rows() > 1);
        return sure ? puzzle.grid : Block.of(lines).toGrid(limits);
    }

    /** Takes the lines as a grid if they are one, and otherwise looks for the grid among them. */
    private static SavedPuzzle withoutList(List<TextLine> lines, Limits limits) {
        if (lines.isEmpty()) {
            throw Errors.invalid("input", "the grid has no cells");
        }
        List<TextLine> rows = withoutHead(lines);
        Grid whole;
        try {
            whole = Block.of(rows).toGrid(limits);
        } catch (JobException notAGrid) {
            boolean hasRows =
                    rows.size() == lines.size() && lines.stream().anyMatch(line -> line.isPacked() || line.isSpaced());
            GridFinder.Choice choice = hasRows ? GridFinder.find(lines) : null;
            if (choice == null || (choice.grid().rows() == 1 && choice.size() == null)) {
                throw notAGrid;
            }
            return new SavedPuzzle(
                    parse(choice, limits), choice.grid().last().allBelow(), GridEdges.inspect(choice, false));
        }
        // A title as wide as a grid of separated cells has passed for rows.
        int title = (int) rows.stream()
                .takeWhile(line -> line.isPacked() || line.characters > 2 * line.parts)
                .count();
        List<TextLine> rest = rows.subList(title, rows.size());
        if (title == 0
                || title > MOST_TITLE_LINES
                || rest.isEmpty()
                || !rest.stream().allMatch(TextLine::isSpaced)) {
            return new SavedPuzzle(whole, null, List.of());
        }
        if (!rows.get(0).isMarkedAsTitle() && rows.get(0).letterCase.suits(rest.get(0).letterCase)) {
            throw Errors.invalid(
                    "input",
                    rows.get(0)
                            + " can be read in two ways, as a title or as a row; underline a title with ===, or write all the rows alike");
        }
        return new SavedPuzzle(Block.of(rest).toGrid(limits), null, List.of());
    }

    /** A size, or a title and a rule, may be as wide as the grid. Letter case or a square below then gives the title away. */
    private static List<TextLine> withoutHead(List<TextLine> lines) {
        TextLine first = lines.get(0);
        SizeLine size = SizeLine.of(first);
        List<TextLine> rest =
                size != null ? size.last().allBelow() : lines.subList(Math.min(2, lines.size()), lines.size());
        if (rest.isEmpty()) {
            return lines;
        }
        boolean isHead = size != null
                ? size.fits(Block.of(rest))
                : lines.get(1).isRule()
                        && lines.stream().allMatch(first::isShapedLike)
                        && (!first.letterCase.suits(rest.get(0).letterCase) || rest.size() == first.width());
        return isHead ? rest : lines;
    }

    private static Grid parse(GridFinder.Choice choice, Limits limits) {
        Grid grid = choice.grid().toGrid(limits);
        SizeLine size = choice.size();
        if (size == null || size.rowsFor(grid.columns()) == grid.rows()) {
            return grid;
        }
        // If the grid falls short of the rows promised because one is ragged, the reader of grids names that row.
        List<TextLine> promised = size.last().allBelow().stream()
                .limit(size.rowsFor(grid.columns()))
                .toList();
        if (promised.size() > grid.rows()
                && promised.contains(choice.grid().last())
                && Math.abs(Block.of(promised).last().width() - grid.columns()) <= 2) {
            Block.of(promised).toGrid(limits);
        }
        throw Errors.invalid(
                "input",
                size.line() + " gives the size, but the grid has " + grid.rows() + " rows of " + grid.columns()
                        + " cells");
    }

    /** Without rules and the size. */
    private static List<TextLine> text(List<TextLine> lines, @Nullable SizeLine size) {
        return lines.stream()
                .filter(line -> !line.isRule() && (size == null || !size.covers(line)))
                .toList();
    }

    private static boolean hasEntries(List<TextLine> lines) {
        return lines.stream()
                .anyMatch(line -> !line.isRule() && !line.isSentence() && !line.isHeading() && !line.isCredit());
    }

    /** Rows of a shape look like words of several lengths, and words of one length like a grid. */
    private static boolean mayBeAShape(List<TextLine> list, boolean isBelow) {
        return list.size() > 2
                && list.stream().anyMatch(line -> line.width() != list.get(0).width())
                && (!isBelow
                        || list.stream()
                                .anyMatch(line -> line.isSpaced()
                                        || line.indent() != list.get(0).indent()));
    }

    /** The list is on the other side of the grid, so these lines must be no words. */
    private static void checkTitle(List<TextLine> title, List<Ambiguity> ambiguities) {
        if (title.isEmpty() || (title.size() == 1 && (title.get(0).isMarkedAsTitle() || isAboveSize(title.get(0))))) {
            return;
        }
        Ambiguity ambiguity = mayBeWords(title);
        if (title.size() > MOST_TITLE_LINES) {
            throw ambiguity.refusal();
        }
        ambiguities.add(ambiguity);
    }

    private static boolean isAboveSize(TextLine line) {
        return line.isPacked() && line.outwards(false).limit(1).anyMatch(next -> SizeLine.of(next) != null);
    }

    private static @Nullable List<TextLine> listAbove(
            List<TextLine> above, @Nullable SizeLine size, List<Ambiguity> ambiguities) {
        List<TextLine> list = above;
        if (size != null) {
            list = above.subList(size.last().index() + 1, above.size());
            if (text(list, null).isEmpty()) {
                list = size.line().allAbove();
            } else {
                checkTitle(text(size.line().allAbove(), null), ambiguities);
            }
        }
        List<TextLine> lines = text(list, null);
        if (lines.isEmpty() || (lines.size() == 1 && lines.get(0).text.startsWith("#"))) {
            return null;
        }
        TextLine first = lines.get(0);
        if (lines.size() == 1) {
            ambiguities.add(new Ambiguity(
                    Doubt.MAY_BE_NO_LIST,
                    List.of(),
                    first + " can be read in two ways, as the title of a puzzle with no word list or"
                            + " as words that are not in the grid; put the list below the grid"));
            return list;
        }
        TextLine second = lines.get(1);
        boolean setApart =
                first.gapBelow() > (lines.size() > 2 ? second.gapBelow() : 1) && (lines.size() > 2 || second.parts > 1);
        if (first.parts > 1
                && first.letterCase != TextLine.LetterCase.LOWER
                && first.text.indexOf(',') < 0
                && !first.isMarkedAsTitle()
                && (second.isHeading() || setApart)) {
            ambiguities.add(mayBeWords(List.of(first)));
            return list.subList(list.indexOf(first) + 1, list.size());
        }
        return list;
    }

    private static Ambiguity mayBeWords(List<TextLine> lines) {
        return new Ambiguity(
                Doubt.MAY_BE_WORDS,
                lines,
                lines.get(0) + " can be read in two ways, as a title or as words to find; underline a title"
                        + " with ===, and keep all the words on one side of the grid");
    }
}
