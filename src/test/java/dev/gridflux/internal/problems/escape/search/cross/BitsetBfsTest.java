package dev.gridflux.internal.problems.escape.search.cross;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Cell;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.escape.Case;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The last search alone, since the others leave it few small fields. */
class BitsetBfsTest {
    private static void assertSolvedRightly(Case field) {
        String job = new String(field.job().toJson(), UTF_8);
        EscapeInput input = field.field();
        Walk walk = BitsetBfs.shortest(
                input.grid(),
                input.usableMoves(),
                field.ends().start(),
                field.ends().goal(),
                Deadlines.NEVER);
        List<Cell> cells = walk == null ? List.of() : BitsetAStarTest.cellsOf(walk);
        assertThat(cells).as(job).hasSize(field.shortest());
        assertThat(field.isLegal(cells)).as(job).isEqualTo(walk != null);
    }

    @Test
    void agreesWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(61);
        for (int i = 0; i < 800; i++) {
            assertSolvedRightly(Case.random(random));
        }
    }

    @Test
    void aRunAlongARowMissesNoDoorJumpOrGoal() {
        SplittableRandom random = new SplittableRandom(62);
        for (int i = 0; i < 1500; i++) {
            int width = Case.pick(random, 64, 65, 127, 128, 190, 256, 400);
            List<String> rows = new ArrayList<>();
            for (int wall = 0; wall < 5; wall++) {
                StringBuilder cells = new StringBuilder("X".repeat(width));
                cells.setCharAt(random.nextInt(4) == 0 ? random.nextInt(width) : wall % 2 * (width - 1), 'O');
                rows.add("O".repeat(width));
                rows.add(cells.toString());
            }
            Cell start = Cell.of(Case.pick(random, 1, 9), Case.pick(random, 1, width, 1 + random.nextInt(width)));
            Cell goal = Cell.of(1 + 2 * random.nextInt(5), 1 + random.nextInt(width));
            Move jump = new Move(Case.pick(random, -8, 6, 8, 99), random.nextInt(width));
            assertSolvedRightly(new Case(rows, List.of(jump), start, goal));
        }
    }
}
