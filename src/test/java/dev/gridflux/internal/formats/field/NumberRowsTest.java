package dev.gridflux.internal.formats.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.problems.Trials;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberRowsTest {
    private static String costs(String text) {
        EscapeInput field = EscapeReader.read(
                Trials.fields("{\"costs\":\"numbers\",\"input\":" + Trials.quoted(text) + "}"), Limits.defaults());
        BitGrid grid = field.grid();
        return IntStream.range(0, grid.rows())
                .mapToObj(row -> IntStream.range(
                                grid.row(row).from(), grid.row(row).to())
                        .mapToObj(cell -> grid.isFree(cell) ? "" + field.costOf(cell) : "X")
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("/"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 300 0\n2 -1 65535",
                "\uFEFF1,300,0\r\n2,-7,65535\r\n\r\n",
                "1;300;INF;\n2;-inf;65535;",
                "1\t300\t0\n2\t0\t65535\n",
                "\"1\",\"300\",\"0\"\n\"2\",\"0\",\"65535\"",
                "1.0e+00 3.000000000000000000e+02 inf\n2. -0.5 65535.0",
                "[[1, 300, 0], [2, -1, 65535]]",
                "[\"1 300 0\", \"2 0 65535\"]",
                "[[  1. 300.\n   inf]\n [  2.  -1. 65535.]]"
            })
    void everySavedFormGivesTheSameCosts(String text) {
        assertThat(costs(text)).isEqualTo("1 300 X/2 X 65535");
    }

    @Test
    void aRowWithNoSeparatorsHasADigitACellUnlessItHasBrackets() {
        assertThat(costs("120\n345")).isEqualTo("1 2 X/3 4 5");
        assertThat(costs("[[120],[345]]")).isEqualTo("120/345");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2/3 4.5      | row 2, column 2 holds the fraction 4.5; scale
            1 65536        | row 1, column 2 holds 65536, but a cost is at most
            1,,2/1,2       | row 1, column 2 is empty
            ,0,1/0,5,5     | row 1, column 1 is empty
            1>>2/1>2       | row 1, column 2 is empty
            1,5;2/1,5;3    | row 1, column 3 follows another separator
            1 nan          | row 1, column 2 holds 'nan'
            1 2/3 4 5      | row 2 has 3 cells, but row 1 has 2
            [[]]           | row 1 must be
            """)
    void whatCouldBeMisreadIsRefusedWithItsPlace(String text, String message) {
        assertThatThrownBy(() -> costs(text.replace('/', '\n').replace('>', '\t')))
                .hasMessageContaining(message);
    }
}
