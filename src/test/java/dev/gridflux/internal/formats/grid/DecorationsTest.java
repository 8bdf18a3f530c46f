package dev.gridflux.internal.formats.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Trials;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slash stands for a line end. */
class DecorationsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"C\",\"A\",\"T\",\"S\"/\"O\",\"W\",\"L\",\"X\"/\"W\",\"Z\",\"Q\",\"Y\"",
                "\"C\";\"A\";\"T\";\"S\";;/\"O\"; \"W\"; L; X/W;Z;Q;Y",
                "\"CATS\"/\"OWLX\"/\"WZQY\"",
                "\"C A T S\",/\"O W L X\",/\"W Z Q Y\"",
                "\"\",\"1\",\"2\",\"3\",\"4\"/\"1\",\"C\",\"A\",\"T\",\"S\"/\"2\",\"O\",\"W\",\"L\",\"X\"/\"3\",\"W\",\"Z\",\"Q\",\"Y\"",
                ",0,1,2,3/0,C,A,T,S/1,O,W,L,X/2,W,Z,Q,Y",
                "C|A|T|S/O|W|L|X/W|Z|Q|Y",
                "C | A | T | S/--+---+---+--/O | W | L | X/--+---+---+--/W | Z | Q | Y",
                "| C | A | T | S |/|:-:|---|---|--:|/| O | W | L | X |/| W | Z | Q | Y |",
                "|   |   |   |   |/|-|-|-|-|/| **C** | A | T | S |/| O | W | L | X |/| W | Z | Q | Y |",
                "|   | 1 | 2 | 3 | 4 |/|---|---|---|---|---|/| 1 | C | A | T | S |/| 2 | O | W | L | X |/| 3 | W | Z | Q | Y |",
                "+---------+/| C A T S |/| O W L X |/| W Z Q Y |/+---------+",
                "+----+/|CATS|/|OWLX|/|WZQY|/+----+",
                "┌─┬─┬─┬─┐/│C│A│T│S│/├─┼─┼─┼─┤/│O│W│L│X│/├─┼─┼─┼─┤/│W│Z│Q│Y│/└─┴─┴─┴─┘",
                "    1 2 3 4/  ╔═════════╗/1 ║ C A T S ║/2 ║ O W L X ║/3 ║ W Z Q Y ║/  ╚═════════╝",
                "```/C A T S/O W L X/W Z Q Y/```",
                "1 C A T S/2 O W L X/3 W Z Q Y",
                "0: CATS/1: OWLX/2: WZQY",
                "01 C A T S 01/02 O W L X 02/03 W Z Q Y 03",
                "1 2 3 4/C A T S/O W L X/W Z Q Y",
                "  A B C D/1 C A T S/2 O W L X/3 W Z Q Y",
                "2 C A T S/1 O W L X/0 W Z Q Y/  0 1 2 3",
                "['C', 'A', 'T', 'S']/['O', 'W', 'L', 'X']/['W', 'Z', 'Q', 'Y']",
                "[['C', 'A', 'T', 'S'], ['O', 'W', 'L', 'X'], ['W', 'Z', 'Q', 'Y']]",
                "[['C' 'A' 'T' 'S']/ ['O' 'W' 'L' 'X']/ ['W' 'Z' 'Q' 'Y']]",
                "[C, A, T, S]/[O, W, L, X]/[W, Z, Q, Y]",
                "grid = [/  'CATS',/  'OWLX',/  'WZQY',/]",
                "{'C','A','T','S'},/{'O','W','L','X'},/{'W','Z','Q','Y'}",
                "[\"CATS\",\"OWLX\",\"WZQY\"]"
            })
    void comeOffLetters(String text) {
        assertReads(text, CellKind.LETTERS, "C|A|T|S/O|W|L|X/W|Z|Q|Y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1 0/1 0 0/0 1 1",
                "0.0,1.0,0.0/1.0,0.0,0.0/0.0,1.0,1.0",
                "0,0;1,0;0,0/1,0;0,0;0,0/0,0;1,0;1,0",
                "[[0. 1. 0.]/ [1. 0. 0.]/ [0. 1. 1.]]",
                "array([[0, 1, 0],/       [1, 0, 0],/       [0, 1, 1]], dtype=uint8)",
                "0.000e+00 1.000e+00 0.000e+00/1.000e+00 0.000e+00 0.000e+00/0.000e+00 1.000e+00 1.000e+00",
                ",0,1,2/0,0,1,0/1,1,0,0/2,0,1,1",
                "0,1,2/0,1,0/1,0,0/0,1,1",
                "[[0.0,1.0,0],[1,0,0],[0,1,1]]"
            })
    void comeOffZerosAndOnes(String text) {
        assertReads(text, CellKind.FIELD, "0|1|0/1|0|0/0|1|1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 2 3/2 5 6/3 8 9",
                "1 4 4/2 0 0/3 7 7",
                "0 1/1 0",
                "123/456/789",
                "1AB/2CD/3EF",
                "A|B/CD|/|EF",
                "O'H/A\"B",
                "' A '/B ' C/\" D \"",
                "(AB/CD)",
                "A-B/---/C-D"
            })
    void cellsThatLookLikeDecorationStay(String text) {
        assertReads(text, CellKind.LETTERS, text.replace(" ", "").replaceAll("(?<=[^/])(?=[^/])", "|"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            "A","","B"/"C","D","E"         ! row 1, column 2 is empty
            | A | B | C |/| D |   | F |    ! row 2, column 2 is empty
            | A | B |/| C |                ! row 2 has 1 cell
            [['A','B'],['C','D'],          ! not closed after row 2
            | A | - |/| - | - |/| C | D |  ! can be read in two ways
            """)
    void faultsAreNamed(String text, String message) {
        assertThatThrownBy(() -> read(Trials.quoted(text.replace('/', '\n')), CellKind.LETTERS))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(message);
    }

    /** As one string, as Windows saves it, and as an array of lines. */
    private static void assertReads(String text, CellKind kind, String cells) {
        List<String> forms = List.of(
                Trials.quoted(text.replace('/', '\n')),
                Trials.quoted("\ufeff" + text.replace("/", "\r\n") + "\r\n"),
                text.replace('/', '\n').lines().map(Trials::quoted).collect(Collectors.joining(",", "[", "]")));
        assertThat(forms).allSatisfy(json -> assertThat(read(json, kind)).isEqualTo(cells));
    }

    private static String read(String json, CellKind kind) {
        return GridTest.shown(GridMember.of(new JobMember("grid", JsonValue.parse(json)))
                .read(kind, Trials.fields("{}"), Limits.defaults()));
    }
}
