package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the searches from the quickest to the one that takes any field. Whichever answers, its route is shortest. */
public final class CrossSearch {
    /** The field and the trace's three planes of distances; each jump adds one. */
    private static final int LASTING_PLANES = 4;

    /** What a breadth-first search needs besides. The route, at a byte a cell at worst, takes their place. */
    private static final int BFS_PLANES = 4;

    /** A*'s open cells, its lists of words and its route; its trace and each jump add more. */
    private static final int A_STAR_PLANES = 4;

    /** What the quicker searches may take beyond the needs of the last one, up to {@link #AMPLE_BYTES} in all. */
    private static final int EXTRA_PLANES = 16;

    private static final long AMPLE_BYTES = 4 << 20;

    private final BitGrid grid;
    private final List<Move> moves;
    private final int jumps;
    private final Span start;
    private final Span goal;
    private final Deadline deadline;
    private final long spareBytes;

    private CrossSearch(BitGrid grid, List<Move> allMoves, Span start, Span goal, Deadline deadline) {
        this.grid = grid;
        this.start = start;
        this.goal = goal;
        this.deadline = deadline;
        moves = new ArrayList<>(allMoves);
        if (start.size() > 1 || goal.size() > 1) {
            // A jump from the last row to the first leaves the goal, or returns to the start.
            moves.subList(Move.STEPS.size(), moves.size()).removeIf(jump -> jump.south() == 1 - grid.rows());
        }
        jumps = moves.size() - Move.STEPS.size();
        spareBytes = workingBytes(grid.rows(), grid.columns(), jumps) - grid.bytes();
    }

    /** The most that a field and any search of it take together. */
    private static long workingBytes(int rows, int columns, int jumps) {
        long plane = BitGrid.bytesFor(rows, columns);
        long least = (LASTING_PLANES + jumps) * plane + Math.max(BFS_PLANES * plane, (long) rows * columns);
        return Math.max(least, Math.min(least + EXTRA_PLANES * plane, AMPLE_BYTES));
    }

    /** Null if there is no route. Every move of the map must cost the same. */
    public static @Nullable Walk shortest(RouteMap map, Span start, Span goal, Pages pages, Deadline deadline) {
        pages.count(map.isView() ? map.grid().bytes() : 0);
        BitGrid grid = map.freeCells();
        List<Move> moves = map.unitSize() == 1
                ? map.straightMoves()
                : map.straightMoves().stream()
                        .filter(move -> Move.STEPS.contains(move) || move.isJumpWithin(grid.rows(), grid.columns()))
                        .toList();
        Span lastRow = grid.row(grid.rows() - 1);
        Walk greedy = goal.from() == lastRow.from() && goal.to() == lastRow.to()
                ? GreedyDfs.toLastRow(grid, moves, start)
                : null;
        if (greedy != null) {
            return greedy;
        }
        CrossSearch search = new CrossSearch(grid, moves, start, goal, deadline);
        pages.count(search.spareBytes);
        return search.shortest();
    }

    private @Nullable Walk shortest() {
        LatticeBfs lattice = jumps == 0 ? LatticeBfs.of(grid, start, goal) : null;
        if (lattice != null) {
            return lattice.shortest(start, goal, deadline);
        }
        Finding outcome = aStar();
        return outcome != null ? outcome.walk : BitsetBfs.shortest(grid, moves, start, goal, deadline);
    }

    private record Finding(@Nullable Walk walk) {}

    /** Null if the field is left to the breadth-first search, for which A*'s arrays are then garbage. */
    private @Nullable Finding aStar() {
        SkewedBitGrid skewed = new SkewedBitGrid(grid, moves);
        long layers = (long) (A_STAR_PLANES + jumps) * skewed.pace() + skewed.period();
        if (skewed.bytesPerLayer() > spareBytes / layers) {
            return null;
        }
        BitsetAStar search = new BitsetAStar(grid, moves, skewed);
        Walk walk = search.shortest(start, goal, deadline);
        return search.gaveUp() ? null : new Finding(walk);
    }
}
