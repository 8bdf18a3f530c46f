package dev.gridflux.internal.notation;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A displacement in rows and columns. North and west are negative. */
public record Move(int south, int east) {
    public static final int MOST_JUMPS = 16;
    public static final List<Move> STEPS = List.of(new Move(1, 0), new Move(-1, 0), new Move(0, 1), new Move(0, -1));

    public static final List<Move> DIAGONALS =
            List.of(new Move(-1, -1), new Move(-1, 1), new Move(1, -1), new Move(1, 1));

    /** The keys of a keypad that stand for the {@link #DIAGONALS}. */
    public static final String DIAGONAL_LETTERS = "7913";

    /** How {@code "path":"steps"} writes each of the {@link #STEPS}, and then each of a job's special moves. */
    public static final String LETTERS = "SNEWabcdefghijklmnop";

    private static final Pattern SYNTAX =
            Pattern.compile("\\h*+(\\d++)\\h*+([NSEVW])\\h*+(?:(\\d++)\\h*+([NSEVW]))?\\s*+", Pattern.CASE_INSENSITIVE);

    /** Reads {@code 5N 2V}, with its parts in either order or one alone; null if the text is no move. */
    public static @Nullable Move parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        if (parts.group(3) == null) {
            return part(parts.group(1), parts.group(2));
        }
        return isVertical(parts.group(2)) == isVertical(parts.group(4)) ? null : of(parts);
    }

    /** The move whose groups are a count and a direction, then the same for the other axis. */
    public static Move of(MatchResult parts) {
        Move first = part(parts.group(1), parts.group(2));
        Move second = part(parts.group(3), parts.group(4));
        return new Move(first.south + second.south, first.east + second.east);
    }

    /** The move that a letter stands for in a job with these special moves; null if there is none. */
    public static @Nullable Move ofLetter(char letter, List<Move> specialMoves) {
        if (DIAGONAL_LETTERS.indexOf(letter) >= 0) {
            return DIAGONALS.get(DIAGONAL_LETTERS.indexOf(letter));
        }
        int index = LETTERS.indexOf(letter);
        if (index < 0 || index >= STEPS.size() + specialMoves.size()) {
            return null;
        }
        return index < STEPS.size() ? STEPS.get(index) : specialMoves.get(index - STEPS.size());
    }

    /** The first letter that stands for this move, a step or one of the special moves. */
    public char letter(List<Move> specialMoves) {
        int step = STEPS.indexOf(this);
        return LETTERS.charAt(step >= 0 ? step : STEPS.size() + specialMoves.indexOf(this));
    }

    /** Says what is wrong with text that {@link #parse} refused, given in quotes. */
    public static String complaint(String quoted) {
        return quoted + ", but must be like '2S 1E': rows north (N) or south (S),"
                + " columns east (E) or west (V or W), or both";
    }

    private static Move part(String digits, String direction) {
        long count = 0;
        for (int i = 0; i < digits.length(); i++) {
            // A longer move is just as unusable.
            count = Math.min(Integer.MAX_VALUE, count * 10 + digits.charAt(i) - '0');
        }
        int signed = (int) ("SsEe".contains(direction) ? count : -count);
        return isVertical(direction) ? new Move(signed, 0) : new Move(0, signed);
    }

    private static boolean isVertical(String direction) {
        return "NnSs".contains(direction);
    }

    /** Whether this goes further than a step, and can start and land inside a field of this size. */
    public boolean isJumpWithin(int rows, int columns) {
        return Math.abs(south) < rows && Math.abs(east) < columns && Math.abs(south) + Math.abs(east) > 1;
    }

    /** The move as the text format wants it: both parts, north or south first. */
    @Override
    public String toString() {
        return Math.abs(south) + (south < 0 ? "N " : "S ") + Math.abs(east) + (east < 0 ? "V" : "E");
    }

    // Written out, since linking a record's own costs a cold command 20 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Move move && south == move.south && east == move.east;
    }

    @Override
    public int hashCode() {
        return 31 * south + east;
    }
}
