package dev.gridflux.internal.problems.escape;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Verdict;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Check;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteCheckerTest {
    private static Verdict check(EscapeJob job, String submission) {
        return Trials.solve(Check.of(EscapeProblem.SOLVE), job.check(submission));
    }

    private static String checkObject(String fields, String submission) {
        return Trials.text(
                Trials.solve(Check.of(EscapeProblem.SOLVE), "{" + fields + ",\"submission\":" + submission + "}"));
    }

    @Test
    void acceptsTheStatementsAnswer() {
        String answer = "9\n1 7\n3 6\n5 7\n7 6\n9 5\n10 5\n12 4\n12 3\n14 2\n";
        assertThat(check(EscapeJob.ofText(Case.STATEMENT), answer).isAccepted()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 1 1 2 1           | accepted
            2 1 2 2 2           | accepted
            2 1 3 2 3           | wrong: cell 1 (1,3) is blocked
            2 1 1 2 2           | wrong: cell 2 (2,2) is not one move from (1,1): no move goes 1S 1E
            2 0 1 1 1           | wrong: cell 1 (0,1) is outside the 2x3 field
            1 -2147483648 1     | wrong: cell 1 (-2147483648,1) is outside
            1 2 1               | wrong: cell 1 (2,1) is not in row 1
            2 1 1 1 2           | wrong: cell 2 (1,2) ends the route but is not in row 2
            3 1 1 1 2 2 2       | wrong: the route has length 3, but the shortest has 2
            -1                  | wrong: no route is claimed, but there is one of length 2
            0                   | wrong: a route has at least one cell
            ''                  | malformed: the text ends where the number of cells should be
            -2                  | malformed: the number of cells must be -1 or more
            2 1 3 2             | malformed: the text ends where the column of cell 2 should be
            2147483647 1 1      | malformed: the text ends where the row of cell 2 should be
            2 1 1 4294967298 1  | malformed: the row of cell 2 is out of range
            2 1 1 2 one         | malformed: the column of cell 2 must be a whole number
            2 1 1 2 1 2         | malformed: text is left over
            """)
    void judgesText(String submission, String verdict) {
        assertThat(check(EscapeJob.of("OOX", "OOO"), submission).toString()).startsWith(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"solvable":true,"length":2,"path":[[1,2],[2,2]]}  | accepted
            {"solvable":true,"length":2,"path":[[1,2],[2,1]]}  | wrong: cell 2 (2,1)
            {"solvable":false}                                 | wrong: no route is claimed
            {"solvable":false,"length":2}                      | malformed
            {"solvable":true,"length":2}                       | malformed: path is missing
            {"solvable":true,"length":2,"path":[[1,2]]}        | malformed: length is 2, but path lists 1
            {"solvable":true,"length":2,"path":[[1,2],[2]]}    | malformed: cell 2 must be two whole numbers
            {"solvable":true,"length":2,"path":7}              | malformed: path must be an array
            {}                                                 | malformed: solvable is missing
            """)
    void judgesObjects(String submission, String verdict) {
        assertThat(checkObject("\"grid\":[\"OOX\",\"OOO\"]", submission)).startsWith(verdict);
    }

    @Test
    void aJobWithoutPathIsAnsweredByItsLength() {
        String job = "\"grid\":[\"O\",\"O\"],\"path\":false";
        assertThat(checkObject(job, "{\"solvable\":true,\"length\":2}")).startsWith("accepted");
        assertThat(checkObject(job, "{\"solvable\":true,\"length\":1}")).startsWith("wrong");
        assertThat(checkObject(job + ",\"start\":[2,1]", "{\"solvable\":true,\"length\":2}"))
                .startsWith("wrong");
        assertThat(checkObject(job.replace("[\"O", "[\"X"), "{\"solvable\":true,\"length\":2}"))
                .startsWith("wrong: a route is claimed");
    }

    @Test
    void acceptsAChangedRouteOnlyIfItIsStillLegalAndShortest() {
        SplittableRandom random = new SplittableRandom(5);
        for (int i = 0; i < 1500; i++) {
            Case given = Case.random(random, random.nextInt(1, 8), random.nextInt(1, 8));
            int shortest = given.shortest();
            assertThat(check(given.job(), "-1").isAccepted()).isEqualTo(shortest == 0);
            List<Cell> right =
                    shortest == 0 ? List.of(Cell.of(1, 1)) : given.solve().path();
            for (int change = 0; change < 8; change++) {
                List<Cell> path = changed(right, change, random);
                String text = path.size()
                        + path.stream()
                                .map(c -> "\n" + c.row() + " " + c.column())
                                .collect(joining());
                boolean isRight = given.isLegal(path) && path.size() == shortest;
                Verdict verdict = check(given.job(), text);
                assertThat(isRight ? verdict.isAccepted() : verdict.isWrong())
                        .as(() -> given + " " + path + " " + verdict)
                        .isTrue();
                String cutShort = text.substring(0, Math.max(0, text.lastIndexOf(' ')));
                assertThat(check(given.job(), cutShort).isMalformed()).isTrue();
                assertThat(check(given.job(), text + " 1").isMalformed()).isTrue();
            }
        }
    }

    private static List<Cell> changed(List<Cell> right, int change, SplittableRandom random) {
        List<Cell> path = new ArrayList<>(right);
        int at = random.nextInt(path.size());
        Cell cell = path.get(at);
        Cell near = Cell.of(cell.row() + random.nextInt(-1, 2), cell.column() + random.nextInt(-1, 2));
        switch (change) {
            case 1 -> path.set(at, near);
            case 2 -> path.remove(at);
            case 3 -> path.addAll(at, List.of(cell, near));
            case 4 -> Collections.reverse(path);
            case 5 -> Collections.swap(path, at, random.nextInt(path.size()));
            case 6 -> path.replaceAll(each -> Cell.of(each.row(), each.column() + 1));
            case 7 -> path.replaceAll(each -> Cell.of(each.column(), each.row()));
            default -> {}
        }
        return path;
    }
}
