package dev.gridflux.internal.formats.words;

import dev.gridflux.internal.formats.grid.Characters;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds an answer key by its shape: lines that repeat the grid, and lines that give the place of a listed word. */
final class AnswerKey {
    private static final Pattern WORD = Pattern.compile("\\p{L}{2,64}+");

    private static final String COORDINATES =
            "(?<=[(\\[])\\d++[,; ] ?\\d|\\d++[,;\\x1F ] ?\\d\\P{L}*+\\p{L}*+$|\\b[A-Z]\\d++\\W++[A-Z]\\d";

    /** As in {@code : row 2, column 3, east}, with nothing after it. */
    private static final String NAMED_NUMBERS =
            "(?:[:(@]| [-\u2013] )[\\p{L} ]{0,20}+\\d++(?:,? \\p{L}++ \\d++(?:,? \\p{L}++)?)?\\W*+$";

    /** Perhaps a label, then a word and its place. */
    private static final Pattern PLACE = Pattern.compile("(?:[\\p{L} ]{2,40}:)?\\P{L}{0,10}+(" + WORD
            + ")[^,;\\d]{0,40}(?:" + COORDINATES + "|" + NAMED_NUMBERS + ")");

    /** A list may happen to have the words that so few packed rows spell. */
    private static final int MOST_ROWS_LISTED = 4;

    private record Shape(boolean isPacked, int rows, int columns) {}

    private AnswerKey() {}

    static List<TextLine> without(List<TextLine> lines) {
        BitSet key = new BitSet();
        Map<Shape, Block> firsts = new HashMap<>();
        for (TextLine line = lines.isEmpty() ? null : lines.get(0); line != null; ) {
            Block block = Block.from(line);
            // A heading may be as wide as the rows below it.
            for (int rows = block.rows(); rows >= Math.max(2, block.rows() - 2); rows--) {
                Block grid = firsts.get(new Shape(line.isPacked(), rows, block.columns()));
                Block copy = Block.of(block.lines().subList(block.rows() - rows, block.rows()));
                if (grid != null && !grid.last().equals(copy.first().above()) && repeats(copy, grid)) {
                    key.set(copy.first().index(), copy.last().index() + 1);
                }
            }
            if (block.rows() > 1) {
                firsts.putIfAbsent(new Shape(line.isPacked(), block.rows(), block.columns()), block);
            }
            line = block.last().below();
        }
        markPlaces(lines, key);
        List<TextLine> rest = lines.stream()
                .filter(line -> !key.get(line.index()) && !headsKey(line, key))
                .toList();
        return TextLine.alone(rest);
    }

    /** Each letter is the grid's, in either case. Other cells are fillers. */
    private static boolean repeats(Block copy, Block grid) {
        boolean hasFiller = false;
        boolean hasLetter = false;
        for (int row = 0; row < grid.rows(); row++) {
            int[] cells = cellsOf(copy.lines().get(row));
            int[] originals = cellsOf(grid.lines().get(row));
            for (int i = 0; i < cells.length; i++) {
                boolean isSame = i < originals.length && cells[i] == originals[i];
                if (!isSame && Character.isLetterOrDigit(cells[i])) {
                    return false;
                }
                hasFiller |= !isSame;
                hasLetter |= isSame;
            }
        }
        boolean isVerbatim = copy.last().gapBelow() > 1 && copy.first().text.equals(grid.first().text);
        return hasLetter
                && (hasFiller
                        || isVerbatim
                        || grid.rows() > MOST_ROWS_LISTED
                        || grid.first().isSpaced());
    }

    private static int[] cellsOf(TextLine row) {
        return row.text
                .chars()
                .filter(c -> !Characters.isSeparator((char) c) && Character.getType(c) != Character.NON_SPACING_MARK)
                .map(Character::toLowerCase)
                .toArray();
    }

    /** An entry such as {@code Route 66, 99} is no place, since its word stands nowhere else. */
    private static void markPlaces(List<TextLine> lines, BitSet key) {
        Map<TextLine, String> placed = new HashMap<>();
        for (TextLine line : lines) {
            Matcher place = line.parts > 1 ? PLACE.matcher(line.text) : null;
            if (place != null && place.lookingAt()) {
                placed.put(line, place.group(1).toLowerCase(Locale.ROOT));
            }
        }
        Set<String> unlisted = new HashSet<>(placed.values());
        lines.stream()
                .filter(line -> !unlisted.isEmpty() && !placed.containsKey(line) && !key.get(line.index()))
                .flatMap(line -> WORD.matcher(line.text).results())
                .forEach(word -> unlisted.remove(word.group().toLowerCase(Locale.ROOT)));
        placed.values().removeIf(unlisted::contains);
        placed.keySet().forEach(line -> key.set(line.index()));
    }

    /** One word alone may be of the list, unless a colon or a rule makes it a heading. */
    private static boolean headsKey(TextLine line, BitSet key) {
        TextLine next = line.below();
        if (next == null || line.isRule()) {
            return false;
        }
        boolean startsParagraph = line.gapAbove() > 1 && line.text.indexOf(',') < 0;
        return next.isRule()
                ? startsParagraph && key.get(next.index() + 1)
                : key.get(next.index()) && startsParagraph && line.parts == 2 && line.gapBelow() == 1;
    }
}
