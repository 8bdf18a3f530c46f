package dev.gridflux.internal.problems.escape.search.steps;

import static dev.gridflux.internal.problems.escape.search.steps.Tiles.EAST_EDGE;
import static dev.gridflux.internal.problems.escape.search.steps.Tiles.WEST_EDGE;

import dev.gridflux.internal.notation.Move;
import java.util.ArrayList;
import java.util.List;

/**
 * How cells get from a tile to the one at some offset, by one jump and by steps: each turns the tile's word and masks it. A way
 * back tries the steps first, so a cell that a step reaches may be noted under any jump, and one pass serves both.
 */
record TileShift(int offset, int jump, int jumpTurn, long jumpMask, int stepTurn, long stepMask) {
    /** The shifts that make up the steps and these jumps. Steps within a tile are left to {@link Tiles#around}. */
    static List<TileShift> of(List<Move> jumps, int across) {
        List<TileShift> shifts = new ArrayList<>(List.of(
                new TileShift(0, 0, 0, 0, 0, 0),
                new TileShift(1, 0, 0, 0, -7, WEST_EDGE),
                new TileShift(-1, 0, 0, 0, 7, EAST_EDGE),
                new TileShift(across, 0, 0, 0, 8, 0xFFL),
                new TileShift(-across, 0, 0, 0, -8, 0xFFL << 56)));
        for (int jump = 0; jump < jumps.size(); jump++) {
            Move move = jumps.get(jump);
            int down = 8 * (move.south() & 7);
            int right = move.east() & 7;
            // A jump takes the cells of a tile to four tiles at most: a square of two by two.
            for (int south = 0; south < 2; south++) {
                for (int east = 0; east < 2; east++) {
                    int offset = ((move.south() >> 3) + south) * across + (move.east() >> 3) + east;
                    long mask = ((-1L << down) ^ -south) & ((WEST_EDGE * ((0xFF << right) & 0xFF)) ^ -east);
                    add(shifts, offset, jump, down + right - 8 * east, mask);
                }
            }
        }
        return shifts;
    }

    private static void add(List<TileShift> shifts, int offset, int jump, int turn, long mask) {
        for (int i = 0; i < shifts.size(); i++) {
            TileShift step = shifts.get(i);
            if (step.offset == offset && step.jumpMask == 0) {
                shifts.set(i, new TileShift(offset, jump, turn, mask, step.stepTurn, step.stepMask));
                return;
            }
        }
        if (mask != 0) {
            shifts.add(new TileShift(offset, jump, turn, mask, 0, 0));
        }
    }
}
