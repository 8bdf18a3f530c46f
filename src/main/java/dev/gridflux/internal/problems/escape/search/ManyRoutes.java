package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Workers;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.tiles.BidirectionalBfs;
import dev.gridflux.internal.problems.escape.search.tiles.Flood;
import dev.gridflux.internal.problems.escape.search.tiles.StepRoutes;
import dev.gridflux.internal.problems.escape.search.tiles.TileGrid;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers many queries on one field. They are grouped by which of their ends are whole rows, and each group has the
 * search that shares most work among its queries. No route depends on the number of threads.
 *
 * <p>Memory is counted in <i>planes</i> of a bit a cell. What the searches leave of it goes to landmarks and threads.
 */
public final class ManyRoutes {
    /** Takes the route of each query that has one, from any thread. */
    @FunctionalInterface
    public interface RouteList {
        void set(int query, Walk walk);
    }

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final int MOST_LANDMARKS = 32;

    /** Searches whose ends are together this many times a field's height and width apart cost about as much as a flood. */
    private static final int SPANS_WORTH_A_FLOOD = 4;

    /** A route on its way to the results, at a byte a move. */
    private static final int ROUTE_PLANES = 6;

    /** Past this, a large field makes do with fewer landmarks and threads. */
    private static final long AMPLE_BYTES = 16 << 20;

    private final BitGrid grid;
    private final List<Move> moves;
    private final int jumps;
    private final List<Span> starts;
    private final List<Span> goals;
    private final RouteList results;

    /** {@code moves} are the steps, then the jumps. */
    public ManyRoutes(BitGrid grid, List<Move> moves, List<Span> starts, List<Span> goals, RouteList results) {
        this.grid = grid;
        this.moves = moves;
        jumps = moves.size() - Move.STEPS.size();
        this.starts = starts;
        this.goals = goals;
        this.results = results;
    }

    /** The most that a field and the searches of it take together. */
    public static long workingBytes(int rows, int columns, int jumps) {
        return bytesFor(PROCESSORS, rows, columns, jumps);
    }

    private static long bytesFor(int threads, int rows, int columns, int jumps) {
        // The longest jump sideways doubles a plane.
        long plane = TileGrid.bytesFor(rows, columns, Move.STEPS) * (jumps == 0 ? 1 : 2);
        int planes = planesToPrepare(jumps) + MOST_LANDMARKS;
        long ample = Math.min(AMPLE_BYTES, plane * (planes + (long) threads * planesPerThread(jumps)));
        return Math.max(BitGrid.bytesFor(rows, columns) + ample, 2 * RouteSearch.workingBytes(rows, columns, jumps));
    }

    private static int planesToPrepare(int jumps) {
        return 1 + ROUTE_PLANES + StepRoutes.PLANES_TO_PREPARE + jumps;
    }

    private static int planesPerThread(int jumps) {
        return ROUTE_PLANES + (jumps == 0 ? StepRoutes.PLANES_PER_SEARCH : BidirectionalBfs.planes(jumps));
    }

    /** How many planes of tiles fit in the memory that was asked for with so many processors. */
    private long planesFor(int processors) {
        return (bytesFor(processors, grid.rows(), grid.columns(), jumps) - grid.bytes())
                / TileGrid.bytesFor(grid.rows(), grid.columns(), moves);
    }

    /** If {@code anyRoute}, only lengths are shown, so a query may get another route than it would on its own. */
    public void solve(boolean anyRoute, Deadline deadline, Workers workers) {
        long spareAlone = planesFor(1) - Math.max(planesToPrepare(jumps), 1 + planesPerThread(jumps));
        if (spareAlone < 0) {
            int[] all = IntStream.range(0, starts.size()).toArray();
            share(all, 2, workers, own -> query -> alone(query, own));
            return;
        }
        betweenRows(group(true, true), deadline, workers);
        TileGrid tiles = new TileGrid(grid, moves);
        flood(group(true, false), tiles, workers);
        int[] toRow = group(false, true);
        Span lastRow = grid.row(grid.rows() - 1);
        share(toRow, 1, workers, own -> Flood.to(lastRow, select(starts, toRow), tiles, moves, own));
        int[] pairs = anyRoute ? floodFromCommonStarts(group(false, false), tiles, workers) : group(false, false);
        int landmarks = jumps > 0 ? 0 : (int) Math.min(MOST_LANDMARKS, spareAlone / 2);
        int threads = (int) ((planesFor(PROCESSORS) - 1 - landmarks) / planesPerThread(jumps));
        betweenCells(pairs, tiles, landmarks, threads, deadline, workers);
    }

