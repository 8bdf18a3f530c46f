package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Workers;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.cheapest.CheapestRoutes;
import dev.gridflux.internal.problems.escape.search.cheapest.CheapestSearch;
import dev.gridflux.internal.problems.escape.search.cheapest.CostBounds;
import dev.gridflux.internal.problems.escape.search.tiles.KeptTiles;
import dev.gridflux.internal.problems.escape.search.tiles.MainPart;
import dev.gridflux.internal.problems.escape.search.tiles.TileGrid;
import dev.gridflux.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the search for a query on one field. For a field that is kept it also holds what speeds up any query, and so never
 * an answer: a route does not depend on what was asked before. Any thread may call it.
 */
public final class RouteFinder {
    private final EscapeInput field;
    private final @Nullable MainPart mainPart;
    private final CostBounds bounds;
    private final SearchPool<CheapestSearch> cheapest = new SearchPool<>(this::newCheapestSearch);
    private final @Nullable SearchPool<KeptTiles.PairSearch> betweenCells;

    private RouteFinder(EscapeInput field, @Nullable MainPart mainPart, CostBounds bounds, @Nullable KeptTiles tiles) {
        this.field = field;
        this.mainPart = mainPart;
        this.bounds = bounds;
        betweenCells = tiles == null ? null : new SearchPool<>(tiles::newSearch);
    }

    public static RouteFinder forOneJob(EscapeInput field) {
        return new RouteFinder(field, null, CostBounds.NONE, null);
    }

    public static RouteFinder toKeep(EscapeInput field, Deadline deadline) {
        List<Move> moves = field.usableMoves();
        TileGrid tiles = new TileGrid(field.grid(), moves);
        MainPart mainPart = field.hasJumps() ? null : new MainPart(tiles, deadline);
        Span first = mainPart == null ? null : mainPart.first();
        return new RouteFinder(
                field,
                mainPart,
                first == null || field.costs() == null ? CostBounds.NONE : CostBounds.of(field, first.from(), deadline),
                field.isWeighted() ? null : new KeptTiles(tiles, moves, mainPart, deadline));
    }

    /** What a kept field takes with all that is prepared. */
    public static long keptBytes(int rows, int columns, int jumps, boolean weighted, boolean hasCosts) {
        long plane = BitGrid.bytesFor(rows, columns);
        long tiles = tileBytes(rows, columns, jumps);
        long terrain = hasCosts ? Byte.SIZE * plane + CostBounds.bytes(rows, columns) : 0;
        return 1024 + plane + 2 * tiles + (weighted ? terrain : KeptTiles.landmarkBytes(tiles));
    }

    /** What preparing such a field takes besides, and no less than a query between two cells. */
    public static long searchBytes(int rows, int columns, int jumps, boolean weighted, boolean hasCosts) {
        long onTiles = KeptTiles.planesPerSearch(jumps) * tileBytes(rows, columns, jumps);
        return weighted ? Math.max(onTiles, CheapestSearch.bytes(rows, columns, hasCosts)) : onTiles;
    }

    /** The longest jump sideways doubles a plane. */
    private static long tileBytes(int rows, int columns, int jumps) {
        return TileGrid.bytesFor(rows, columns, Move.STEPS) * (jumps == 0 ? 1 : 2);
    }

    public EscapeInput field() {
        return field;
    }

    /** Whether the query takes a {@link CheapestSearch}. */
    public boolean weighs(Ends ends) {
        return field.isWeighted() || ends.goals().size() > 1;
    }

    /** Null if there is no route. */
    public @Nullable Walk route(Ends ends, int[] avoided, Deadline deadline) {
        if (mainPart != null && ends.areCells() && mainPart.contains(ends.start()) != mainPart.contains(ends.goal())) {
            return null;
        }
        if (weighs(ends)) {
            return cheapest.use(search -> search.toCheapest(ends.start(), ends.goals(), avoided, deadline));
        }
        if (betweenCells != null && ends.areCells()) {
            return betweenCells.use(search -> search.shortest(ends.start(), ends.goal(), avoided, deadline));
        }
        return RouteSearch.shortest(
                field.grid().without(avoided), field.usableMoves(), ends.start(), ends.goal(), deadline);
    }

    /** {@code threads} bounds the {@link CheapestSearch}es. {@code lengthsOnly} says that no route will be shown. */
    public void routes(
            List<Ends> queries,
            int[] avoided,
            int threads,
            boolean lengthsOnly,
            Deadline deadline,
            Workers workers,
            ManyRoutes.RouteList results) {
        EscapeInput open = field.without(avoided);
        if (queries.stream().anyMatch(this::weighs)) {
            CheapestRoutes.solve(() -> CheapestSearch.of(open, bounds), queries, threads, workers, results);
        } else {
            List<Span> starts = queries.stream().map(Ends::start).toList();
            List<Span> goals = queries.stream().map(Ends::goal).toList();
            new ManyRoutes(open.grid(), open.usableMoves(), starts, goals, results)
                    .solve(lengthsOnly, deadline, workers);
        }
    }

    private CheapestSearch newCheapestSearch() {
        return CheapestSearch.of(field, bounds);
    }
}
