package dev.gridflux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.FindJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import dev.gridflux.api.Result;
import dev.gridflux.api.Route;
import dev.gridflux.api.RouteQuery;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.WordJob;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** What a mapper that knows nothing of Gridflux makes of an answer is what a server sends. */
class AnswersAsJsonTest {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();
    private static final ObjectMapper JACKSON_2 = new ObjectMapper();
    private static final EscapeJob FIELD =
            EscapeJob.of("OOOX", "OXOX", "OOOX", "XXXO").withStart(1, 1);

    private static final JobServer SERVER =
            Gridflux.serve(ServerSettings.defaults().withTcpPort(0).withHttpPort(0));
    private static final JobSolver LOCAL = Gridflux.local();

    @AfterAll
    static void close() {
        SERVER.close();
        LOCAL.close();
    }

    static Stream<Job<?>> jobs() {
        return Stream.of(
                FIELD.withGoal(3, 3).withId(9_007_199_254_740_993L).withMeta("{\"a\":[1.5,null]}"),
                FIELD.withGoal(3, 3).withMoves("2S 1E").withId("7"),
                FIELD.withGoal(3, 3).withPath(false),
                FIELD.withGoal(3, 3).withWaypoints(),
                FIELD.withGoal(2, 2),
                FIELD.withGoal(4, 4),
                FIELD.withGoal(4, 4).withNearest(true),
                FIELD.withGoal(9, 9),
                EscapeJob.of("OO", "OO").withStart(1, 1).withGoal(2, 2).withDiagonal(true),
                EscapeJob.of("O", "w").withCosts(Map.of('w', 1)),
                EscapeJob.ofText("2 1 O O"),
                FIELD.reach(),
                FIELD.withDiagonal(true).reach().withDistances(true),
                FIELD.withStart(2, 2).reach(),
                QueensJob.of(5, 4),
                QueensJob.of(5, 5),
                QueensJob.of(9, 8).withBestEffort(true),
                QueensJob.of(6, 6).count(),
                QueensJob.of(5, 4).count(),
                QueensJob.of(4, 4).check("-1"),
                QueensJob.of(5, 4).check("-1"),
                WordJob.of(List.of("CAT", "OWL"), 0, 1, 2, 1),
                FindJob.of(List.of("CAT", "OWL"), List.of("OWL", "DOG")));
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void aResultIsWrittenAsTheServerWritesItAndItsAnswerReadBack(Job<?> job) throws IOException {
        JsonNode sent = fromServer(job);

        for (JobSolver solver : List.of(LOCAL, Gridflux.immediate())) {
            Result<?> result = solver.solve(Flux.just(job)).blockLast();
            assertThat(JSON.readTree(JSON.writeValueAsString(result))).isEqualTo(sent);
            assertThat(JSON.readTree(JACKSON_2.writeValueAsString(result))).isEqualTo(sent);
            if (result.isOk()) {
                String text = sent.get("result").toString();
                Class<?> type = result.answer().getClass();
                assertThat(List.of(JSON.readValue(text, type), JACKSON_2.readValue(text, type)))
                        .containsOnly(result.answer());
            }
        }
    }

    @Test
    void manyRoutesAreAList() throws IOException {
        Job<List<Route>> job = EscapeJob.of("OXO")
                .routes(List.of(
                        RouteQuery.of(Cell.of(1, 1), Cell.of(1, 1)), RouteQuery.of(Cell.of(1, 1), Cell.of(1, 3))));
        List<Route> routes = LOCAL.solve(job).block();

        String text = JSON.writeValueAsString(routes);

        assertThat(JSON.readTree(text)).isEqualTo(fromServer(job).at("/result/routes"));
        assertThat(JSON.readValue(text, Route[].class)).containsExactlyElementsOf(routes);
        assertThat(JSON.readTree(
                        JSON.writeValueAsString(LOCAL.solve(Flux.just(job)).blockLast())))
                .isEqualTo(fromServer(job));
        assertThat(routes).map(route -> route.reason().orElse("")).containsExactly("", "unreachable");
    }

    record Depots(Map<Cell, Cell> nearest) {}

    @Test
    void aCellIsAKeyToo() throws IOException {
        Depots depots = new Depots(Map.of(Cell.of(1, 2), Cell.of(3, 4)));
        String text = "{\"nearest\":{\"(1,2)\":[3,4]}}";

        assertThat(List.of(JSON.writeValueAsString(depots), JACKSON_2.writeValueAsString(depots)))
                .containsOnly(text);
        assertThat(List.of(JSON.readValue(text, Depots.class), JACKSON_2.readValue(text, Depots.class)))
                .containsOnly(depots);
    }

    @Test
    void metaKeepsItsDigits() throws IOException {
        Result<?> result =
                LOCAL.solve(Flux.just(FIELD.withMeta("[-0.0,1e9999999999]"))).blockLast();

        assertThat(List.of(JSON.writeValueAsString(result), JACKSON_2.writeValueAsString(result)))
                .allMatch(line -> line.startsWith("{\"meta\":[-0.0,1e9999999999],"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1]", "[1,2,3]", "[1.5,2]", "[null,1]", "\"a\"", "[1,4294967297]"})
    void whatIsNoCellIsRefused(String text) {
        assertThatThrownBy(() -> JSON.readValue(text, Cell.class)).hasMessageContaining("[row, column]");
    }

    private static JsonNode fromServer(Job<?> job) throws IOException {
        try (RawClient client = new RawClient(SERVER.tcpUri())) {
            return client.send(new String(job.toJson(), UTF_8) + "\n{\"end\":true}\n")
                    .readToEnd()
                    .get(0);
        }
    }
}