    /** These queries are all the same. */
    private void betweenRows(int[] queries, Deadline deadline, Workers workers) {
        Walk walk = queries.length == 0 ? null : alone(queries[0], deadline);
        share(queries, 1, workers, own -> index -> walk);
    }

    /** Answers the queries whose start many others have, and returns the rest. */
    private int[] floodFromCommonStarts(int[] queries, TileGrid tiles, Workers workers) {
        long[] byStart = IntStream.of(queries)
                .mapToLong(query -> (long) starts.get(query).from() << 32 | query)
                .sorted()
                .toArray();
        long worthAFlood = SPANS_WORTH_A_FLOOD * ((long) grid.rows() + grid.columns());
        Queue<int[]> floods = new ConcurrentLinkedQueue<>();
        IntStream.Builder rest = IntStream.builder();
        for (int from = 0, to = 1; from < byStart.length; to++) {
            if (to == byStart.length || byStart[to] >> 32 != byStart[from] >> 32) {
                int[] group = Arrays.stream(byStart, from, to)
                        .mapToInt(key -> (int) key)
                        .toArray();
                if (IntStream.of(group).mapToLong(this::distance).sum() >= worthAFlood) {
                    floods.add(group);
                } else {
                    IntStream.of(group).forEach(rest);
                }
                from = to;
            }
        }
        workers.run((int) Math.min(floods.size(), planesFor(PROCESSORS) / planesToPrepare(jumps)), own -> {
            for (int[] group; (group = floods.poll()) != null; ) {
                flood(group, tiles, Workers.callerAlone(own));
            }
        });
        return rest.build().toArray();
    }

    private int distance(int query) {
        int start = starts.get(query).from();
        int goal = goals.get(query).from();
        return Math.abs(grid.rowOf(start) - grid.rowOf(goal)) + Math.abs(grid.columnOf(start) - grid.columnOf(goal));
    }

    /** These queries have one start. */
    private void flood(int[] queries, TileGrid tiles, Workers workers) {
        share(
                queries,
                1,
                workers,
                own -> Flood.from(starts.get(queries[0]), select(goals, queries), tiles, moves, own));
    }

    private void betweenCells(
            int[] queries, TileGrid tiles, int landmarks, int threads, Deadline deadline, Workers workers) {
        List<Span> from = select(starts, queries);
        List<Span> to = select(goals, queries);
        if (jumps == 0) {
            share(queries, threads, workers, new StepRoutes(tiles, from, to, landmarks, deadline)::newSearch);
        } else {
            share(queries, threads, workers, own -> {
                BidirectionalBfs search = new BidirectionalBfs(tiles, moves);
                return index -> search.shortest(from.get(index), to.get(index), own);
            });
        }
    }

    private @Nullable Walk alone(int query, Deadline deadline) {
        return RouteSearch.shortest(grid, moves, starts.get(query), goals.get(query), deadline);
    }

    private int[] group(boolean fromRow, boolean toRow) {
        return IntStream.range(0, starts.size())
                .filter(query -> (starts.get(query).size() > 1) == fromRow
                        && (goals.get(query).size() > 1) == toRow)
                .toArray();
    }

    private static List<Span> select(List<Span> ends, int[] queries) {
        return IntStream.of(queries).mapToObj(ends::get).toList();
    }

    /** Each thread makes a search of its own, which gives the route of the query at an index of {@code queries}. */
    private void share(
            int[] queries, int threads, Workers workers, Function<Deadline, IntFunction<@Nullable Walk>> newSearch) {
        if (queries.length == 0) {
            return;
        }
        AtomicInteger next = new AtomicInteger();
        workers.run(Math.min(threads, queries.length), own -> {
            IntFunction<@Nullable Walk> search = newSearch.apply(own);
            for (int index = next.getAndIncrement(); index < queries.length; index = next.getAndIncrement()) {
                own.check();
                Walk walk = search.apply(index);
                if (walk != null) {
                    results.set(queries[index], walk);
                }
            }
        });
    }
}
