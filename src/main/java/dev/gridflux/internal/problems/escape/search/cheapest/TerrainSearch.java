package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Walk;

/** Goes cell by cell, and so takes any field: terrain, diagonal steps and jumps. */
final class TerrainSearch extends CheapestSearch {
    private static final byte START = -1;

    private final EscapeInput field;
    private final CostBounds.Estimator landmarks;
    private final long[] free;
    private final int[] south;
    private final int[] east;
    private final int[] offsets;

    /** For each cell, which move reached it. */
    private final byte[] reachedBy;

    TerrainSearch(EscapeInput field, CostBounds bounds) {
        super(field);
        this.field = field;
        landmarks = bounds.newEstimator();
        free = grid.copyOfWords();
        south = moves.stream().mapToInt(Move::south).toArray();
        east = moves.stream().mapToInt(Move::east).toArray();
        offsets = grid.offsets(moves);
        reachedBy = new byte[grid.rows() * grid.stride()];
    }

    @Override
    boolean isFree(int cell) {
        return Bits.isSet(free, cell);
    }

    @Override
    void setFree(int cell, boolean isFree) {
        Bits.put(free, cell, isFree);
    }

    @Override
    void setGoal(int cell, boolean isGoal) {
        if (isGoal) {
            landmarks.addGoal(cell);
        } else {
            landmarks.clearGoals();
        }
    }

    @Override
    void setStart(int cell) {
        reachedBy[cell] = START;
    }

    @Override
    long estimate(int cell, int row, int column) {
        return Math.max(super.estimate(cell, row, column), landmarks.from(cell));
    }

    @Override
    void expand(int cell, int row, int column, long cost) {
        for (int move = 0; move < offsets.length; move++) {
            int next = cell + offsets[move];
            boolean isDiagonal = move >= Move.STEPS.size() && move < stepCount;
            boolean legal = isFree(next)
                    && (isDiagonal
                            ? isFree(cell + east[move]) && isFree(next - east[move])
                            : move < stepCount || grid.contains(row + south[move], column + east[move]));
            if (legal
                    && reach(
                            next,
                            row + south[move],
                            column + east[move],
                            cost + field.costOf(next) * (isDiagonal ? Cost.DIAGONAL : Cost.STRAIGHT))) {
                reachedBy[next] = (byte) move;
            }
        }
    }

    @Override
    Walk walkTo(int goal) {
        int count = 0;
        int first = goal;
        for (; reachedBy[first] != START; first -= offsets[reachedBy[first]]) {
            count++;
        }
        byte[] taken = new byte[count];
        for (int cell = goal; count > 0; cell -= offsets[reachedBy[cell]]) {
            taken[--count] = reachedBy[cell];
        }
        return new Walk(grid.rowOf(first), grid.columnOf(first), moves, stepCount, taken);
    }
}
