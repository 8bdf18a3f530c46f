package dev.gridflux.internal.formats.words;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.Errors;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines of a saved puzzle that are its grid.
 *
 * <p>Separated cells look like nothing else. Packed rows look like words, so the finder takes the largest block of
 * lines of one width, or the widest if that is more like a grid, and sheds the lines at its ends that a rule, their
 * letter case or the size line sets apart. {@link GridEdges} then says what could be read otherwise.
 */
final class GridFinder {
    /** So many spaced lines are the grid even if their widths differ, which is then refused. */
    private static final int LEAST_ROWS_OF_A_SHAPE = 3;

    private final TextLines lines;
    private @Nullable SizeLine size;
    private boolean countChecked;

    /** Lines of single characters between separators. */
    private int spacedLines;

    private @Nullable Block spaced;
    private @Nullable Block largest;
    private @Nullable Block widest;
    private @Nullable Block runnerUp;

    /** {@code rival} is another block that may be the grid. */
    record Choice(
            Block grid, @Nullable SizeLine size, @Nullable Block rival) {}

    private GridFinder(TextLines lines) {
        this.lines = lines;
    }

    static Choice find(TextLines lines) {
        GridFinder finder = new GridFinder(lines);
        finder.survey();
        return finder.choose();
    }

    private void survey() {
        for (TextLine line = lines.first(); line != null; ) {
            boolean mayBeSize = spaced == null && (size == null || countsList(size, line));
            SizeLine sizeHere = mayBeSize ? SizeLine.of(lines, line) : null;
            if (sizeHere != null) {
                size = sizeHere;
                line = lines.after(sizeHere.last());
            } else {
                Block block = blockFrom(line);
                consider(block);
                line = lines.after(block.last());
            }
        }
    }

    /** Whether what was taken for the size is the count of a list that ends above this line, where the grid starts. */
    private boolean countsList(SizeLine first, TextLine line) {
        if (countChecked || SizeLine.of(lines, line) == null) {
            return false;
        }
        countChecked = true;
        return WordList.countsTheRest(lines.above(line), first.line()) && !WordList.countsTheRest(lines, line);
    }

    private Block blockFrom(TextLine first) {
        Block block = Block.of(first);
        TextLine next = lines.isHeading(first) ? null : lines.after(first);
        for (; next != null && block.continuesWith(next) && !standsApart(next, block); next = lines.after(next)) {
            block = block.plus(next);
        }
        return block;
    }

    /** A heading, or a size line that happens to be as wide as the title or the rule above it. */
    private boolean standsApart(TextLine line, Block above) {
        return lines.isHeading(line)
                || (above.rows() <= 2
                        && line.isPacked()
                        && SizeLine.of(lines, line) != null
                        && !lines.holdsDigit(above.last()));
    }

    private void consider(Block block) {
        if (lines.isHeading(block.first()) || (block.rows() == 1 && lines.isRule(block.first()))) {
            return;
        }
        if (block.first().isSpaced() && !isBulletedList(block) && (spaced == null || block.cells() > spaced.cells())) {
            spaced = block;
        }
        spacedLines += block.first().isSpaced() && block.first().characters() == block.columns() ? block.rows() : 0;
        if (block.first().isPacked()) {
            Block smaller = block;
            if (largest == null || block.cells() > largest.cells()) {
                smaller = largest;
                largest = block;
            }
            if (smaller != null && smaller.rows() >= 3 && (runnerUp == null || smaller.cells() > runnerUp.cells())) {
                runnerUp = smaller;
            }
            if (block.rows() >= 3
                    && (widest == null
                            || block.columns() > widest.columns()
                            || (block.columns() == widest.columns() && likeness(block) > likeness(widest)))) {
                widest = block;
            }
        }
    }

    /** Two-letter words after bullets are as short as separated cells. */
    private boolean isBulletedList(Block block) {
        return block.columns() == 2
                && lines.between(block.first(), block.last()).stream()
                        .allMatch(line -> line.characters() > 2
                                && WordList.isBullet(lines.text().charAt(line.start())));
    }

    private Choice choose() {
        if (spaced != null && (largest == null || outranks(spaced, largest) || spacedLines >= LEAST_ROWS_OF_A_SHAPE)) {
            return settle(withStrayRows(spaced), null);
        }
        if (largest == null) {
            throw Errors.invalid("input", "the text has no grid: no lines of letters, packed or separated");
        }
        Block joined = acrossBlankLines(largest);
        if (!joined.equals(largest)) {
            return settle(joined, null);
        }
        if (widest == null || widest.equals(largest)) {
            return settle(largest, runnerUp != null && 2 * runnerUp.cells() > largest.cells() ? runnerUp : null);
        }
        return likeness(widest) > likeness(largest) ? settle(widest, largest) : settle(largest, widest);
    }

    /** Short words, as in Korean, can look like separated cells, so only single characters are proof of a grid. */
    private static boolean outranks(Block spaced, Block packed) {
        boolean singles = spaced.first().characters() == spaced.columns();
        return spaced.cells() >= packed.cells() || (spaced.rows() > 1 && (singles || packed.rows() < 3));
    }

    private int likeness(Block block) {
        // Four words of three letters above the size 3 4 fit it as well as the grid below does.
        boolean aboveSize = size != null
                && size.one() != size.other()
                && block.first().start() < size.line().start();
        return (isExpected(block) && !aboveSize ? 2 : 0) + (block.fillsParagraph() ? 1 : 0);
    }

