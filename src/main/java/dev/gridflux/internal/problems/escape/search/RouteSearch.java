package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.tiles.BidirectionalBfs;
import dev.gridflux.internal.problems.escape.search.tiles.StepRoutes;
import dev.gridflux.internal.problems.escape.search.tiles.TileGrid;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the searches from the quickest to the one that takes any field. Whichever answers, its route is shortest. */
public final class RouteSearch {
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

    private RouteSearch(BitGrid grid, List<Move> allMoves, Span start, Span goal, Deadline deadline) {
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
    public static long workingBytes(int rows, int columns, int jumps) {
        long plane = BitGrid.bytesFor(rows, columns);
        long least = (LASTING_PLANES + jumps) * plane + Math.max(BFS_PLANES * plane, (long) rows * columns);
        return Math.max(least, Math.min(least + EXTRA_PLANES * plane, AMPLE_BYTES));
    }

    /** Null if there is no route. {@code moves} are the steps, then the jumps. */
    public static @Nullable Walk shortest(BitGrid grid, List<Move> moves, Span start, Span goal, Deadline deadline) {
        Span lastRow = grid.row(grid.rows() - 1);
        Walk greedy = goal.from() == lastRow.from() && goal.to() == lastRow.to()
                ? GreedyDfs.toLastRow(grid, moves, start)
                : null;
        return greedy != null ? greedy : new RouteSearch(grid, moves, start, goal, deadline).shortest();
    }

    private @Nullable Walk shortest() {
        LatticeBfs lattice = jumps == 0 ? LatticeBfs.of(grid, start, goal) : null;
        if (lattice != null) {
            return lattice.shortest(start, goal, deadline);
        }
        Finding outcome = start.size() == 1 && goal.size() == 1 ? onTiles() : null;
        outcome = outcome != null ? outcome : aStar();
        return outcome != null ? outcome.walk : BitsetBfs.shortest(grid, moves, start, goal, deadline);
    }

    private record Finding(@Nullable Walk walk) {}

    /** Between two cells a route may run in any direction. Null if tiles would take too much memory. */
    private @Nullable Finding onTiles() {
        int planes = 1 + (jumps == 0 ? StepRoutes.PLANES_PER_SEARCH : BidirectionalBfs.planes(jumps));
        if (planes * TileGrid.bytesFor(grid.rows(), grid.columns(), moves) + grid.cellCount() / 2 > spareBytes) {
            return null;
        }
        TileGrid tiles = new TileGrid(grid, moves);
        return new Finding(
                jumps == 0
                        ? StepRoutes.shortest(tiles, start, goal, deadline)
                        : new BidirectionalBfs(tiles, moves).shortest(start, goal, deadline));
    }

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
