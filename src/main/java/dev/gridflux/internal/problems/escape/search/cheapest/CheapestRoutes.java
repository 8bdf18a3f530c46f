package dev.gridflux.internal.problems.escape.search.cheapest;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Workers;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.ManyRoutes;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Many queries on one field. Those that go from the same start to single cells share a search. */
public final class CheapestRoutes {
    /** More searches than this would take the memory of other jobs. */
    private static final int MOST_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private CheapestRoutes() {}

    /** As many as fit in a sixty-fourth of the heap, and at least one. */
    public static int threads(long searchBytes) {
        return (int) Math.max(1, Math.min(MOST_THREADS, Runtime.getRuntime().maxMemory() / 64 / searchBytes));
    }

    public static void solve(
            Supplier<CheapestSearch> newSearch,
            List<Ends> queries,
            int threads,
            Workers workers,
            ManyRoutes.RouteList results) {
        Map<Object, List<Integer>> bySearch = new LinkedHashMap<>();
        for (int query = 0; query < queries.size(); query++) {
            Ends ends = queries.get(query);
            bySearch.computeIfAbsent(ends.hasOneGoalCell() ? ends.start() : ends, key -> new ArrayList<>(1))
                    .add(query);
        }
        Queue<List<Integer>> groups = new ConcurrentLinkedQueue<>(bySearch.values());
        workers.run(Math.min(threads, bySearch.size()), deadline -> {
            CheapestSearch search = newSearch.get();
            for (List<Integer> group; (group = groups.poll()) != null; ) {
                Function<Span, @Nullable Walk> routes =
                        search(search, group.stream().map(queries::get).toList(), deadline);
                for (int query : group) {
                    deadline.check();
                    Walk walk = routes.apply(queries.get(query).goal());
                    if (walk != null) {
                        results.set(query, walk);
                    }
                }
            }
        });
    }

    private static Function<Span, @Nullable Walk> search(CheapestSearch search, List<Ends> group, Deadline deadline) {
        Ends first = group.get(0);
        if (first.hasOneGoalCell()) {
            return search.toEach(first.start(), group.stream().map(Ends::goal).toList(), deadline);
        }
        Walk walk = search.toCheapest(first.start(), first.goals(), new int[0], deadline);
        return goal -> walk;
    }
}
