package dev.gridflux.internal.formats.field;

import static dev.gridflux.internal.problems.Trials.quoted;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.Case;
import dev.gridflux.internal.problems.escape.EscapeProblem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    private static final String STRANGERS = " \n\r\t,;\"\\nNZ1S\u00C9\u00A0\uFEFF\0OX.#";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 3 OXO XOO 2S 1V 1N 0E",
                "\uFEFF2 3\r\nOXO\r\nXOO\r\n2S 1V\r\n1N 0E\r\n\032",
                "\n 2\n3 \r\r  oxo\t\r\rxoo\r2s1w 1n0e",
                "2 3\nO X O\nX O O\n2S 1V\n1N 0E",
                "2 3 O X O X O O 2S 1 V 1N 0E",
                "2 3\nO X O\nXOO\n2S\n1V 1N\n0E",
                "2 3 OXO XOO 2 S 1 V 1 N 0 E",
                "2,3,\n.,#,.,\n#,.,.,\n2S,1V,\n1N,0E,\n",
                "2\u00A03\n0X0\u00A0X00\n02S 1V\n1N 0E"
            })
    void textAsPeopleSaveItGivesTheCleanResult(String text) {
        assertThat(readInput(text))
                .isEqualTo(readInput("2 3\nOXO\nXOO\n2S 1V\n1N 0E\n"))
                .startsWith("2x3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                         | the grid has no cells
            7 OO OO                    | row 1, column 1 holds '7'
            2 0 OO                     | the number of columns must be at least 1
            99999999999 2 OO           | the number of rows is out of range
            5000 5000 OO               | too_large input: the grid has more than 16777216 cells
            2 2 1S 1E                  | no rows follow the header
            3 2/OO/O/OO/1S 1E          | row 2 has 1 cell
            3 2/O/OO/OO                | row 1 has width 1, but the header gives 2
            2 3/O O O/O O O O          | row 2 has 4 cells
            2 3 OO OO OO               | row 1 has width 2, but the header gives 3
            3 2 OO OO 1S 1E            | ends with row 2, but the header gives 3
            1 2 OO 00 1S 1E            | ends with row 2, but the header gives 1
            2 2 OO O1                  | row 2, column 2 holds '1'
            2 2 OO OO 1S 1E/3S         | move 2 is '3S'
            2 2 OO OO 1E 1S            | move 1 is '1E 1S'
            2 2 OO OO 2Q 1E            | move 1 is '2Q 1E'
            """)
    void badTextNamesItsCause(String text, String message) {
        assertThat(readInput(text.replace('/', '\n'))).contains(message);
    }

    @Test
    void textTakesSixteenMoves() {
        assertThat(readInput("1 1 O" + " 2S 1E".repeat(16))).startsWith("1x1");
        assertThat(readInput("1 1 O" + " 2S 1E".repeat(17))).contains("more than 16 moves");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                | grid: grid is missing
            {"grid":[]}                       | grid: the grid has no cells
            {"grid":7}                        | grid: grid must be an array
            {"grid":["OO","O"]}               | grid: row 2 has 1 cell
            {"grid":[["O","OO"]]}             | grid: row 1, column 2 holds 'OO'
            {"grid":["O"],"moves":["1S 1N"]}  | moves: move 1 is '1S 1N'
            {"grid":["O"],"moves":["-1S"]}    | moves: move 1 is '-1S'
            {"grid":["O"],"moves":"1S"}       | moves: moves must be an array
            {"grid":["O"],"path":1}           | path: path must be true or false
            {"grid":["O"],"start":[0,1]}      | start: start (0,1) is outside the 1x1 field
            {"grid":["O"],"goal":[1,2]}       | goal: goal (1,2) is outside
            {"input":"1 1 O","moves":[]}      | moves: moves cannot be given together with input
            """)
    void badFieldsAreNamed(String json, String message) {
        assertThat(Trials.claimedBytes(EscapeProblem.SOLVE, json)).isNotNegative();
        assertThat(outcome(() -> Trials.json(Trials.solve(EscapeProblem.SOLVE, json))))
                .startsWith("invalid_job " + message);
    }

    @ParameterizedTest
    @CsvSource({"5N 2V,-5,-2", "2w5n,-5,-2", "3S,3,0", "' 4 e ',0,4", "0S 007E,0,7"})
    void movesComeInAnySpelling(String text, int south, int east) {
        assertThat(Move.parse(text)).isEqualTo(new Move(south, east));
    }

    @Test
    void theFastPathTakesCleanGridsAndAgreesWithTheGeneralReader() {
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 12_000; i++) {
            List<String> rows = rows(random);
            boolean spoilt = random.nextInt(3) > 0;
            String lines = String.join(oneOf(random, "\n", "\r\n", " \n\n\t"), rows) + oneOf(random, "", "\n");
            String json = random.nextBoolean()
                    ? quoted(spoilt ? spoil(lines, random) : lines)
                    : rows.stream()
                            .map(row -> quoted(spoilt && random.nextInt(rows.size()) == 0 ? spoil(row, random) : row))
                            .collect(joining(oneOf(random, ",", ", ", "\n ,\t"), oneOf(random, "[", "[ "), " ]"));
            JobMember grid = new JobMember("grid", JsonValue.parse(json));
            Limits limits = limits(random);
            assertThat(read("{\"grid\":" + json + "}", limits))
                    .as(json)
                    .isEqualTo(outcome(
                            () -> describe(GeneralReader.read(Trials.fields("{\"grid\":" + json + "}"), limits))));
            if (!spoilt && lines.matches("(?s).*[Oo0.].*")) {
                assertThat(PackedRows.ofGrid(grid.value()).pack()).as(json).isNotNull();
            }
        }
    }

    @Test
    void theFastPathTakesCleanTextAndAgreesWithTheGeneralReader() {
        SplittableRandom random = new SplittableRandom(4);
        for (int i = 0; i < 12_000; i++) {
            List<String> rows = rows(random);
            String clean = oneOf(random, "", "\uFEFF")
                    + TextFormat.write(
                                    rows,
                                    List.of(new Move(2, -1), new Move(0, 3)).subList(0, random.nextInt(3)))
                            .replace("\n", oneOf(random, "\n", "\r\n", " "));
            assertThat(PackedRows.ofInput(JsonValue.parse(quoted(clean))).pack())
                    .as(clean)
                    .isNotNull();
            String text = random.nextInt(3) > 0 ? spoil(clean, random) : clean;
            Limits limits = limits(random);
            assertThat(read("{\"input\":" + quoted(text) + "}", limits))
                    .as(text)
                    .isEqualTo(
                            outcome(() -> describe(SavedField.read(text, Legend.USUAL, Trials.fields("{}"), limits))));
        }
    }

    private static List<String> rows(SplittableRandom random) {
        String alphabet = oneOf(random, "OX", "OX", "ox", ".#", "0x", "O#", "Oo0.Xx#");
        int width = Case.pick(random, 1, 2, 3, 5, 8, 63, 64, 65, 128, 150);
        List<String> rows = new ArrayList<>();
        for (int left = random.nextInt(1, 5); left > 0; left--) {
            rows.add(random.ints(width, 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(joining()));
        }
        return rows;
    }

    /** Inserts, removes or replaces a character or two. */
    private static String spoil(String text, SplittableRandom random) {
        int from = random.nextInt(text.length() + 1);
        int to = Math.min(text.length(), from + random.nextInt(3));
        char stranger = random.nextBoolean()
                ? STRANGERS.charAt(random.nextInt(STRANGERS.length()))
                : (char) random.nextInt(128);
        return text.substring(0, from) + String.valueOf(stranger).repeat(random.nextInt(3)) + text.substring(to);
    }

    private static Limits limits(SplittableRandom random) {
        return Limits.defaults().withMaxCells(Case.pick(random, 128, 1000, 1000, 1000));
    }

    private static String oneOf(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String readInput(String text) {
        return read("{\"input\":" + quoted(text) + "}", Limits.defaults());
    }

    private static String read(String json, Limits limits) {
        JobMembers members = Trials.fields(json);
        return outcome(() -> describe(EscapeReader.read(members, limits)));
    }

    private static String describe(EscapeInput input) {
        BitGrid grid = input.grid();
        return grid.rows() + "x" + grid.columns() + Arrays.toString(grid.copyOfWords()) + input.specialMoves();
    }

    private static String outcome(Supplier<String> reader) {
        try {
            return reader.get();
        } catch (JobException e) {
            return e.code() + " " + e.field().orElseThrow() + ": " + e.getMessage();
        }
    }

    @Test
    void aFieldThatTheFastPathDeclinesClaimsWhatTheGeneralReaderNeeds() {
        String rows = ("#" + ".".repeat(298) + "#\n").repeat(300);
        long packed = Trials.claimedBytes(EscapeProblem.SOLVE, "{\"input\":" + quoted("300 300\n" + rows) + "}");
        long marked = Trials.claimedBytes(
                EscapeProblem.SOLVE, "{\"input\":" + quoted("300 300\n" + rows).replace("..#\\n\"", "E.#\\n\"") + "}");

        assertThat(marked).isGreaterThan(Grid.workingBytes(rows.length())).isGreaterThan(2 * packed);
    }

    @Test
    void packedRowsWithCostsAreReadAsAnyOtherFormIs() {
        SplittableRandom random = new SplittableRandom(5);
        for (int round = 0; round < 300; round++) {
            String cells = oneOf(random, "OX~", "O#w2", "~w", "OX~S", "X", "OX~?", "012", "OXE");
            int width = 1 + random.nextInt(140);
            List<String> rows = Stream.generate(() -> random.ints(width, 0, cells.length())
                            .mapToObj(n -> "" + cells.charAt(n))
                            .collect(Collectors.joining()))
                    .limit(1 + random.nextInt(5))
                    .toList();
            String packed = rows.stream().map(Trials::quoted).collect(Collectors.joining(",", "[", "]"));
            // An escape is the same text, which the fast path declines.
            String escaped = "[\"\\u00%x%s".formatted((int) packed.charAt(2), packed.substring(3));

            assertThat(readTerrain(packed)).as(packed).isEqualTo(readTerrain(escaped));
        }
    }

    private static String readTerrain(String grid) {
        JobMembers members = Trials.fields("{\"costs\":{\"~\":255,\"w\":2,\"2\":7,\"E\":3},\"grid\":" + grid + "}");
        return outcome(() -> {
            EscapeInput field = EscapeReader.read(members, Limits.defaults());
            Terrain terrain = field.terrain();
            return describe(field) + field.start() + terrain.cheapest() + "-" + terrain.dearest()
                    + Arrays.toString(terrain.costs());
        });
    }
}
