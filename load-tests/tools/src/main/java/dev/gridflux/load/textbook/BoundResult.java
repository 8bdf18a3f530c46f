package dev.gridflux.load.textbook;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result for Jackson to write. */
public record BoundResult(@Nullable Long id, String status, String problem, Map<String, Object> result) {
    public static BoundResult ofRoute(@Nullable Long id, int[][] route, boolean withOutput) {
        return new BoundResult(id, "ok", "escape", members(route, withOutput));
    }

    public static BoundResult ofRoutes(@Nullable Long id, List<int[][]> routes) {
        return new BoundResult(
                id,
                "ok",
                "escape",
                Map.of(
                        "routes",
                        routes.stream().map(route -> members(route, false)).toList()));
    }

    private static Map<String, Object> members(int[][] route, boolean withOutput) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("solvable", route.length > 0);
        if (route.length > 0) {
            result.put("length", route.length);
            result.put("path", route);
        }
        if (withOutput) {
            StringBuilder text = new StringBuilder()
                    .append(route.length > 0 ? route.length : -1)
                    .append('\n');
            for (int[] cell : route) {
                text.append(cell[0]).append(' ').append(cell[1]).append('\n');
            }
            result.put("output", text.toString());
        }
        return result;
    }

    public static BoundResult ofWord(@Nullable Long id, String word) {
        return new BoundResult(id, "ok", "wordsearch", Map.of("word", word));
    }
}
