package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A route as its first cell and one byte a move. Rows and columns count from 0. */
public final class Walk {
    private final int firstRow;
    private final int firstColumn;
    private final List<Move> moves;
    private final int stepCount;
    private final int[] south;
    private final int[] east;
    private final byte[] taken;

    /** {@code taken} holds indexes into {@code moves}. */
    public Walk(int firstRow, int firstColumn, List<Move> moves, byte[] taken) {
        this(firstRow, firstColumn, moves, Move.STEPS.size(), taken);
    }

    /** The moves from the fifth up to {@code stepCount} are diagonal steps, and not jumps that look like them. */
    public Walk(int firstRow, int firstColumn, List<Move> moves, int stepCount, byte[] taken) {
        this.stepCount = stepCount;
        this.firstRow = firstRow;
        this.firstColumn = firstColumn;
        this.moves = moves;
        south = new int[moves.size()];
        east = new int[moves.size()];
        Arrays.setAll(south, move -> moves.get(move).south());
        Arrays.setAll(east, move -> moves.get(move).east());
        this.taken = taken;
    }

    /** The number of cells, both ends counted. */
    public int length() {
        return taken.length + 1;
    }

    public int firstRow() {
        return firstRow;
    }

    public int firstColumn() {
        return firstColumn;
    }

    public List<Move> moves() {
        return moves;
    }

    /** Which of the {@link #moves} leaves the cell at this index. */
    public int moveAfter(int index) {
        return taken[index];
    }

    /** The rows gained by the move that leaves the cell at this index. */
    public int southAfter(int index) {
        return south[taken[index]];
    }

    public int eastAfter(int index) {
        return east[taken[index]];
    }

    int stepCount() {
        return stepCount;
    }

    public boolean isDiagonalAfter(int index) {
        return taken[index] >= Move.STEPS.size() && taken[index] < stepCount;
    }

    public boolean isJumpAfter(int index) {
        return Math.abs(southAfter(index)) + Math.abs(eastAfter(index)) > 1 && !isDiagonalAfter(index);
    }

    public int lastRow() {
        return firstRow + IntStream.range(0, taken.length).map(this::southAfter).sum();
    }

    public int lastColumn() {
        return firstColumn
                + IntStream.range(0, taken.length).map(this::eastAfter).sum();
    }

    /** How {@code "path":"steps"} writes each of the {@link #moves}. */
    public byte[] letters(List<Move> specialMoves) {
        byte[] letters = new byte[moves.size()];
        for (int move = 0; move < letters.length; move++) {
            letters[move] = (byte)
                    (move >= Move.STEPS.size() && move < stepCount
                            ? Move.DIAGONAL_LETTERS.charAt(move - Move.STEPS.size())
                            : moves.get(move).letter(specialMoves));
        }
        return letters;
    }
}
