package dev.gridflux.internal.problems.wordsearch.search;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Folding;
import dev.gridflux.spi.Deadline;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells folded cells and words in <em>letters</em>, numbered densely from 0.
 *
 * <p>In most grids no character both starts a cell and stands inside one, accents and Hangul included. A word then
 * splits into cells in one way only, and a letter is a whole cell. In a grid that has {@code IJ} as well as {@code J}
 * it does not, so a letter is one character, and a match must be checked against the cells' borders.
 */
final class Alphabet {
    /** For all the different cells together. */
    static final int MAX_CHARS = 1 << 19;

    private final BitSet initialChars = new BitSet();
    private final BitSet innerChars = new BitSet();
    private final boolean lettersAreCells;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final char[] letters;
    private final int[] starts;
    private int longestCell;

    Alphabet(Grid grid, Folding folding, Deadline deadline) {
        String[] cells = new String[grid.symbolCount()];
        int chars = 0;
        for (int symbol = 0; symbol < cells.length; symbol++) {
            String cell = folding.cell(grid.symbol(symbol));
            cells[symbol] = cell;
            initialChars.set(cell.charAt(0));
            cell.chars().skip(1).forEach(innerChars::set);
            longestCell = Math.max(longestCell, cell.length());
            chars += cell.length();
            if (chars > MAX_CHARS) {
                throw JobException.of(
                        ErrorCode.TOO_LARGE,
                        "the grid's different cells have more than " + MAX_CHARS + " letters together, the limit");
            }
            if ((symbol & 0xFF) == 0xFF) {
                deadline.check();
            }
        }
        lettersAreCells = !initialChars.intersects(innerChars);
        letters = new char[lettersAreCells ? cells.length : chars];
        starts = new int[cells.length + 1];
        int count = 0;
        for (int symbol = 0; symbol < cells.length; symbol++) {
            String cell = cells[symbol];
            for (int at = 0; at < cell.length(); at = letterEnd(cell, at)) {
                int number = numbers.computeIfAbsent(cell.substring(at, letterEnd(cell, at)), unused -> numbers.size());
                letters[count++] = (char) number;
            }
            starts[symbol + 1] = count;
        }
    }

    int size() {
        return numbers.size();
    }

    /** Whether each of these folded characters is in some cell. */
    boolean hasAll(String characters) {
        return characters.chars().allMatch(c -> initialChars.get(c) || innerChars.get(c));
    }

    int length(int symbol) {
        return starts[symbol + 1] - starts[symbol];
    }

    /** The one letter of a symbol, if {@link #lettersAreCells}. */
    int letter(int symbol) {
        return letters[symbol];
    }

    int letter(int symbol, int index) {
        return letters[starts[symbol] + index];
    }

    boolean lettersAreCells() {
        return lettersAreCells;
    }

    /** The most cells that a folded word can cover. */
    int mostCells(String word) {
        int count = 0;
        for (int at = 0; at < word.length(); at++) {
            count += initialChars.get(word.charAt(at)) ? 1 : 0;
        }
        return count;
    }

    /** A folded word in letters, or null if it is plain that no line of {@code longestLine} cells spells it. */
    char @Nullable [] spell(String word, int longestLine) {
        if (word.isEmpty() || word.length() > (long) longestLine * longestCell || !initialChars.get(word.charAt(0))) {
            return null;
        }
        char[] spelled = new char[lettersAreCells ? mostCells(word) : word.length()];
        for (int i = 0, at = 0; i < spelled.length; i++) {
            int end = letterEnd(word, at);
            Integer number = numbers.get(word.substring(at, end));
            if (number == null) {
                return null;
            }
            spelled[i] = (char) number.intValue();
            at = end;
        }
        return spelled;
    }

    private int letterEnd(String text, int start) {
        int end = start + 1;
        while (lettersAreCells && end < text.length() && !initialChars.get(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
