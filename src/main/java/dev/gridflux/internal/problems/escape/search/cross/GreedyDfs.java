package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short depth-first try before the full search. No route can do with fewer moves than the rows to go divided by the
 * longest stride south, rounded up. On an open field some route meets that bound, and finding one takes little more
 * than walking it. Only moves that keep the bound within reach are tried, so whatever this finds is shortest.
 */
final class GreedyDfs {
    /** Each move further than any before earns more tries, so a hopeless try ends soon. */
    private static final int TRIES_PER_GAIN = 16;

    private static final Comparator<Move> FASTEST_FIRST = Comparator.comparingInt(move -> -move.south());

    private final BitGrid grid;
    private final Move[] southward;
    private final int longest;
    private final byte[] taken;

    /** For each depth, the columns entered, modulo 64. A cell mistaken for another is only a try not made. */
    private final long[] entered;

    private int triesLeft;
    private int deepest;

    private GreedyDfs(BitGrid grid, List<Move> southward, int fewest) {
        this.grid = grid;
        this.southward = southward.toArray(Move[]::new);
        longest = southward.get(0).south();
        taken = new byte[fewest];
        entered = new long[fewest];
        triesLeft = grid.wordCount() / 8 + 64;
    }

    /** A route from {@code start} to the last row that meets the bound, or null, which proves nothing. */
    static @Nullable Walk toLastRow(BitGrid grid, List<Move> moves, Span start) {
        List<Move> southward = new ArrayList<>(moves);
        southward.removeIf(move -> move.south() <= 0);
        southward.sort(FASTEST_FIRST);
        int longest = southward.get(0).south();
        int row = grid.rowOf(start.from());
        int fewest = (grid.rows() - 2 - row + longest) / longest;
        // In a narrow field a try would cost as much as the full search spends on a row.
        return fewest > grid.wordCount() / 2 + 64 ? null : new GreedyDfs(grid, southward, fewest).from(row, start);
    }

    private @Nullable Walk from(int row, Span start) {
        for (int i = 0; i < start.size() && triesLeft-- > 0; i++) {
            // From the middle, where a route has room to drift either way.
            int column = grid.columnOf(start.from()) + (start.size() / 2 + i) % start.size();
            if (grid.isFree(row, column) && descend(row, column)) {
                return new Walk(row, column, List.of(southward), taken);
            }
        }
        return null;
    }

    /** Fills {@code taken} with moves from this cell to the last row, if it finds them. */
    private boolean descend(int row, int column) {
        int depth = 0;
        int next = 0;
        while (depth < taken.length && triesLeft-- > 0) {
            if (next < southward.length) {
                Move move = southward[next];
                if (enter(row + move.south(), column + move.east(), taken.length - depth - 1)) {
                    row += move.south();
                    column += move.east();
                    taken[depth++] = (byte) next;
                    next = 0;
                    if (depth > deepest) {
                        deepest = depth;
                        triesLeft += TRIES_PER_GAIN;
                    }
                } else {
                    next++;
                }
            } else if (depth > 0) {
                Move undone = southward[taken[--depth]];
                row -= undone.south();
                column -= undone.east();
                next = taken[depth] + 1;
            } else {
                return false;
            }
        }
        return depth == taken.length;
    }

    /** A cell's row fixes the depth at which it can be entered, so a cell that failed once would fail again. */
    private boolean enter(int row, int column, int movesLeft) {
        boolean promising = grid.rows() - 1 - row <= movesLeft * longest
                && grid.contains(row, column)
                && grid.isFree(row, column)
                && (entered[movesLeft] & (1L << column)) == 0;
        if (promising) {
            entered[movesLeft] |= 1L << column;
        }
        return promising;
    }
}
