package dev.gridflux.internal.formats.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Trials;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
    private static final Limits LIMITS = Limits.defaults();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "['CAT','OWL']",
                "[ 'C A T' , 'OWL' ]",
                "[['C','A','T'],['O',' W ','L']]",
                "['CAT\\n','','OWL\\r\\n']",
                "'\\ufeffCAT\\r\\n\\r\\n  OWL  '",
                "'C,A,T,\\rO, W, L,,\\r,,,'",
                "',C,A,T\\n,O,W,L'",
                "'C;A;T\\u2028O\\tW\\tL\\t\\n\\u001a'",
                "'C\\t\\tA\\t\\tT\\nO\\u00a0W\\u3000L'"
            })
    void readsEveryFormAlike(String json) {
        assertThat(shown(read(json))).isEqualTo("C|A|T/O|W|L");
    }

    @Test
    void aPackedCellIsACharacterAsAReaderSeesIt() {
        List<String> cells =
                List.of("E\u0301", "\u1112\u1161\u11ab", "한", "👩‍👩‍👧", "🇧🇷", "🇷🇴", "👍🏽", "Ж", "कि", "x");
        assertThat(shown(Grid.parse(String.join("", cells), "grid", LIMITS))).isEqualTo(String.join("|", cells));
    }

    @Test
    void charactersThatSkipTheRegexNeverJoin() {
        Pattern two = Pattern.compile("\\X\\X");
        for (char c = '!'; c < Character.MAX_VALUE; c++) {
            if (Characters.standsAlone(c)) {
                for (String pair : List.of(c + "a", "a" + c, c + "가", "가" + c, c + "" + c)) {
                    assertThat(two.matcher(pair).matches()).as(pair).isTrue();
                }
            }
        }
    }

    @Test
    void aSeparatedCellMayBeLonger() {
        assertThat(shown(read("['IJ S','A  B']"))).isEqualTo("IJ|S/A|B");
        assertThat(shown(read("[['IJ'],[0]]"))).isEqualTo("IJ/0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    ['AB','','C']            | row 2 has 1 cell, but row 1 has 2
                    ['ABCD','AB CD']         | row 2 is read as cells between its separators
                    ['IJ S','AB']            | row 2 can be read in two ways
                    ['A,,B','C,D,']          | row 1, column 2 is empty
                    ['A,B,',',C,D']          | row 2, column 1 is empty
                    ['A\\tB','C\\t\\tD']     | row 2, column 2 follows 2 tabs
                    [['A','']]               | row 1, column 2 must be one cell
                    [['A B']]                | row 1, column 1 must be one cell
                    [['A',null]]             | row 1, column 2 must be a string or a number, not null
                    [['A'],[]]               | row 2 has no cells
                    ['A',7]                  | row 2 must be a string or an array of cells, not 7
                    []                       | no cells
                    ' \\n'                   | no cells
                    {}                       | grid must be an array of rows
                    """)
    void namesTheFault(String json, String message) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(JobException.class).hasMessageContaining(message);
    }

    @Test
    void holdsManySymbolsUpToTheLimit() {
        String most =
                IntStream.range(0, Grid.MAX_SYMBOLS).mapToObj(n -> "s" + n).collect(Collectors.joining(" "));
        assertThat(shown(Grid.parse(most, "grid", LIMITS))).isEqualTo(most.replace(' ', '|'));
        assertThatThrownBy(() -> Grid.parse(most + " more", "grid", LIMITS))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TOO_LARGE));
        assertThatThrownBy(() -> Grid.parse("A " + "B".repeat(65), "grid", LIMITS))
                .hasMessageContaining("row 1, column 2");
    }

    @Test
    void refusesOneCellPastTheLimit() {
        JobMember member = field("['AB','CD']");
        assertThat(Grid.read(member, Trials.fields("{}"), LIMITS.withMaxCells(4))
                        .rows())
                .isEqualTo(2);
        assertThatThrownBy(() -> Grid.read(member, Trials.fields("{}"), LIMITS.withMaxCells(3)))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TOO_LARGE))
                .hasMessageContaining("maxCells");
    }

    @Test
    void theFastPathAgreesWithTheGeneralOne() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> odd =
                List.of("", " ", ",", ";", "\\n", "\\\\", "\\\"", "é", "AB", "]", "\u007f", "','", "|", "1", "2");
        int taken = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            int columns = random.nextInt(1, 5);
            String json = IntStream.range(0, random.nextInt(4))
                    .mapToObj(row -> IntStream.range(0, columns)
                            .mapToObj(column -> random.nextInt(12) == 0
                                    ? odd.get(random.nextInt(odd.size()))
                                    : Character.toString(random.nextInt('A', 'F')))
                            .collect(Collectors.joining(random.nextBoolean() ? " " : "", "'", "'")))
                    .collect(Collectors.joining(random.nextBoolean() ? "," : " , ", "[", "]"));
            Limits limits = LIMITS.withMaxCells(random.nextInt(1, 20));
            Grid fast = Grid.readIfPlain(field(json), limits);
            if (fast != null) {
                taken++;
                Grid general = GridMember.of(field(json)).read(CellKind.LETTERS, Trials.fields("{}"), limits);
                assertThat(shown(fast)).as(json).isEqualTo(shown(general));
                assertThat(symbols(fast)).as(json).isEqualTo(symbols(general));
                assertThat(shown(Grid.readUnnumbered(field(json), Trials.fields("{}"), limits)))
                        .as(json)
                        .isEqualTo(shown(general));
            }
        }
        assertThat(taken).isBetween(5_000, 15_000);
    }

    private static JobMember field(String json) {
        return new JobMember("grid", JsonValue.parse(json.replace('\'', '"')));
    }

    private static Grid read(String json) {
        return Grid.read(field(json), Trials.fields("{}"), LIMITS);
    }

    private static List<String> symbols(Grid grid) {
        return IntStream.range(0, grid.symbolCount()).mapToObj(grid::symbol).toList();
    }

    static String shown(Grid grid) {
        return IntStream.range(0, grid.rows())
                .mapToObj(row -> IntStream.range(0, grid.columns())
                        .mapToObj(column -> grid.symbol(grid.symbolAt(row, column)))
                        .collect(Collectors.joining("|")))
                .collect(Collectors.joining("/"));
    }
}
