package dev.gridflux.internal.formats.words;

/** Consecutive lines that may be the grid. */
record Block(TextLine first, TextLine last, int rows) {
    static Block of(TextLine line) {
        return new Block(line, line, 1);
    }

    Block plus(TextLine line) {
        return new Block(first, line, rows + 1);
    }

    Block plus(Block below) {
        return new Block(first, below.last, rows + below.rows);
    }

    int columns() {
        return first.width();
    }

    long cells() {
        return (long) rows * columns();
    }

    /** The gap between its lines: more than 1 if it is double-spaced. */
    int spacing() {
        return rows == 1 ? 1 : first.gapBelow();
    }

    boolean fillsParagraph() {
        return first.gapAbove() > spacing() && last.gapBelow() > spacing();
    }

    /** Whether the next line belongs to it. Packed rows look like words, so they must also be evenly spaced. */
    boolean continuesWith(TextLine line) {
        return line.isShapedLike(first)
                && (line.isSpaced() || (rows == 1 ? line.gapAbove() <= line.gapBelow() : line.gapAbove() == spacing()));
    }
}
