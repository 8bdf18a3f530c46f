package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The least that a search must still pay to reach its target, in {@link Units}. */
@FunctionalInterface
interface LowerBound {
    LowerBound NONE = (cell, row, column) -> 0;

    long from(int cell, int row, int column);

    /** As if the map had no walls, and every cell were as cheap as its cheapest. {@code moves} are those of the search. */
    static LowerBound byDistance(RouteMap map, Units units, List<Move> moves, int stepCount, Span target) {
        int row = map.grid().rowOf(target.from());
        int left = map.grid().columnOf(target.from());
        int right = left + target.size() - 1;
        long step = map.cheapest() * units.straight();
        if (moves.size() > stepCount) {
            return new WithJumps(moves, stepCount, step, row, left, right);
        }
        long saving = map.hasDiagonals() ? 2 * step - map.cheapest() * units.diagonal() : 0;
        return (cell, fromRow, fromColumn) -> {
            int down = Math.abs(row - fromRow);
            int across = Math.max(0, Math.max(left - fromColumn, fromColumn - right));
            return (down + across) * step - Math.min(down, across) * saving;
        };
    }

    /**
     * Gives rows and columns each a price, such that no move gains more than it costs. The best such prices make two moves
     * gain exactly that, so every pair of moves is tried.
     */
    final class WithJumps implements LowerBound {
        /** Makes up for the rounding of doubles, and for that of the units. */
        private static final double CAUTION = 1 - 1e-6;

        private final double[] prices;
        private final int row;
        private final int left;
        private final int right;

        WithJumps(List<Move> moves, int stepCount, long step, int row, int left, int right) {
            this.row = row;
            this.left = left;
            this.right = right;
            double[] lengths = new double[moves.size()];
            Arrays.setAll(lengths, move -> move >= Move.STEPS.size() && move < stepCount ? Math.sqrt(2) : 1);
            DoubleStream.Builder found = DoubleStream.builder();
            for (int i = 0; i < moves.size(); i++) {
                for (int j = 0; j < i; j++) {
                    Move one = moves.get(i);
                    Move other = moves.get(j);
                    double determinant = (double) one.south() * other.east() - (double) other.south() * one.east();
                    double down = (lengths[i] * other.east() - lengths[j] * one.east()) / determinant * CAUTION;
                    double across = (lengths[j] * one.south() - lengths[i] * other.south()) / determinant * CAUTION;
                    if (determinant != 0 && isFair(down, across, moves, lengths)) {
                        found.add(down * step).add(across * step);
                    }
                }
            }
            prices = found.build().toArray();
        }

        private static boolean isFair(double down, double across, List<Move> moves, double[] lengths) {
            for (int move = 0; move < lengths.length; move++) {
                if (down * moves.get(move).south() + across * moves.get(move).east()
                        > lengths[move] * (1 + CAUTION) / 2) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public long from(int cell, int fromRow, int fromColumn) {
            double down = row - fromRow;
            double toLeft = left - fromColumn;
            double toRight = right - fromColumn;
            long most = 0;
            for (int i = 0; i < prices.length; i += 2) {
                most = Math.max(most, (long)
                        (prices[i] * down + prices[i + 1] * (prices[i + 1] > 0 ? toLeft : toRight)));
            }
            return most;
        }
    }
}
