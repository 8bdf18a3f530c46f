package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Route;
import dev.gridflux.internal.problems.Trials;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BitsAndStepsTest {
    private static String solve(String json) {
        assertThat(Trials.claimedBytes(EscapeProblem.SOLVE, json)).isBetween(0L, 100_000L);
        try {
            return Trials.json(Trials.solve(EscapeProblem.SOLVE, json));
        } catch (JobException e) {
            return e.code() + " " + e.field().orElseThrow() + ": " + e.getMessage();
        }
    }

    private static String json(Job<?> job) {
        return new String(job.toJson(), UTF_8);
    }

    @Test
    void theCompactFormsGiveTheSameRouteAndAgreeWithAQueueSearch() {
        SplittableRandom random = new SplittableRandom(21);
        for (int i = 0; i < 1500; i++) {
            Case field = Case.random(random);
            EscapeJob compact = field.job().withBits().withSteps();
            assertThat(json(compact)).contains("\"bits\":", "\"steps\"");
            Route route = Trials.solve(EscapeProblem.SOLVE, compact);
            field.assertIsShortest(route);
            assertThat(route).isEqualTo(field.solve());
        }
    }

    @Test
    void theFirstCellIsTheHighestBit() {
        String expected = "{\"problem\":\"escape\",\"grid\":{\"rows\":2,\"columns\":3,\"bits\":\"QKA=\"}}";
        assertThat(json(EscapeJob.of("OXO", "#.x").withBits())).isEqualTo(expected);
        assertThat(json(EscapeJob.ofBits(2, 3, new byte[] {0x40, (byte) 0xA0}))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"O X,X O", "OX,O", "OX,OXO", "O1,OO", "O\u014F,OO", "\uD83D\uDE00,OO", ","})
    void rowsThatAreNotPlainlyCellsStayAsTheyAre(String rows) {
        EscapeJob job = EscapeJob.of(rows.split(",", -1));
        assertThat(json(job.withBits())).isEqualTo(json(job));
    }

    @Test
    void aJobThatAsksForNoPathGetsNoSteps() {
        assertThat(json(EscapeJob.of("O").withPath(false).withSteps())).endsWith("\"path\":false}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v78=", "v78", "v7\\r\\n8=\\n", "v78\\u003d", "oKA="})
    void bitsMayBeEscapedOrWrappedAndTheirPaddingHoldsAnything(String bits) {
        assertThat(solve("{\"grid\":{\"bits\":\"" + bits + "\",\"columns\":3,\"rows\":2}}"))
                .isEqualTo("{\"solvable\":true,\"length\":2,\"path\":[[1,2],[2,2]]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "rows":3,"columns":3,"bits":"QKA="       | invalid_job grid: bits has 3 characters before any =, but 3x3 cells take 4
            "rows":1,"columns":3,"bits":"QKA="       | invalid_job grid: bits has 3 characters
            "rows":4096,"columns":4096,"bits":""     | invalid_job grid: bits has 0 characters
            "rows":2,"columns":3,"bits":"Q?A="       | invalid_job grid: character 2 of bits is '?'
            "rows":2,"columns":3,"bits":"Q=A="       | invalid_job grid: character 2 of bits is '='
            "rows":2,"columns":3,"bits":"QKA=="      | invalid_job grid: character 4 of bits is '='
            "rows":6,"columns":8,"bits":"AAAAAAA_"   | invalid_job grid: character 8 of bits is '_'
            "rows":2,"columns":0,"bits":""           | invalid_job grid: in a grid of bits, columns must be a whole number from 1
            "rows":2,"columns":3                     | invalid_job grid: in a grid of bits, bits is missing
            "rows":2,"columns":3,"bits":7            | invalid_job grid: in a grid of bits, bits must be a string
            "rows":2,"cols":3,"bits":"QKA="          | invalid_job grid: in a grid of bits, 'cols' is not a field of grid
            "rows":2,"columns":3,"bits":"QKA=","rows":1      | invalid_job grid: in a grid of bits, rows is given twice
            "rows":2147483647,"columns":2147483647,"bits":"" | too_large grid: the grid has more than 16777216 cells
            """)
    void badBitsNameTheirCause(String members, String message) {
        assertThat(solve("{\"grid\":{" + members + "}}")).startsWith(message);
    }

    @Test
    void aLetterNamesAMoveByItsPlaceInTheJob() {
        assertThat(solve("""
                        {"grid":["XOXX","XOOX","XXXX","XXXO"],"moves":["9S","1S","2S 1E","2S 1E"],"path":"Steps"}""")).isEqualTo("{\"solvable\":true,\"length\":4,\"start\":[1,2],\"steps\":\"SEc\"}");
        assertThat(solve("{\"grid\":[\"O\"],\"path\":\"steps\"}")).endsWith("\"start\":[1,1],\"steps\":\"\"}");
    }

    @Test
    void aJobWithoutTheMovesRefusesToReadTheirLetters() {
        byte[] line = """
                {"status":"ok","result":{"solvable":true,"length":2,"start":[1,1],"steps":"a"}}""".getBytes(UTF_8);
        assertThatThrownBy(() -> EscapeJob.of("O").readResult(line))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("none of this job's moves");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "length":3,"start":[1,1],"steps":"Ea"  | accepted
            "length":3,"path":[[1,1],[1,2],[3,2]]  | accepted
            "length":5,"start":[1,1],"steps":"EWEa"| wrong: the route has length 5, but the shortest has 3
            "length":2,"start":[1,1],"steps":"a"   | wrong: cell 2 (3,1) is blocked
            "length":2,"start":[1,1],"steps":"b"   | wrong: cell 2 (2147483647,1) is outside
            "length":3,"start":[1,1],"steps":"Sc"  | malformed: letter 2 of steps is 'c', but this job's moves are SNEWab
            "length":4,"start":[1,1],"steps":"Ea"  | malformed: length is 4, but start and steps make 3 cells
            "length":3,"steps":"Ea"                | malformed: start is missing
            "length":3                             | malformed: start is missing
            "length":1,"path":[[1,1]],"steps":""   | malformed: a route has either
            """)
    void stepsAreJudged(String members, String verdict) {
        String job = """
                {"grid":["OO","XX","XO"],"moves":["2S","9999999999S"],"start":[1,1],"path":"steps",
                 "submission":{"solvable":true,%s}}""".formatted(members);
        assertThat(Trials.text(Trials.solve(EscapeProblem.CHECK, job))).startsWith(verdict);
    }
}
