package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.cost.CellSearch;
import dev.gridflux.internal.problems.escape.search.cost.CostLandmarks;
import dev.gridflux.internal.problems.escape.search.cost.CostSearch;
import dev.gridflux.internal.problems.escape.search.cost.JumpPointSearch;
import dev.gridflux.internal.problems.escape.search.cost.Rays;
import dev.gridflux.internal.problems.escape.search.cost.TwoWaySearch;
import dev.gridflux.internal.problems.escape.search.cross.CrossSearch;
import dev.gridflux.internal.problems.escape.search.steps.BidirectionalBfs;
import dev.gridflux.internal.problems.escape.search.steps.MainPart;
import dev.gridflux.internal.problems.escape.search.steps.NearestGoal;
import dev.gridflux.internal.problems.escape.search.steps.TileAStar;
import dev.gridflux.internal.problems.escape.search.steps.TileBfs;
import dev.gridflux.internal.problems.escape.search.steps.Tiles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses and runs the searches of one job. Every search is exact, so the choice is only about speed. On a map of the job's
 * own it depends on nothing but the job. On a kept map it also depends on the tables that are there, and so a tie between
 * equally cheap routes may go either way. Any of the job's threads may call it.
 */
final class Router {
    /** What a job's own map may have in tables. It is fixed, so that every server gives the same routes. */
    private static final long MOST_OWN_TABLE_BYTES = 9 << 20;

    /** The share of a search's work that goes into finding out whether its goal is shut in. */
    private static final int PROBE_SLICE = Search.SLICE / 24;

    /** Less work than this is done before another thread could start. */
    private static final long WORK_WORTH_A_THREAD = 200_000;

    private static final int FIRST_ROUND = 8;
    private static final int FEW_CHANGES = 8;

    /** A shorter route ends before a second search has paid for its start. */
    private static final int SHORTEST_TWO_WAY = 48;

    /** From more cells than this, runs would cross each other more than they skip. */
    private static final int MOST_JUMP_SOURCES = 64;

    /** Takes the outcome of each query, from any thread. It may get one again, if a search has to be repeated. */
    @FunctionalInterface
    interface Outcomes {
        void set(int query, Found found, TaskThread thread);
    }

    /** Has a walk or a reason. */
    record Found(@Nullable Walk walk, @Nullable NoRoute reason) {
        static Found of(@Nullable Walk walk) {
            return new Found(walk, walk == null ? NoRoute.UNREACHABLE : null);
        }
    }

    private final RouteMap map;
    private final Tiles tiles;
    private final @Nullable KeptMap kept;
    private final KeptStore.@Nullable Entry entry;
    private final AtomicLong work = new AtomicLong();
    private final AtomicBoolean holdsDroppedMap = new AtomicBoolean();

    /** Whether a row has a free cell, by its first cell. Any number of queries may ask. */
    private final Map<Integer, Boolean> openRows = new ConcurrentHashMap<>(0);

    private volatile Prepared own = Prepared.NOTHING;

    /** What holds of a kept map's tables, if the job has changed it. */
    private volatile @Nullable Prepared seen;

    /** {@code kept} and its {@code entry} are null for a map that lives for one job. */
    Router(RouteMap map, @Nullable KeptMap kept, KeptStore.@Nullable Entry entry) {
        this.map = map;
        this.kept = kept;
        this.entry = entry;
        tiles = new Tiles(map);
    }

    Found route(Ends ends, TaskThread thread) {
        NoRoute blocked = whyBlocked(ends);
        return blocked != null
                ? new Found(null, blocked)
                : Found.of(thread.<@Nullable Walk>search(pages -> search(ends, pages, thread)));
    }

    /** It goes in rounds of growing size, and after each a map of the job's own may get tables. */
    void routes(List<Ends> queries, TaskThread thread, Outcomes outcomes) {
        QueryGroups groups = new QueryGroups(queries, map.grid(), map.countsMoves() || Rays.suit(map) ? 12 : 4);
        AtomicInteger next = new AtomicInteger();
        for (int done = 0; done < groups.count(); next.set(done)) {
            int wanted = groups.sharedCount() + Math.max(FIRST_ROUND, 4 * (done - groups.sharedCount()));
            int end = kept != null ? groups.count() : Math.min(groups.count(), wanted);
            while (next.get() < end && next.get() >= groups.sharedCount() && work.get() < WORK_WORTH_A_THREAD) {
                solve(groups, next.getAndIncrement(), queries, thread, outcomes);
            }
            if (next.get() < end) {
                thread.share(end - next.get(), helper -> {
                    for (int group; (group = next.getAndIncrement()) < end; ) {
                        solve(groups, group, queries, helper, outcomes);
                    }
                });
            }
            done = end;
            prepareIfItPays(groups, done, thread);
        }
    }

