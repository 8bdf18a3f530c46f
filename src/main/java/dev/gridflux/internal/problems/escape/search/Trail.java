package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The moves of a route, gathered as a search walks back to where it began. */
public final class Trail {
    private final Pages pages;
    private byte[] taken = new byte[256];
    private int size;

    public Trail(Pages pages) {
        this.pages = pages;
    }

    /** The moves of a search that runs backward: the same steps, and each jump reversed. */
    public static List<Move> reversingJumps(List<Move> moves, int stepCount) {
        List<Move> reversed = new ArrayList<>(moves.subList(0, stepCount));
        moves.subList(stepCount, moves.size()).forEach(jump -> reversed.add(new Move(-jump.south(), -jump.east())));
        return reversed;
    }

    /** The move of a route that a search made this one for, when it ran backward. */
    public static int opposite(int move, int stepCount) {
        return move < Move.STEPS.size() ? move ^ 1 : move < stepCount ? move ^ 3 : move;
    }

    public void add(int move) {
        if (size == taken.length) {
            pages.count(size);
            taken = Arrays.copyOf(taken, 2 * size);
        }
        taken[size++] = (byte) move;
    }

    /** For the moves of a search that ran forward, which come last first. */
    public void reverse() {
        for (int i = 0, j = size - 1; i < j; i++, j--) {
            byte first = taken[i];
            taken[i] = taken[j];
            taken[j] = first;
        }
    }

    /** Leaves it empty, for the next route. */
    public Walk toWalk(int firstRow, int firstColumn, List<Move> moves, int stepCount) {
        Walk walk = new Walk(firstRow, firstColumn, moves, stepCount, Arrays.copyOf(taken, size));
        size = 0;
        return walk;
    }
}
