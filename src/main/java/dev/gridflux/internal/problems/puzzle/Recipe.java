package dev.gridflux.internal.problems.puzzle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code generate} was asked for. Null leaves the choice to the problem.
 *
 * @param density the share of blocked cells, from 0 to 1
 * @param words how many words to hide and find
 */
public record Recipe(
        @Nullable String kind,
        @Nullable Integer rows,
        @Nullable Integer columns,
        @Nullable Double density,
        @Nullable List<String> moves,
        @Nullable Integer queens,
        @Nullable Integer words) {

    /** Refuses every option that is set but not among {@code known}, so that none is silently ignored. */
    public void allowOnly(String problem, String... known) {
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        options.put("kind", kind);
        options.put("density", density);
        options.put("moves", moves);
        options.put("queens", queens);
        options.put("words", words);
        options.forEach((name, value) -> {
            if (value != null && !List.of(known).contains(name)) {
                throw new IllegalArgumentException("--" + name + " does not apply to " + problem);
            }
        });
    }
}
