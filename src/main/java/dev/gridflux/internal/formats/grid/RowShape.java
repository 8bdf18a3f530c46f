package dev.gridflux.internal.formats.grid;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A line, measured as a row of cells. */
public class RowShape {
    private static final Pattern PART = Pattern.compile("[^" + Characters.SEPARATOR + "]++");

    /** Without the separators at its ends. */
    public final String text;

    /** How many runs of characters its separators leave. */
    public final int parts;

    /** How many characters those have, as a reader counts them. */
    public final int characters;

    public RowShape(String line) {
        Characters scanner = new Characters(line);
        int end = scanner.skipSeparatorsBack(0, line.length());
        int at = scanner.skipSeparators(0, end);
        text = line.substring(at, end);
        int partCount = 0;
        int count = 0;
        for (; at < end; at = scanner.skipSeparators(at, end), partCount++) {
            for (int partEnd = scanner.partEnd(at, end); at < partEnd; at = scanner.characterEnd(at, partEnd)) {
                count++;
            }
        }
        parts = partCount;
        characters = count;
    }

    Stream<String> eachPart() {
        return PART.matcher(text).results().map(MatchResult::group);
    }

    public final boolean isPacked() {
        return parts == 1;
    }

    /** Whether it looks like separated cells rather than words: its parts average under two characters. */
    public final boolean isSpaced() {
        return parts > 1 && characters < 2 * parts;
    }

    /** How many cells it has. */
    public final int width() {
        return isPacked() ? characters : parts;
    }

    /** Whether both have as many cells, and divide them in the same way. */
    public final boolean isWrittenLike(RowShape other) {
        return width() == other.width() && isPacked() == other.isPacked() && delimiter() == other.delimiter();
    }

    /** The first comma, semicolon or the like; 0 if only spaces divide its parts. */
    public final int delimiter() {
        return text.chars()
                .filter(c -> Characters.isDelimiter((char) c))
                .findFirst()
                .orElse(0);
    }
}
