package dev.gridflux.internal.formats.words;

/**
 * A line that is not blank.
 *
 * @param lineStart where its indentation starts
 * @param start its first character that is no separator
 * @param end the index after its last such character
 * @param gapAbove how many line breaks part it from the line above: 1 if they touch, {@link #EDGE} if there is none
 * @param parts how many runs of characters its separators leave
 * @param characters how many characters those have, as a reader counts them
 */
record TextLine(
        int lineStart, int start, int end, int gapAbove, int gapBelow, int parts, int characters, Case letterCase) {
    static final int EDGE = Integer.MAX_VALUE;

    enum Case {
        NONE,
        UPPER,
        LOWER,
        CAPITALIZED,
        MIXED;

        Case then(char c) {
            if (Character.isUpperCase(c)) {
                return this == NONE || this == UPPER ? UPPER : MIXED;
            }
            // German grids in capitals keep this letter small.
            if (!Character.isLowerCase(c) || c == 'ß') {
                return this;
            }
            return this == NONE ? LOWER : this == UPPER ? CAPITALIZED : this;
        }

        boolean suits(Case other) {
            return this == other || this == NONE || other == NONE || this == MIXED || other == MIXED;
        }
    }

    boolean isPacked() {
        return parts == 1;
    }

    /** Whether it looks like separated cells rather than words: its parts average under two characters. */
    boolean isSpaced() {
        return parts > 1 && characters < 2 * parts;
    }

    /** How many cells it has, read as a row. */
    int width() {
        return isPacked() ? characters : parts;
    }

    boolean isShapedLike(TextLine other) {
        return width() == other.width() && (isPacked() ? other.isPacked() : isSpaced() && other.isSpaced());
    }
}