    /**
     * Tables spare most of what the remaining queries would take, so they may cost a third of that. Steps are cheap, and n
     * landmarks leave about an nth of them. There the sum is least when n is the root of the expected work, in landmarks.
     */
    private void prepareIfItPays(QueryGroups groups, int done, TaskThread thread) {
        long expected = work.get() / Math.max(1, done - groups.sharedCount()) * (groups.count() - done);
        long each = Prepared.Plan.workPerLandmark(map);
        if (own.bytes() == 0 && expected > each) {
            long best = map.countsMoves() ? (long) Math.sqrt((double) expected * each) : expected;
            Prepared.Plan plan = Prepared.Plan.within(map, MOST_OWN_TABLE_BYTES, Math.min(best, expected / 3));
            thread.claim(plan.bytes());
            own = plan.make(thread);
        }
    }

    private void solve(QueryGroups groups, int group, List<Ends> queries, TaskThread thread, Outcomes outcomes) {
        thread.check();
        int[] members = groups.queriesOf(group);
        Ends first = queries.get(members[0]);
        if (members.length > 1 && (first.start().size() == 1 || first.goal().size() == 1)) {
            thread.<@Nullable Void>search(pages -> {
                explore(members, groups.sharesGoal(group), queries, pages, thread, outcomes);
                return null;
            });
        } else {
            Found found = route(first, thread);
            for (int query : members) {
                outcomes.set(query, found, thread);
                thread.check();
            }
        }
    }

    /** An exploration that only tells which cells are connected with the hub. */
    Search.Exploration flood(List<Span> hub, boolean backward, Pages pages) {
        return tiles.suitMap()
                ? new TileBfs(tiles, hub, backward, pages)
                : new CellSearch(map, backward, pages).from(hub, List.of());
    }

    /** Returns once it has settled every cell that costs this much at most. */
    CellSearch reach(List<Span> hub, boolean backward, double mostCost, Pages pages, TaskThread thread) {
        CellSearch search = new CellSearch(map, backward, pages).within(mostCost);
        search.from(hub, List.of());
        while (search.advance(Search.SLICE)) {
            pause(thread);
        }
        return search;
    }

    private @Nullable NoRoute whyBlocked(Ends ends) {
        if (!isOpen(ends.start())) {
            return NoRoute.START_BLOCKED;
        }
        for (Span goal : ends.goals()) {
            if (isOpen(goal)) {
                return null;
            }
        }
        return NoRoute.GOAL_BLOCKED;
    }

    private boolean isOpen(Span end) {
        return end.size() == 1
                ? map.isFree(end.from())
                : openRows.computeIfAbsent(end.from(), row -> map.hasFreeCell(end));
    }

    private @Nullable Walk search(Ends ends, Pages pages, TaskThread thread) {
        if (map.countsMoves() && ends.goals().size() == 1 && crossesTheMap(ends)) {
            // Tables can spare only the routes between cells.
            work.addAndGet(ends.areCells() ? map.grid().cellCount() : 0);
            return CrossSearch.shortest(map, ends.start(), ends.goal(), pages, thread);
        }
        // Fitting the tables to many changes would take longer than a short route does.
        boolean isShort =
                map.changes().size() > FEW_CHANGES && ends.areCells() && stepsBetween(ends) <= SHORTEST_TWO_WAY;
        Prepared tables = isShort ? own : tables();
        MainPart part = ends.areCells() ? tables.part() : null;
        boolean startsInMain = part != null && part.contains(ends.start().from());
        boolean endsInMain = part != null && part.contains(ends.goal().from());
        if (startsInMain != endsInMain && !map.hasJumps()) {
            return null;
        }
        Search.ToGoal search = choose(ends, tables, pages);
        boolean isConnected = startsInMain && endsInMain && !map.isView();
        boolean probes = !isConnected && tiles.suitMap() && !(search instanceof BidirectionalBfs);
        return run(search, probes, ends, pages, thread) ? search.route() : null;
    }

    /** Such a search costs as much as the whole map anyway. In corridors a tile has one cell to move, so tiles pay only with tables. */
    private boolean crossesTheMap(Ends ends) {
        BitGrid grid = map.grid();
        return !ends.areCells()
                || (16L * stepsBetween(ends) > grid.rows() + grid.columns()
                        && (!tiles.suitMap() || (kept == null && own.steps() == null && map.isAllCorridors())));
    }