    /** Whether the block is as the size line says, or square if there is none. */
    private boolean isExpected(Block block) {
        return block.rows() == (size == null ? block.columns() : size.rowsFor(block.columns()));
    }

    private Choice settle(Block chosen, @Nullable Block rival) {
        if (size != null
                && (size.line().start() > chosen.first().start()
                        || WordList.countsTheRest(lines.above(chosen.first()), size.line()))) {
            size = null;
        }
        Block grid = size != null && isExpected(chosen) ? chosen : withoutRules(chosen);
        if (grid.first().isPacked() && !isExpected(grid)) {
            grid = size == null ? withoutOtherCase(grid) : cutToSize(grid, size);
        }
        return new Choice(grid, size, rival);
    }

    /** Takes in all that looks like a row near separated rows, so that a ragged row is refused and not dropped. */
    private Block withStrayRows(Block block) {
        return new Block(
                outermostRow(block, block.first(), lines::before),
                outermostRow(block, block.last(), lines::after),
                block.rows());
    }

    private TextLine outermostRow(Block block, TextLine edge, TextLines.Direction outwards) {
        TextLine outermost = edge;
        TextLine inner = edge;
        for (TextLine line = outwards.next(edge); line != null; inner = line, line = outwards.next(line)) {
            boolean above = line.start() < edge.start();
            boolean touches = (above ? line.gapBelow() : line.gapAbove()) <= block.spacing();
            if (size != null && size.covers(line)) {
                break;
            }
            if (line.isSpaced()
                    && !lines.isRule(line)
                    && ((touches && inner.equals(outermost))
                            || (line.width() == block.columns() && !lines.isRule(inner)))) {
                outermost = line;
            }
        }
        return outermost;
    }

    /** Joins the paragraphs of one width around the block, if only together they have the expected size. */
    private Block acrossBlankLines(Block block) {
        TextLine top = block.first();
        for (TextLine line = lines.before(top); line != null && line.isShapedLike(top); line = lines.before(line)) {
            top = line;
        }
        Block all = Block.of(top);
        for (TextLine line = lines.after(top); line != null && line.isShapedLike(top); line = lines.after(line)) {
            all = all.plus(line);
        }
        boolean leavesText =
                all.first().gapAbove() != TextLine.EDGE || all.last().gapBelow() != TextLine.EDGE;
        return isExpected(all) && all.first().gapAbove() > 1 && all.last().gapBelow() > 1 && leavesText ? all : block;
    }

    /** A line of dashes is a row if other rows use the dash as a filler, and otherwise a rule that ends the grid. */
    private Block withoutRules(Block block) {
        TextLines rows = lines.between(block.first(), block.last());
        BitSet marks = new BitSet();
        rows.stream()
                .filter(lines::isRule)
                .forEach(rule -> marks.set(lines.text().charAt(rule.start())));
        for (int mark : marks.stream().toArray()) {
            marks.set(mark, rows.stream().noneMatch(row -> !lines.isRule(row) && lines.holds(row, (char) mark)));
        }
        return marks.isEmpty()
                ? block
                : longestStretch(
                        block,
                        row -> !(lines.isRule(row) && marks.get(lines.text().charAt(row.start()))));
    }

    /** Sheds a title or words as wide as the grid, if they differ from all its rows in letter case. */
    private Block withoutOtherCase(Block block) {
        for (TextLine.Case rowCase : List.of(TextLine.Case.UPPER, TextLine.Case.LOWER)) {
            Predicate<TextLine> isRow = line -> line.letterCase().suits(rowCase);
            long count = lines.between(block.first(), block.last()).stream()
                    .filter(isRow)
                    .count();
            if (count == block.rows()) {
                return block;
            }
            Block stretch = longestStretch(block, isRow);
            if (stretch.rows() == count && (2 * count > block.rows() || isExpected(stretch))) {
                return stretch;
            }
        }
        return block;
    }

    private Block longestStretch(Block block, Predicate<TextLine> isRow) {
        Block longest = null;
        Block current = null;
        for (TextLine line = block.first();
                line != null && line.start() <= block.last().start();
                line = lines.after(line)) {
            current = !isRow.test(line) ? null : current == null ? Block.of(line) : current.plus(line);
            if (current != null && (longest == null || current.rows() > longest.rows())) {
                longest = current;
            }
        }
        return longest == null ? block : longest;
    }

    /** Sheds words as wide as the grid from the side where the list touches it. */
    private Block cutToSize(Block block, SizeLine promise) {
        int rows = promise.rowsFor(block.columns());
        boolean listIsBelow = promise.last().equals(lines.before(block.first()));
        int gap = listIsBelow ? block.last().gapBelow() : block.first().gapAbove();
        if (rows == 0 || rows > block.rows() || (gap > block.spacing() && gap != TextLine.EDGE)) {
            return block;
        }
        TextLine line = listIsBelow ? block.first() : block.last();
        for (int row = 1; row < rows; row++) {
            line = requireNonNull(listIsBelow ? lines.after(line) : lines.before(line));
        }
        return listIsBelow ? new Block(block.first(), line, rows) : new Block(line, block.last(), rows);
    }
}
