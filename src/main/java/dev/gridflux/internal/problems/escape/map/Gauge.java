package dev.gridflux.internal.problems.escape.map;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The least that some moves cost for a given displacement, if nothing is in the way and a straight move costs one. It gives
 * rows and columns each a price, such that no move gains more than it costs. The best such prices make two moves gain exactly
 * that, so every pair of moves is tried.
 */
public final class Gauge {
    /** Makes up for the rounding of doubles, and for that of a search's diagonal. */
    private static final double CAUTION = 1 - 1e-6;

    /** In pairs: of a row to the south, and of a column to the east. */
    private final double[] prices;

    Gauge(List<Move> straight, List<Move> diagonal) {
        List<Move> moves = Stream.concat(straight.stream(), diagonal.stream()).toList();
        double[] lengths = new double[moves.size()];
        Arrays.setAll(lengths, move -> move < straight.size() ? 1 : Math.sqrt(2));
        DoubleStream.Builder found = DoubleStream.builder();
        for (int i = 0; i < moves.size(); i++) {
            for (int j = 0; j < i; j++) {
                Move one = moves.get(i);
                Move other = moves.get(j);
                double determinant = (double) one.south() * other.east() - (double) other.south() * one.east();
                double down = (lengths[i] * other.east() - lengths[j] * one.east()) / determinant * CAUTION;
                double across = (lengths[j] * one.south() - lengths[i] * other.south()) / determinant * CAUTION;
                if (determinant != 0 && isFair(down, across, moves, lengths)) {
                    found.add(down).add(across);
                }
            }
        }
        prices = found.build().toArray();
    }

    private static boolean isFair(double down, double across, List<Move> moves, double[] lengths) {
        for (int move = 0; move < lengths.length; move++) {
            if (down * moves.get(move).south() + across * moves.get(move).east() > lengths[move] * (1 + CAUTION) / 2) {
                return false;
            }
        }
        return true;
    }

    /** The cost of getting to the cells between two corners or, {@code backward}, from them. A move costs {@code unit}. */
    public ToBox toBox(int top, int left, int bottom, int right, long unit, boolean backward) {
        long[] terms = new long[prices.length / 2 * 3];
        for (int i = 0; i < prices.length / 2; i++) {
            long down = (long) (prices[2 * i] * (backward ? -unit : unit));
            long across = (long) (prices[2 * i + 1] * (backward ? -unit : unit));
            terms[3 * i] = down * (down > 0 ? top : bottom) + across * (across > 0 ? left : right);
            terms[3 * i + 1] = down;
            terms[3 * i + 2] = across;
        }
        return (row, column) -> {
            long most = 0;
            for (int i = 0; i < terms.length; i += 3) {
                most = Bits.max(most, terms[i] - terms[i + 1] * row - terms[i + 2] * column);
            }
            // Each price was rounded by less than one.
            return most - Math.abs(row - top) - Math.abs(column - left) - (bottom - top) - (right - left);
        };
    }

    @FunctionalInterface
    public interface ToBox {
        long from(int row, int column);
    }
}
