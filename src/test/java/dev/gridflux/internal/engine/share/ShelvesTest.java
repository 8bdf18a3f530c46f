package dev.gridflux.internal.engine.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.formats.Shelf;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShelvesTest {
    private final Budget budget = Budget.of(8000);
    private final Shelves shelves = new Shelves(budget);
    private final Shelf ours = shelves.of(() -> "ours");
    private final Shelf theirs = shelves.of(() -> "theirs");

    @Test
    void aClientNeitherSeesNorPushesOutAnothersShare() {
        ours.put("city", "field", 400);
        for (int i = 0; i < 100; i++) {
            theirs.put("map" + i, "other", 100);
        }

        assertThat(ours.get("city")).isEqualTo("field");
        assertThat(theirs.get("city")).isNull();
        assertThat(budget.usedBytes()).isEqualTo(1000);
    }

    @Test
    void whatWasLeastRecentlyUsedGoesFirst() {
        ours.put("a", "a", 400);
        ours.put("b", "b", 400);
        ours.get("a");
        ours.put("c", "c", 400);

        assertThat(Stream.of("a", "b", "c").map(ours::get)).containsExactly("a", null, "c");
    }
}
