package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Queries between two cells on a field without jumps, each with the heuristic that promises it the fewest detours.
 *
 * <p>A route is at least as long as its ends' distances to any <i>landmark</i> differ, and nearly that long if one end
 * lies on the way from the other to the landmark. So landmarks are spread out: each is the end of a query that is
 * furthest from those before it. Every part of the field that is walled off has its own, and they share a plane.
 */
public final class StepRoutes {
    /** How many times the bytes of its grid each thread's search takes. */
    public static final int PLANES_PER_SEARCH = TileAStar.PLANES;

    /** The same for the preparation, besides one for each landmark. */
    public static final int PLANES_TO_PREPARE = TileBfs.planes(0) + 2;

    /** Fewer are answered sooner than a landmark is placed. */
    private static final int FEWEST_QUERIES = 8;

    /** About how many visits to a tile a query is spared when its bound rises by one. */
    private static final int VISITS_PER_GAIN = 30;

    private final TileGrid grid;
    private final Targets ends;
    private final int[] starts;
    private final int[] goals;

    /** For each end, the first end that it is connected to; -1 if it is blocked. All 0 without landmarks. */
    private final int[] parts;

    /** For each query, its best landmark if any beats the Manhattan distance, and how much lower that is at the goal. */
    private final Heuristic[] landmarks;

    private final int[] falls;

    /** What the landmarks have spared the queries less what they have cost, in visits, with older ones counting less. */
    private long profit;

    public StepRoutes(
            TileGrid grid, List<Span> startCells, List<Span> goalCells, int mostLandmarks, Deadline deadline) {
        this.grid = grid;
        int count = startCells.size();
        ends = new Targets(
                grid, Stream.concat(startCells.stream(), goalCells.stream()).toList());
        starts = new int[count];
        goals = new int[count];
        falls = new int[count];
        landmarks = new Heuristic[count];
        for (int query = 0; query < count; query++) {
            int start = grid.cell(startCells.get(query), 0);
            int goal = grid.cell(goalCells.get(query), 0);
            starts[query] = ends.indexOf(start);
            goals[query] = ends.indexOf(goal);
            falls[query] = grid.manhattan(start, goal);
        }
        parts = new int[ends.count()];
        if (count >= FEWEST_QUERIES && mostLandmarks > 0) {
            placeLandmarks(mostLandmarks, deadline);
        }
    }

    /** A query on its own, which no landmark would repay. Null if there is no route. */
    public static @Nullable Walk shortest(TileGrid grid, Span startCell, Span goalCell, Deadline deadline) {
        int start = grid.cell(startCell, 0);
        int goal = grid.cell(goalCell, 0);
        return new TileAStar(grid)
                .towardsLandmark(
                        start,
                        goal,
                        new Heuristic.Manhattan(grid, goal),
                        grid.manhattan(start, goal),
                        TileGrid.NO_CELLS,
                        deadline);
    }

    private void placeLandmarks(int most, Deadline deadline) {
        TileBfs search = new TileBfs(grid, Move.STEPS);
        int[] distances = new int[ends.count()];
        int[] toNearest = new int[ends.count()];
        Arrays.fill(toNearest, Integer.MAX_VALUE);
        Arrays.fill(parts, -1);
        // For the first end of each part, the part's next landmark.
        int[] furthest = new int[ends.count()];
        Arrays.setAll(furthest, end -> end);
        for (int placed = 0; placed < most && (placed < 2 || profit > 0); placed++) {
            profit /= 2;
            long[] secondBits = new long[grid.tileCount()];
            search.clear();
            for (int end = 0; end < parts.length; end++) {
                if (parts[end] < 0 || parts[end] == end) {
                    measure(search, end, ends.cell(furthest[end]), distances, secondBits, deadline);
                }
            }
            offer(new Heuristic.Landmark(grid, secondBits), distances);
            Arrays.setAll(toNearest, end -> Math.min(toNearest[end], distances[end]));
            for (int end = 0; end < parts.length; end++) {
                if (parts[end] >= 0 && toNearest[end] > toNearest[furthest[parts[end]]]) {
                    furthest[parts[end]] = end;
                }
            }
        }
    }

    /** Searches the whole part that a landmark lies in. */
    private void measure(
            TileBfs search, int part, int landmark, int[] distances, long[] secondBits, Deadline deadline) {

        for (search.start(landmark); search.size() > 0; search.advance(deadline)) {
            profit -= search.size();
            ends.forEachIn(search, end -> {
                parts[end] = part;
                distances[end] = search.distance();
            });
            Heuristic.Landmark.mark(search, landmark, secondBits);
        }
    }

    private void offer(Heuristic landmark, int[] distances) {
        for (int query = 0; query < falls.length; query++) {
            int fall = distances[starts[query]] - distances[goals[query]];
            if (isConnected(query) && Math.abs(fall) > Math.abs(falls[query])) {
                profit += (long) VISITS_PER_GAIN * (Math.abs(fall) - Math.abs(falls[query]));
                falls[query] = fall;
                landmarks[query] = landmark;
            }
        }
    }

    private boolean isConnected(int query) {
        return parts[starts[query]] >= 0 && parts[starts[query]] == parts[goals[query]];
    }

    /** For one thread: gives the route of a query, or null if it has none. */
    public IntFunction<@Nullable Walk> newSearch(Deadline deadline) {
        TileAStar search = new TileAStar(grid);
        return query -> {
            if (!isConnected(query)) {
                return null;
            }
            int start = ends.cell(starts[query]);
            int goal = ends.cell(goals[query]);
            Heuristic heuristic = landmarks[query] != null ? landmarks[query] : new Heuristic.Manhattan(grid, goal);
            return search.towardsLandmark(start, goal, heuristic, falls[query], TileGrid.NO_CELLS, deadline);
        };
    }
}
