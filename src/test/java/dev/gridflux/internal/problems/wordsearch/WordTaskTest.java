package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.JobException;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Trials;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordTaskTest {
    private static final String GRID = String.join("\n", Jobs.ROWS);

    @ParameterizedTest
    @CsvSource({
        "0,4,4,0,APPLE",
        "4,0,0,4,ELPPA",
        "1,7,4,7,GOAT",
        "0,5,7,5,WORDSEAR",
        "0,6,0,7,EA",
        "7,0,0,7,LHJGLRAA",
        "7,7,0,0,TOEKFPPT",
        "0,7,0,5,AEW",
        "7,7,5,7,TAC",
        "1,4,1,4,K"
    })
    void readsInEveryDirection(int fromX, int fromY, int toX, int toY, String word) {
        assertThat(Jobs.word(WordJob.of(Jobs.ROWS, fromX, fromY, toX, toY))).isEqualTo(word);
        assertThat(Jobs.word(
                        WordJob.of(Jobs.ROWS, fromX, 7 - fromY, toX, 7 - toY).withOriginTopLeft()))
                .isEqualTo(word);
    }

    @Test
    void aCellIsNeverReversed() {
        assertThat(Jobs.word(WordJob.of(List.of("s IJ E\u0301"), 2, 0, 0, 0))).isEqualTo("E\u0301IJs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@\n0 4 4 0",
                "@\r\n\r\n(0, 4) (4, 0)\r\n",
                "@\n0,4\n4,0\n",
                "@\n0,4-4,0",
                "@\n[0;4] -> [4;0]",
                "\ufeff0 4 4 0\n@",
                "(0,4)\n(4,0)\n\n@\n",
                "8 8\n@\n0 4 4 0",
                "Fruit\n=====\n@\n0 4 4 0",
                "FRUIT\n\n8x8\n@\n0 4\n4 0",
                "My own puzzle\n@\n0 4 4 0"
            })
    void readsTheTextFormat(String layout) {
        assertThat(Jobs.word(WordJob.ofText(layout.replace("@", GRID)))).isEqualTo("APPLE");
    }

    @Test
    void readsGridsOfDigits() {
        assertThat(Jobs.word(WordJob.ofText("1 2 3 4\n5 6 7 8\n0 1 3 1"))).isEqualTo("1234");
        assertThat(Jobs.word(WordJob.ofText("1 2\n3 4\n0 0\n0 1"))).isEqualTo("31");
        assertThat(Jobs.word(WordJob.ofText("2 2\nA B\nC D\n0 0 1 0").withOriginTopLeft()))
                .isEqualTo("AB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CAT/OWL/0 1 9 1        | to (9,1) is outside the 3x2 grid
            CAT/OWL/(-1,0) (1,0)   | from (-1,0) is outside
            CAT/OWL/0 0 2 1        | not on one row, column or diagonal
            CAT/OWL/0 0 2          | line 3 '0 0 2'
            CAT/OWL/0 0 0 99999999999 | four coordinates
            0 0 0 0                | no cells
            CAT/OW/HEN/0 0 1 0     | row 2 has 2 cells
            CA/OWL/HEN/0 0 1 0     | row 2 has 3 cells
            CA/OWL/HEN/BAT/0 0 1 0 | row 2 has 3 cells
            CAT/OWL/HE/0 0 1 0     | row 3 has 2 cells
            C A/O W L/H E N/0 0 1 0 | row 2 has 3 cells
            3 3/CAT/OW/HEN/0 0 1 0 | row 2 has 2 cells
            3 3/CAT/OWL/0 0 1 0    | gives the size
            """)
    void namesTheFaultInText(String text, String message) {
        assertThatThrownBy(() -> Jobs.word(WordJob.ofText(text.replace('/', '\n'))))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.field()).contains("input"))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'grid':['AB'],'from':[0,0]}                            | to
            {'grid':['AB'],'from':[0,1],'to':[0,0]}                 | from
            {'grid':['AB'],'from':[0,0],'to':[2,0]}                 | to
            {'grid':['AB'],'from':[0,0],'to':[0,0],'origin':'left'} | origin
            {'grid':['AB'],'input':'AB 0 0 0 0'}                    | grid
            """)
    void namesTheFieldAtFault(String json, String field) {
        assertThatThrownBy(() -> Trials.solve(Jobs.PROBLEM.solve(), json.replace('\'', '"')))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.field()).contains(field));
    }

    @Test
    void writesALongWordInPieces() {
        String row = "\"😀é".repeat(60_000);
        WordJob job = WordJob.of(List.of(row), 0, 0, 179_999, 0);
        Answer answer = Trials.solve(Jobs.PROBLEM.solve(), Jobs.json(job));
        Output piece = new Output();
        assertThat(answer.json().writeTo(piece)).isFalse();
        assertThat(piece.size()).isLessThan(Output.PIECE_BYTES + 8192);
        assertThat(Jobs.word(job)).isEqualTo(row);
        assertThat(Trials.text(answer)).isEqualTo(row + "\n");
    }
}
