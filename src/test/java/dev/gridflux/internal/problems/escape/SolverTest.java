package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Route;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Trials;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SolverTest {
    private static Route solve(EscapeJob job) {
        return Trials.solve(EscapeProblem.SOLVE, job);
    }

    @Test
    void solvesTheStatementsExample() {
        List<String> rows = List.of(Case.STATEMENT.split("\\s")).subList(2, 16);
        Route route = solve(EscapeJob.ofText(Case.STATEMENT));
        assertThat(route.length()).isEqualTo(9);
        assertThat(new Case(rows, List.of(new Move(2, -1), new Move(2, 1)), null, null).isLegal(route.path()))
                .isTrue();
    }

    @Test
    void agreesWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 6000; i++) {
            Case.random(random).assertSolvedRightly();
        }
    }

    @Test
    void agreesWithAQueueSearchOnLargeAndThinFields() {
        SplittableRandom random = new SplittableRandom(2);
        for (int[] shape : new int[][] {{300, 500}, {30_000, 1}, {1, 30_000}, {3, 20_000}, {12_000, 3}}) {
            for (int i = 0; i < 8; i++) {
                Case.random(random, shape[0], shape[1]).assertSolvedRightly();
            }
        }
    }

    @Test
    void aLongCorridorIsLeftAtItsGoal() {
        EscapeJob corridor = EscapeJob.of("O".repeat(50_000)).withStart(1, 1);
        for (int column : new int[] {2, 3, 16_384, 16_385, 16_386, 40_000, 50_000}) {
            assertThat(solve(corridor.withGoal(1, column)).path())
                    .hasSize(column)
                    .endsWith(Cell.of(1, column));
        }
    }

    @Test
    void aFrontierThatNarrowsAndWidensAgreesWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(6);
        for (int i = 0; i < 30; i++) {
            List<String> rows = new ArrayList<>();
            for (int hall = 0; hall < 3; hall++) {
                int door = random.nextInt(400);
                rows.addAll(Collections.nCopies(20, "X".repeat(door) + "O" + "X".repeat(399 - door)));
                rows.addAll(Collections.nCopies(90, "O".repeat(400)));
            }
            List<Move> jumps = Case.random(random, 12, 400).jumps();
            new Case(rows, jumps, null, Cell.of(rows.size(), 1 + random.nextInt(400))).assertSolvedRightly();
        }
    }

    @Test
    void startAndGoalReplaceTheirRows() {
        EscapeJob ring = EscapeJob.of("OOO", "OXO", "OOO");
        assertThat(solve(ring.withStart(3, 1).withGoal(1, 1)).path())
                .containsExactly(Cell.of(3, 1), Cell.of(2, 1), Cell.of(1, 1));
        assertThat(solve(ring.withStart(2, 3).withGoal(2, 3)).path()).containsExactly(Cell.of(2, 3));
        assertThat(solve(ring.withStart(2, 2)).isSolvable()).isFalse();
        assertThat(solve(ring.withGoal(2, 2)).isSolvable()).isFalse();
    }

    @Test
    void aJumpIsOneWayAndNeverWrapsAround() {
        EscapeJob wall = EscapeJob.of("XXO", "XXX", "OXX");
        assertThat(solve(wall.withMoves("2S 2V")).length()).isEqualTo(2);
        assertThat(solve(wall.withMoves("2N 2E", "1S 1E", "1S 2E", "7E")).isSolvable())
                .isFalse();
    }

    @Test
    void aMoveTooLongForTheFieldIsNeverUsable() {
        EscapeJob wall = EscapeJob.of("O", "X", "O");
        assertThat(solve(wall.withMoves("4294967298S", "99999999999999999999S 2147483647E"))
                        .isSolvable())
                .isFalse();
    }

    @Test
    void aBreadthFirstSearchStopsAtItsDeadline() {
        // A* does not suit a jump so far north, and tiles are for routes between two cells.
        EscapeJob job = EscapeJob.of(Collections.nCopies(2500, "O".repeat(600)))
                .withMoves("99N")
                .withGoal(2500, 600);
        assertStopsAtItsDeadline(job);
        assertStopsAtItsDeadline(job.withStart(1, 1));
    }

    private static void assertStopsAtItsDeadline(EscapeJob job) {
        EscapeQuery query = Trials.validate(EscapeProblem.SOLVE, new String(job.toJson(), UTF_8));
        assertThatThrownBy(() -> query.solve(() -> true)).matches(Deadlines::isTimeout);
    }
}
