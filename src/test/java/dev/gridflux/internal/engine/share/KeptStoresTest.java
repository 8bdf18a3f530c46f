package dev.gridflux.internal.engine.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.internal.formats.KeptStore;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptStoresTest {
    private final Budget budget = Budget.of(8000);
    private final KeptStores keptStores = new KeptStores(budget);
    private final KeptStore ours = keptStores.of(() -> "ours");
    private final KeptStore theirs = keptStores.of(() -> "theirs");

    @Test
    void aClientNeitherSeesNorPushesOutAnothersShare() {
        ours.put("city", "field", 400);
        for (int i = 0; i < 100; i++) {
            theirs.put("map" + i, "other", 100);
        }

        assertThat(ours.get("city").item()).isEqualTo("field");
        assertThat(theirs.get("city")).isNull();
        assertThat(budget.usedBytes()).isEqualTo(1000);
    }

    @Test
    void fullShelvesStillLetAStreamReadAhead() {
        ours.put("city", "field", 1000);
        Lane.Account stream = budget.lines().newAccount(() -> "ours", () -> {});

        assertThat(stream.newReservation().tryReserve(100, false)).isTrue();
    }

    @Test
    void whatWasLeastRecentlyUsedGoesFirst() {
        ours.put("a", "a", 400);
        ours.put("b", "b", 400);
        ours.get("a");
        ours.put("c", "c", 400);

        assertThat(Stream.of("a", "b", "c").map(name -> ours.get(name) != null)).containsExactly(true, false, true);
    }

    @Test
    void aRefusalDropsNothing() {
        ours.put("a", "a", 100);
        theirs.put("b", "b", 450);

        assertThatThrownBy(() -> ours.put("large", "large", 600)).hasMessageContaining("more than this client's share");
        assertThat(keptStores.count()).isEqualTo(2);
    }

    @Test
    void tablesAreDroppedBeforeAnyItem() {
        KeptStore.Entry city = withTables(ours, "city");

        theirs.put("town", "town", 500);

        assertThat(city.item()).isEqualTo("city");
        assertThat(city.tables()).isNull();
        assertThat(budget.usedBytes()).isEqualTo(600);
    }

    @Test
    void tablesWhoseRoomWasTakenBackAreNotKept() {
        ours.put("city", "city", 100);
        KeptStore.Entry city = ours.get("city");
        city.reserveTables(city.roomForTables());

        theirs.put("town", "town", 500);
        city.setTables("late");

        assertThat(city.tables()).isNull();
    }

    @Test
    void itemsInUseShareTheRoomForTablesAndAnIdleOneGivesItUp() {
        ours.put("b", "b", 100);
        KeptStore.Entry a = withTables(ours, "a");
        ours.get("a");
        KeptStore.Entry b = withTables(ours, "b");
        assertThat(a.tables()).isNull();

        withTables(ours, "a");
        assertThat(List.of(a.tables(), b.tables())).containsExactly(400L, 400L);

        assertThat(withTables(ours, "a").tables()).isEqualTo(800L);
        assertThat(b.tables()).isNull();
    }

    /** Its tables are their size. */
    private static KeptStore.Entry withTables(KeptStore store, String name) {
        store.put(name, name, 100);
        KeptStore.Entry entry = store.get(name);
        long room = entry.roomForTables();
        assertThat(entry.reserveTables(room)).isTrue();
        entry.setTables(room);
        return entry;
    }
}
