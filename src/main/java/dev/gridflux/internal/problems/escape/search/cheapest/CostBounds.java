package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;

/**
 * Lower bounds on the cost between two cells of a terrain, from each cell's distance to a few landmarks: a route costs at
 * least the difference. A step counts here as the cheaper of its two cells, so that one table serves both directions, and in
 * fifths, so that two bytes hold it. Blocking cells leaves the bounds true. Not changed once it is made.
 */
public final class CostBounds {
    public static final CostBounds NONE = new CostBounds(0, 0);

    private static final int MOST_LANDMARKS = 5;
    private static final long AMPLE_BYTES = 12 << 20;
    private static final long FIFTH = Cost.STRAIGHT / 5;
    private static final int FIFTHS_PER_STEP = 5;
    private static final int FIFTHS_PER_DIAGONAL = 7;
    private static final int CELLS_BETWEEN_CHECKS = 16_384;

    private final int count;

    /** A cell's distances lie together. One that is too far, or walled off, has the largest value. */
    private final char[] fifths;

    private CostBounds(int count, int cells) {
        this.count = count;
        fifths = new char[count * cells];
        Arrays.fill(fifths, Character.MAX_VALUE);
    }

    /** The first landmark is given, and each further one is the cell furthest from those before. The field has no jumps. */
    public static CostBounds of(EscapeInput field, int firstLandmark, Deadline deadline) {
        BitGrid grid = field.grid();
        CostBounds bounds = new CostBounds(count(grid.rows(), grid.columns()), grid.rows() * grid.stride());
        Frontier frontier = new Frontier(grid);
        for (int index = 0, landmark = firstLandmark; index < bounds.count; index++) {
            landmark = bounds.measure(field, frontier, index, landmark, deadline);
        }
        return bounds;
    }

    public static long bytes(int rows, int columns) {
        return count(rows, columns) * bytesPerLandmark(rows, columns);
    }

    private static int count(int rows, int columns) {
        return (int) Math.min(MOST_LANDMARKS, AMPLE_BYTES / bytesPerLandmark(rows, columns));
    }

    private static long bytesPerLandmark(int rows, int columns) {
        return Character.SIZE * BitGrid.bytesFor(rows, columns);
    }

    /** Returns the next landmark. */
    private int measure(EscapeInput field, Frontier frontier, int index, int landmark, Deadline deadline) {
        BitGrid grid = field.grid();
        int[] steps = grid.offsets(Move.STEPS);
        int[] diagonals = grid.offsets(field.diagonal() ? Move.DIAGONALS : List.of());
        int furthest = landmark;
        int most = 0;
        frontier.clear();
        frontier.offer(landmark, 0, 0);
        for (int cell, done = 0; (cell = frontier.poll(Character.MAX_VALUE * FIFTH)) >= 0; done++) {
            int nearest = (int) Math.min(Character.MAX_VALUE, frontier.cost(cell) / FIFTH);
            fifths[cell * count + index] = (char) nearest;
            for (int earlier = 0; earlier < index; earlier++) {
                nearest = Math.min(nearest, fifths[cell * count + earlier]);
            }
            furthest = nearest > most ? cell : furthest;
            most = Math.max(most, nearest);
            for (int step : steps) {
                reach(field, frontier, cell, cell + step, FIFTHS_PER_STEP);
            }
            for (int i = 0; i < diagonals.length; i++) {
                int east = Move.DIAGONALS.get(i).east();
                if (grid.isFree(cell + east) && grid.isFree(cell + diagonals[i] - east)) {
                    reach(field, frontier, cell, cell + diagonals[i], FIFTHS_PER_DIAGONAL);
                }
            }
            if (done % CELLS_BETWEEN_CHECKS == 0) {
                deadline.check();
            }
        }
        return furthest;
    }

    private static void reach(EscapeInput field, Frontier frontier, int cell, int next, int length) {
        if (field.grid().isFree(next)) {
            long cost = frontier.cost(cell) + FIFTH * length * Math.min(field.costOf(cell), field.costOf(next));
            if (cost < frontier.cost(next)) {
                frontier.offer(next, cost, cost);
            }
        }
    }

    Estimator newEstimator() {
        return new Estimator();
    }

    /** The bound from any cell to the nearest of one query's goals. Used by one thread. */
    final class Estimator {
        private final int[] least = new int[count];
        private final int[] most = new int[count];

        Estimator() {
            clearGoals();
        }

        void clearGoals() {
            Arrays.fill(least, Character.MAX_VALUE);
            Arrays.fill(most, 0);
        }

        void addGoal(int cell) {
            for (int i = 0; i < count; i++) {
                least[i] = Math.min(least[i], fifths[cell * count + i]);
                most[i] = Math.max(most[i], fifths[cell * count + i]);
            }
        }

        long from(int cell) {
            int bound = 0;
            for (int i = 0; i < least.length; i++) {
                int own = fifths[cell * least.length + i];
                bound = Math.max(bound, Math.max(least[i] - own, own - most[i]));
            }
            return bound * FIFTH;
        }
    }
}
