package dev.gridflux.internal.problems.escape.search.cross;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Cell;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.escape.Case;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A* alone, since the searches before and after it could hide its faults. */
class BitsetAStarTest {
    private record Run(BitsetAStar search, Walk walk) {}

    private static Run descend(Case field, Deadline deadline) {
        BitGrid grid = field.field().grid();
        List<Move> moves = field.field().usableMoves();
        BitsetAStar search = new BitsetAStar(grid, moves, new SkewedBitGrid(grid, moves));
        return new Run(
                search, search.shortest(field.ends().start(), field.ends().goal(), deadline));
    }

    static List<Cell> cellsOf(Walk walk) {
        List<Cell> cells = new ArrayList<>(List.of(Cell.of(walk.firstRow() + 1, walk.firstColumn() + 1)));
        for (int i = 0; i < walk.length() - 1; i++) {
            cells.add(Cell.of(
                    cells.get(i).row() + walk.southAfter(i), cells.get(i).column() + walk.eastAfter(i)));
        }
        return cells;
    }

    /** Often with ties for the lead, and with jumps north that need a longer period. */
    private static List<Move> jumps(SplittableRandom random, int width) {
        int pace = Case.pick(random, 1, 1, 2, 2, 3, 5);
        int reach = Case.pick(random, 1, 3, 3, 9, width - 1);
        return Stream.concat(
                        IntStream.generate(() -> pace)
                                .limit(1 + random.nextInt(3))
                                .boxed(),
                        random.ints(Case.pick(random, 0, 1, 2, 6), -6 * pace, pace)
                                .boxed())
                .map(south -> new Move(south, random.nextInt(-reach, reach + 1)))
                .toList();
    }

    @Test
    void agreesWithAQueueSearchWheneverItFinishes() {
        SplittableRandom random = new SplittableRandom(8);
        int routes = 0;
        int deadEnds = 0;
        for (int i = 0; i < 1200; i++) {
            int height = Case.pick(random, 63, 64, 65, 128, 129, 200, 330);
            int width = Case.pick(random, 40, 63, 64, 65, 128, 190);
            Case drawn = Case.random(random, height, width);
            Case field = new Case(drawn.rows(), jumps(random, width), drawn.start(), drawn.goal());
            Run run = descend(field, Deadlines.NEVER);
            if (run.walk() != null) {
                routes++;
                assertThat(run.walk().length()).as(field::toString).isEqualTo(field.shortest());
                assertThat(field.isLegal(cellsOf(run.walk())))
                        .as(field::toString)
                        .isTrue();
            } else if (!run.search().gaveUp()) {
                deadEnds++;
                assertThat(field.shortest()).as(field::toString).isZero();
            }
        }
        assertThat(routes).isGreaterThan(400);
        assertThat(deadEnds).isGreaterThan(100);
    }

    @Test
    void leavesASerpentineToTheBreadthFirstSearch() {
        List<String> rows = IntStream.range(0, 255)
                .mapToObj(row ->
                        row % 2 == 0 ? "O".repeat(200) : row % 4 == 1 ? "X".repeat(199) + "O" : "O" + "X".repeat(199))
                .toList();
        Case serpentine = new Case(rows, List.of(), null, null);
        assertThat(descend(serpentine, Deadlines.NEVER).search().gaveUp()).isTrue();
        serpentine.assertSolvedRightly();
    }

    @Test
    void stopsAtItsDeadline() {
        Case open = new Case(Collections.nCopies(600, "O".repeat(600)), List.of(), Cell.of(1, 1), Cell.of(600, 600));
        assertThatThrownBy(() -> descend(open, () -> true)).matches(Deadlines::isTimeout);
    }
}
