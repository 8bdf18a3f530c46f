package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field that is prepared for any query between two cells, one at a time.
 *
 * <p>Without jumps its main part has landmarks, as in {@link StepRoutes}, but spread without knowing the queries. Only each tile's
 * distance to them is kept: it merely picks the landmark, and any of them leads to a shortest route. Not changed once it is made.
 */
public final class KeptTiles {
    private static final int MOST_LANDMARKS = 20;
    private static final long AMPLE_BYTES = 3 << 20;

    /** A tile's distance is off by about this much, so a landmark must promise more to beat the Manhattan distance. */
    private static final int SLACK = 16;

    private final TileGrid grid;
    private final List<Move> moves;
    private final @Nullable MainPart mainPart;
    private final Heuristic[] landmarks;

    /** For each tile, the distance of its nearest cell to each landmark, plus one. It is 0 outside the main part. */
    private final int[] distances;

    /** {@code moves} are the steps, then the jumps. A field with jumps has no main part. */
    public KeptTiles(TileGrid grid, List<Move> moves, @Nullable MainPart mainPart, Deadline deadline) {
        this.grid = grid;
        this.moves = moves;
        this.mainPart = mainPart;
        Span first = mainPart == null ? null : mainPart.first();
        landmarks = new Heuristic[first == null ? 0 : landmarkCount((long) grid.tileCount() * Long.BYTES)];
        distances = new int[landmarks.length * grid.tileCount()];
        if (first != null) {
            TileBfs search = new TileBfs(grid, Move.STEPS);
            for (int index = 0, landmark = grid.cell(first, 0); index < landmarks.length; index++) {
                landmark = place(search, index, landmark, deadline);
            }
        }
    }

    /** What the landmarks take, if a bit for each cell takes so many bytes. */
    public static long landmarkBytes(long plane) {
        return Math.min(AMPLE_BYTES, MOST_LANDMARKS * plane) * 3 / 2;
    }

    /** How many such planes one search takes, with its route. */
    public static int planesPerSearch(int jumps) {
        return 8 + (jumps == 0 ? TileAStar.PLANES : BidirectionalBfs.planes(jumps));
    }

    private static int landmarkCount(long plane) {
        return (int) Math.min(MOST_LANDMARKS, AMPLE_BYTES / plane);
    }

    /** Returns the next landmark: a cell of the tile that is furthest from all so far. */
    private int place(TileBfs search, int index, int landmark, Deadline deadline) {
        long[] secondBits = new long[grid.tileCount()];
        int furthest = landmark;
        int most = 0;
        search.clear();
        for (search.start(landmark); search.size() > 0; search.advance(deadline)) {
            Heuristic.Landmark.mark(search, landmark, secondBits);
            for (int i = 0; i < search.size(); i++) {
                int at = search.tile(i) * landmarks.length;
                if (distances[at + index] == 0) {
                    int nearest = search.distance() + 1;
                    distances[at + index] = nearest;
                    for (int earlier = 0; earlier < index; earlier++) {
                        nearest = Math.min(nearest, distances[at + earlier]);
                    }
                    furthest = nearest > most
                            ? (search.tile(i) << 6) + Long.numberOfTrailingZeros(search.cells(i))
                            : furthest;
                    most = Math.max(most, nearest);
                }
            }
        }
        landmarks[index] = new Heuristic.Landmark(grid, secondBits);
        return furthest;
    }

    /** Used by one thread at a time, for any number of queries. */
    public interface PairSearch {
        /** Null if there is no route. Cells are numbered as in the {@link BitGrid}. */
        @Nullable
        Walk shortest(Span start, Span goal, int[] avoided, Deadline deadline);
    }

    public PairSearch newSearch() {
        if (moves.size() > Move.STEPS.size()) {
            BidirectionalBfs search = new BidirectionalBfs(grid, moves);
            return (start, goal, avoided, deadline) -> search.shortest(start, goal, grid.cells(avoided), deadline);
        }
        TileAStar search = new TileAStar(grid);
        return (start, goal, avoided, deadline) -> shortest(search, start, goal, grid.cells(avoided), deadline);
    }

    private @Nullable Walk shortest(TileAStar search, Span startCell, Span goalCell, int[] avoided, Deadline deadline) {
        int start = grid.cell(startCell, 0);
        int goal = grid.cell(goalCell, 0);
        int fall = grid.manhattan(start, goal);
        int best = -1;
        int usable =
                mainPart != null && mainPart.contains(startCell) && mainPart.contains(goalCell) ? landmarks.length : 0;
        for (int index = 0, least = fall + SLACK; index < usable; index++) {
            int own = distances[(start >> 6) * usable + index] - distances[(goal >> 6) * usable + index];
            if (Math.abs(own) > least) {
                least = Math.abs(own);
                fall = own;
                best = index;
            }
        }
        Heuristic heuristic = best < 0 ? new Heuristic.Manhattan(grid, goal) : landmarks[best];
        return search.towardsLandmark(start, goal, heuristic, fall, avoided, deadline);
    }
}