    private int stepsBetween(Ends ends) {
        return map.grid().stepsBetween(ends.start().from(), ends.goal().from());
    }

    private Search.ToGoal choose(Ends ends, Prepared tables, Pages pages) {
        if (map.countsMoves() && tiles.suitMap()) {
            if (map.hasJumps() || ends.start().size() > 1) {
                return new BidirectionalBfs(ends, tiles, tables.steps(), pages);
            }
            return ends.areCells()
                    ? TileAStar.between(ends.start().from(), ends.goal().from(), tiles, tables.steps(), pages)
                    : new NearestGoal(ends, tiles, pages);
        }
        CostLandmarks landmarks = tables.costs();
        if (landmarks == null
                && map.hasTerrain()
                && !map.hasJumps()
                && ends.areCells()
                && stepsBetween(ends) > SHORTEST_TWO_WAY) {
            return new TwoWaySearch(map, ends.start(), ends.goal(), pages);
        }
        // A bound needs one target, and runs are quickest from few cells.
        boolean backward = (landmarks != null && ends.areCells())
                ? landmarks.favoursBackward(ends.start().from(), ends.goal().from())
                : ends.goals().size() > 1 || ends.start().size() > ends.goal().size();
        List<Span> sources = backward ? ends.goals() : List.of(ends.start());
        return costSearch(sources, backward, tables, pages)
                .between(sources, backward ? ends.start() : ends.goal(), landmarks);
    }

    private CostSearch costSearch(List<Span> sources, boolean backward, Prepared tables, Pages pages) {
        return Rays.suit(map) && (long) sources.size() * sources.get(0).size() <= MOST_JUMP_SOURCES
                ? new JumpPointSearch(map, backward, tables.rays(), pages)
                : new CellSearch(map, backward, pages);
    }

    /** Returns false if a probe has found an end shut in, which the search would learn only at the very last. */
    private boolean run(Search.ToGoal search, boolean probes, Ends ends, Pages pages, TaskThread thread) {
        BidirectionalBfs probe = null;
        boolean isCutOff = false;
        long spent = Search.SLICE / 8;
        for (boolean isProbing = probes; !isCutOff && search.advance(Search.SLICE); spent += Search.SLICE) {
            pause(thread);
            if (isProbing) {
                probe = probe != null ? probe : new BidirectionalBfs(ends, tiles, null, pages);
                isProbing = probe.advance(PROBE_SLICE);
                isCutOff = !isProbing && !probe.hasMet();
            }
        }
        work.addAndGet(spent);
        if (kept != null) {
            kept.pay(spent, requireNonNull(entry), thread);
        }
        return !isCutOff;
    }

    /** Answers queries that share a hub with one search, which goes on until it has passed each one's other end. */
    private void explore(
            int[] members, boolean sharesGoal, List<Ends> queries, Pages pages, TaskThread thread, Outcomes outcomes) {
        List<Span> others = IntStream.of(members)
                .mapToObj(queries::get)
                .map(sharesGoal ? Ends::start : Ends::goal)
                .toList();
        List<Span> hub = List.of(
                sharesGoal
                        ? queries.get(members[0]).goal()
                        : queries.get(members[0]).start());
        Search.Exploration search = map.countsMoves() && tiles.suitMap()
                ? new TileBfs(tiles, hub, sharesGoal, pages)
                : costSearch(hub, sharesGoal, tables(), pages).from(hub, others);
        boolean goesOn = true;
        for (int i = 0; i < members.length; i++) {
            NoRoute blocked = whyBlocked(queries.get(members[i]));
            int cell = others.get(i).from();
            while (blocked == null && goesOn && !search.hasSettled(cell)) {
                goesOn = search.advance(Search.SLICE);
                pause(thread);
            }
            Found found = blocked != null
                    ? new Found(null, blocked)
                    : Found.of(search.hasSettled(cell) ? search.routeOf(cell) : null);
            outcomes.set(members[i], found, thread);
            thread.check();
        }
    }

    private void pause(TaskThread thread) {
        thread.check();
        // A map that has left its store is now this job's to pay for.
        if (kept != null && requireNonNull(entry).item() == null && !holdsDroppedMap.getAndSet(true)) {
            thread.claim(kept.bytes());
        }
    }

    private Prepared tables() {
        if (entry == null || !(entry.tables() instanceof Prepared tables)) {
            return own;
        }
        if (map.isView() && seen == null) {
            seen = tables.seenBy(map);
        }
        return requireNonNullElse(seen, tables);
    }
}
