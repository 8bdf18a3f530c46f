package dev.gridflux.load.textbook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** An escape or word-search job as Jackson binds it. */
public record BoundJob(
        @Nullable Long id,
        String problem,
        @Nullable String op,
        @Nullable List<String> grid,
        @Nullable List<String> moves,
        @Nullable List<Query> queries,
        @Nullable List<Integer> from,
        @Nullable List<Integer> to,
        @Nullable List<String> words,
        @Nullable String input) {
    public static final JsonMapper MAPPER = JsonMapper.shared();

    /** One query of a {@code routes} job. */
    public record Query(List<Integer> start, List<Integer> goal) {}

    public static BoundJob read(byte[] line) {
        return MAPPER.readValue(line, BoundJob.class);
    }

    public QueueSearch toSearch() {
        if (input == null) {
            return new QueueSearch(requireNonNull(grid), requireNonNullElse(moves, List.of()));
        }
        List<String> lines = input.lines().toList();
        String size = lines.get(0);
        int rows = Integer.parseInt(size.substring(0, size.indexOf(' ')));
        return new QueueSearch(lines.subList(1, 1 + rows), lines.subList(1 + rows, lines.size()));
    }

    /** One search for each query. */
    public List<int[][]> shortestRoutes() {
        QueueSearch search = toSearch();
        return requireNonNull(queries).stream()
                .map(query -> search.shortestRoute(query.start(), query.goal()))
                .toList();
    }

    public LetterGrid toLetters() {
        return new LetterGrid(requireNonNull(grid));
    }
}
