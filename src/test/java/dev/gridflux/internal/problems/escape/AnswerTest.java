package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Route;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
    @Test
    void writesBothFormats() {
        Answer found = Trials.solve(EscapeProblem.SOLVE, "{\"input\":\"3 2 OX XX XO 2S 1E\"}");
        assertThat(Trials.json(found)).isEqualTo("{\"solvable\":true,\"length\":2,\"path\":[[1,1],[3,2]]}");
        assertThat(Trials.text(found)).isEqualTo("2\n1 1\n3 2\n");
        Answer none = Trials.solve(EscapeProblem.SOLVE, "{\"grid\":\"X\"}");
        assertThat(Trials.json(none)).isEqualTo("{\"solvable\":false,\"reason\":\"start_blocked\"}");
        assertThat(Trials.text(none)).isEqualTo("-1\n");
    }

    @Test
    void withoutPathTheTextStaysWhole() {
        Answer answer = Trials.solve(EscapeProblem.SOLVE, "{\"input\":\"2 1 O O\",\"path\":false}");
        assertThat(Trials.json(answer)).isEqualTo("{\"solvable\":true,\"length\":2}");
        assertThat(Trials.text(answer)).isEqualTo("2\n1 1\n2 1\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 990_000, 99_990_000})
    void writesALongRouteInPiecesWithinItsBound(int firstColumn) {
        int length = 40_000;
        Walk walk = new Walk(0, firstColumn - 1, List.of(new Move(1, 1)), new byte[length - 1]);
        Answer answer = new EscapeAnswer(
                walk,
                new RouteSummary(length, null, null, 0, null),
                new RouteFormat(PathForm.CELLS, List.of(), length, firstColumn + length));
        StringJoiner json = new StringJoiner(",", "\"solvable\":true,\"length\":40000,\"path\":[", "]");
        StringBuilder text = new StringBuilder("\"40000\\n");
        for (int i = 0; i < length; i++) {
            json.add("[" + (i + 1) + "," + (firstColumn + i) + "]");
            text.append(i + 1).append(' ').append(firstColumn + i).append("\\n");
        }
        assertThat(inPieces(answer.json(), new Output())).isEqualTo(json.toString());
        assertThat(inPieces(answer.text(), new Output().openString())).isEqualTo(text.toString());
        assertThat(answer.maxWrittenBytes()).isGreaterThanOrEqualTo((long) json.length() + text.length());
    }

    private static String inPieces(PieceWriter writer, Output out) {
        StringBuilder all = new StringBuilder();
        for (boolean done = false; !done; ) {
            done = writer.writeTo(out);
            assertThat(out.size()).isLessThan(Output.PIECE_BYTES + 8192);
            all.append(new String(out.take(), UTF_8));
        }
        return all.toString();
    }

    @Test
    void aPackedJobClaimsItsBitsAlone() {
        EscapeJob job =
                EscapeJob.of(Collections.nCopies(1000, "OX".repeat(500))).withMoves("2S 1V", "2S 1E");
        assertThat(Trials.claimedBytes(EscapeProblem.SOLVE, new String(job.toJson(), UTF_8)))
                .isBetween(125_000L, 140_000L);
    }

    private static Route route(String result) {
        return EscapeJob.of("O")
                .readResult(("{\"status\":\"ok\",\"result\":" + result + "}").getBytes(UTF_8))
                .answer();
    }

    @Test
    void aRouteIsAValue() {
        String result = "{\"solvable\":true,\"length\":2,\"path\":[[1,1],[3,2]],\"output\":\"text\"}";
        Route route = route(result);
        assertThat(route.path()).containsExactly(Cell.of(1, 1), Cell.of(3, 2));
        assertThat(route.output()).contains("text");
        assertThat(route)
                .isEqualTo(route(result))
                .hasSameHashCodeAs(route(result))
                .isNotEqualTo(route(result.replace('3', '4')))
                .hasToString("Route[length=2 (1,1) (3,2)]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "[[11,11111]]", "[[1,1],[2,1],[3,1]]", "[[1,1,2],[111]]", "[[111],[111]]"})
    void aPathThatIsNotItsCellsIsNoResult(String path) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> route("{\"solvable\":true,\"length\":2,\"path\":" + path + "}"));
    }
}
