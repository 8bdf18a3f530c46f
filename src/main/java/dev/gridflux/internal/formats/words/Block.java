package dev.gridflux.internal.formats.words;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Consecutive lines that may be the grid. */
record Block(TextLine first, TextLine last) {
    private static final Pattern BESIDE_A_WORD = Pattern.compile("\\p{L}(?: \\p{L}){2,}+(?:\\h{2,}+|\\t)\\p{L}{3,}+");

    static Block of(List<TextLine> lines) {
        return new Block(lines.get(0), lines.get(lines.size() - 1));
    }

    /** As far as lines of this shape go on. Packed rows look like words, so they must also be evenly spaced. */
    static Block from(TextLine first) {
        TextLine last = first;
        for (TextLine next = first.isHeading() ? null : first.below(); next != null; next = next.below()) {
            boolean isEven =
                    last.equals(first) ? next.gapAbove() <= next.gapBelow() : next.gapAbove() == first.gapBelow();
            // A size line may happen to be as wide as the title or the rule above it.
            boolean isSize = next.index() - first.index() <= 2
                    && next.isPacked()
                    && SizeLine.of(next) != null
                    && last.text.chars().noneMatch(Character::isDigit);
            if (!next.isShapedLike(first) || !(next.isSpaced() || isEven) || next.isHeading() || isSize) {
                break;
            }
            last = next;
        }
        return new Block(first, last);
    }

    List<TextLine> lines() {
        return first.through(last);
    }

    int rows() {
        return last.index() - first.index() + 1;
    }

    int columns() {
        return first.width();
    }

    long cells() {
        return (long) rows() * columns();
    }

    /** The gap between its lines: more than 1 if it is double-spaced. */
    int spacing() {
        return rows() == 1 ? 1 : first.gapBelow();
    }

    boolean fillsParagraph() {
        return first.gapAbove() > spacing() && last.gapBelow() > spacing();
    }

    Grid toGrid(Limits limits) {
        if (first.matches(BESIDE_A_WORD)) {
            throw Errors.invalid(
                    "input",
                    first
                            + " can be read in two ways, as a row or as a row with a word beside it; put the list below the grid, or one space between all cells");
        }
        Grid grid = first.gridDownTo(last, limits);
        // Where all cells stand in every second column, a row that is longer than another has a hole.
        boolean isInColumns = lines().stream()
                .allMatch(row -> row.isSpaced()
                        && row.characters == row.parts
                        && IntStream.range(0, row.text.length() / 2)
                                .allMatch(gap -> row.text.charAt(2 * gap + 1) == ' '));
        if (isInColumns && lines().stream().anyMatch(row -> row.text.length() != first.text.length())) {
            TextLine holed = lines().stream()
                    .filter(row -> row.text.length() >= 2 * row.parts)
                    .findFirst()
                    .orElse(first);
            throw Errors.invalid(
                    "input",
                    holed + " has a gap as wide as a cell, which may be a blank cell; write - in each blank cell");
        }
        return grid;
    }
}
