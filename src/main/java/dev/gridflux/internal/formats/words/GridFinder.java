package dev.gridflux.internal.formats.words;

import dev.gridflux.internal.formats.Errors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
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
    private final List<Block> spaced = new ArrayList<>();
    private final List<Block> packed = new ArrayList<>();
    private @Nullable SizeLine size;

    /** {@code rival} is another block that may be the grid. */
    record Choice(
            Block grid, @Nullable SizeLine size, @Nullable Block rival) {}

    private GridFinder(List<TextLine> lines) {
        int sizes = 0;
        for (TextLine line = lines.isEmpty() ? null : lines.get(0); line != null; ) {
            SizeLine here = spaced.isEmpty() ? SizeLine.of(line) : null;
            if (here != null && (size == null || (sizes++ == 0 && countsList(size, line)))) {
                size = here;
                line = here.last().below();
                continue;
            }
            Block block = Block.from(line);
            if (!line.isHeading() && !(block.rows() == 1 && line.isRule())) {
                if (line.isPacked()) {
                    packed.add(block);
                } else if (line.isSpaced() && !isBulletedList(block)) {
                    spaced.add(block);
                }
            }
            line = block.last().below();
        }
    }

    static Choice find(List<TextLine> lines) {
        return new GridFinder(lines).choose();
    }

    /** Whether what was taken for the size is the count of a list that ends above this line, where the grid starts. */
    private static boolean countsList(SizeLine first, TextLine line) {
        return countsUpTo(first, line) && !WordList.counts(line, line.allBelow());
    }

    private static boolean countsUpTo(SizeLine count, TextLine end) {
        List<TextLine> list = count.line().through(end);
        return WordList.counts(count.line(), list.subList(1, list.size() - 1));
    }

    /** Two-letter words after bullets are as short as separated cells. */
    private static boolean isBulletedList(Block block) {
        return block.columns() == 2
                && block.lines().stream()
                        .allMatch(line -> line.characters > 2 && WordList.isBullet(line.text.charAt(0)));
    }

    private Choice choose() {
        Comparator<Block> byCells = Comparator.comparingLong(Block::cells);
        Block largest = packed.stream().max(byCells).orElse(null);
        Block separated = spaced.stream().max(byCells).orElse(null);
        if (separated != null && (largest == null || outranks(separated, largest))) {
            return settle(new Block(outermostRow(separated, true), outermostRow(separated, false)), null);
        }
        if (largest == null) {
            throw Errors.invalid("input", "the text has no grid: no lines of letters, packed or separated");
        }
        Block joined = acrossBlankLines(largest);
        if (!joined.equals(largest)) {
            return settle(joined, null);
        }
        List<Block> tall = packed.stream().filter(block -> block.rows() >= 3).toList();
        Block widest = tall.stream()
                .max(Comparator.comparingInt(Block::columns).thenComparingInt(this::likeness))
                .orElse(largest);
        if (widest.equals(largest)) {
            return settle(
                    largest,
                    tall.stream()
                            .filter(block -> !block.equals(largest) && 2 * block.cells() > largest.cells())
                            .max(byCells)
                            .orElse(null));
        }
        return likeness(widest) > likeness(largest) ? settle(widest, largest) : settle(largest, widest);
    }

    /** Short words, as in Korean, can look like separated cells. Two lines of single characters are a grid, if only a ragged one. */
    private boolean outranks(Block separated, Block largest) {
        int rowsOfSingles = spaced.stream()
                .filter(block -> block.first().characters == block.columns())
                .mapToInt(Block::rows)
                .sum();
        return rowsOfSingles > 1
                || separated.cells() >= largest.cells()
                || (separated.rows() > 1 && largest.rows() < 3);
    }

    private int likeness(Block block) {
        // Four words of three letters above the size 3 4 fit it as well as the grid below does.
        boolean aboveSize = size != null && size.one() != size.other() && block.first().start < size.line().start;
        return (isExpected(block) && !aboveSize ? 2 : 0) + (block.fillsParagraph() ? 1 : 0);
    }

    /** Whether the block is as the size line says, or square if there is none. */
    private boolean isExpected(Block block) {
        return size == null ? block.rows() == block.columns() : size.fits(block);
    }

    private Choice settle(Block chosen, @Nullable Block rival) {
        if (size != null
                && (size.line().start >= chosen.first().start
                        || countsUpTo(size, chosen.first())
                        || isEntry(size, chosen))) {
            size = null;
        }
        Block grid = size != null && isExpected(chosen) ? chosen : withoutRules(chosen);
        if (grid.first().isPacked() && !isExpected(grid)) {
            grid = size == null ? withoutOtherCase(grid) : cutToSize(grid, size);
        }
        return new Choice(grid, size, rival);
    }

    /** A number that is not the grid's width, and stands with other lines apart from it, is of the list. */
    private static boolean isEntry(SizeLine number, Block grid) {
        TextLine line = number.line();
        return line.text.chars().allMatch(Character::isDigit)
                && number.rowsFor(grid.columns()) == 0
                && grid.first().gapAbove() > 1
                && Math.min(line.gapAbove(), line.gapBelow()) == 1;
    }

    /** Takes in all that looks like a row near separated rows, so that a ragged row, or a shape's tip, is refused and not dropped. */
    private TextLine outermostRow(Block block, boolean above) {
        TextLine outermost = above ? block.first() : block.last();
        for (TextLine inner = outermost, line; (line = inner.beside(above)) != null; inner = line) {
            if (size != null && size.covers(line)) {
                break;
            }
            boolean touches = inner.gap(above) <= block.spacing() && inner.equals(outermost);
            boolean isTip = line.characters == 1 && line.letterCase != TextLine.LetterCase.NONE;
            if (!line.isRule()
                    && (touches
                            ? line.isSpaced() || isTip
                            : line.isSpaced() && line.width() == block.columns() && !inner.isRule())) {
                outermost = line;
            }
        }
        return outermost;
    }

    /** Joins the paragraphs of one width around the block, if only together they have the expected size. */
    private Block acrossBlankLines(Block block) {
        Block all = new Block(furthestAlike(block.first(), true), furthestAlike(block.last(), false));
        int gapAbove = all.first().gapAbove();
        int gapBelow = all.last().gapBelow();
        return isExpected(all) && gapAbove > 1 && gapBelow > 1 && Math.min(gapAbove, gapBelow) != TextLine.EDGE
                ? all
                : block;
    }

    private static TextLine furthestAlike(TextLine row, boolean above) {
        return row.outwards(above)
                .takeWhile(line -> row.isShapedLike(line) && !line.isHeading())
                .reduce(row, (near, far) -> far);
    }

    /** A line of dashes is a row if other rows use the dash as a filler, and otherwise a rule that ends the grid. */
    private static Block withoutRules(Block block) {
        BitSet inRows = new BitSet();
        block.lines().stream()
                .filter(row -> !row.isRule())
                .forEach(row -> row.text.chars().forEach(inRows::set));
        return longestStretch(block, row -> !row.isRule() || inRows.get(row.text.charAt(0)));
    }

    /** Sheds a title or words as wide as the grid, if they differ from all its rows in letter case. */
    private Block withoutOtherCase(Block block) {
        for (TextLine.LetterCase rowCase : List.of(TextLine.LetterCase.UPPER, TextLine.LetterCase.LOWER)) {
            Predicate<TextLine> isRow = line -> line.letterCase.suits(rowCase);
            Block stretch = longestStretch(block, isRow);
            if (stretch.rows() == block.lines().stream().filter(isRow).count()
                    && (2 * stretch.rows() > block.rows() || isExpected(stretch))) {
                return stretch;
            }
        }
        return block;
    }

    private static Block longestStretch(Block block, Predicate<TextLine> isRow) {
        Block longest = null;
        Block current = null;
        for (TextLine line : block.lines()) {
            current = isRow.test(line) ? new Block(current == null ? line : current.first(), line) : null;
            longest = current != null && (longest == null || current.rows() > longest.rows()) ? current : longest;
        }
        return longest == null ? block : longest;
    }

    /** Sheds words as wide as the grid from the side where the list touches it. */
    private static Block cutToSize(Block block, SizeLine promise) {
        int rows = promise.rowsFor(block.columns());
        boolean listIsBelow = promise.last().equals(block.first().above());
        int gap = listIsBelow ? block.last().gapBelow() : block.first().gapAbove();
        if (rows == 0 || rows > block.rows() || (gap > block.spacing() && gap != TextLine.EDGE)) {
            return block;
        }
        int first = listIsBelow ? 0 : block.rows() - rows;
        return Block.of(block.lines().subList(first, first + rows));
    }
}
