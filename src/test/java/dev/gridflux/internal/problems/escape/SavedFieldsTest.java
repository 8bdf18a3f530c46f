package dev.gridflux.internal.problems.escape;

import static dev.gridflux.internal.problems.Trials.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Decorated;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each saved form is compared with the plain job that it stands for. A slash is a line end. */
class SavedFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            XOX/XOO/XXO                                ! XOX XOO XXO          !
            XOX/XOO//2S 1E/1N 2V                       ! XOX XOO              ! ,"moves":["2S 1E","1N 2V"]
            101/100/110                                ! XOX XOO XXO          !
            1 1/0 1/1 0                                ! XX OX XO             !
            101/001                                    ! XOX OOX              !
            1 1 0/0 0 0                                ! XXO OOO              !
            10/10/01                                   ! XO XO OX             !
            2 3/1 0 1/1 0 0/1S 1E                      ! XOX XOO              ! ,"moves":["1S 1E"]
            2/3/101/100                                ! XOX XOO              !
            Level one/2 3/101/100                      ! XOX XOO              !
            `Level one/## #/#  #`                      ! XXOX XOOX            !
            Level one/1,0/0,0                          ! XO OO                !
            101/100/2S 1E                              ! XOX XOO              ! ,"moves":["2S 1E"]
            2,2/1.0,0.0/0.0,0.0                        ! XO OO                !
            2x3/1,0,1/1,0,0                            ! XOX XOO              !
            2/#./..                                    ! XO OO                !
            1 10/0000011111                            ! OOOOOXXXXX           !
            "2","3",""/"X","O","X"/"X","O","O"/"2S","1E"   ! XOX XOO          ! ,"moves":["2S 1E"]
            1.0,0.0/0.0,0.0                            ! XO OO                !
            [[1, 0, 1],/ [1, 0, 0]]                    ! XOX XOO              !
            1 1 0 1/0 S 1 E                            ! XXOX OOXO            ! ,"start":[2,2],"goal":[2,4]
            `# ###/#   #/### #`                        ! XOXXX XOOOX XXXOX    !
            `# ###/#/#####`                            ! XOXXX XOOOO XXXXX    !
            `# ###   /#   #/### # `                    ! XOXXX XOOOX XXXOX    !
            `/    # ### /    #   # /    ### # /  `     ! XOXXX XOOOX XXXOX    !
            `    / #  /  # `                           ! OOOO OXOO OOXO       !
            `  #/#  `                                  ! OOX XOO              !
            `XX XX/X   X`                              ! XXOXX XOOOX          !
            `"# ###"/"#   #"`                          ! XOXXX XOOOX          !
            `2 3/# #/# #`                              ! XOX XOX              !
            `2 2/# #/# #`                              ! XX XX                !
            `X X/X X`                                  ! XX XX                !
            `#. ##/# . #`                              ! XOOXX XOOOX          !
            `| # |   | # |/| # |   |   |`              ! XOX XOO              !
            `["# #", "#  "]`                           ! XOX XOO              !
            `#####/#S..#/###.#/#E..#`                  ! XXXXX XOOOX XXXOX XOOOX ! ,"start":[2,2],"goal":[4,2]
            `##B#/#  #/A  #`                           ! XXOX XOOX OOOX       ! ,"start":[3,1],"goal":[1,3]
            2 2/.G/.#                                  ! OO OX                ! ,"goal":[1,2]
            type octile/height 2/width 4/map/@.TG/OSW. ! XOXO XOXO            !
            type octile/width 3/height 1/map/@.T       ! XOX                  !
            """)
    void textReadsAsThePlainJob(String text, String rows, String rest) {
        String expected = read(grid(rows) + (rest == null ? "" : rest));
        assertThat(read("\"input\":" + quoted(text.replace('/', '\n')))).isEqualTo(expected);
        assertThat(read("\"input\":" + quoted("\ufeff" + text.replace("/", "\r\n") + "\r\n")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            "grid":[[1,0.0],[1.0,0]]                            ! XO XO
            "grid":[["#"," "],[" ","#"]]                        ! XO OX
            "grid":[" ## "," #  "]                              ! OXXO OXOO
            "grid":"[\\"XO\\",\\"OO\\"]"                        ! XO OO
            "grid":"[[1,0],[0,0]]"                              ! XO OO
            "grid":["010","011"],"blocked":"0"                  ! XOX XOO
            "grid":["0 1 0","0 7 1"],"blocked":0                ! XOX XOO
            "grid":["XO~","T.X"],"blocked":"~T"                 ! OOX XOO
            "grid":["# #","# #"],"blocked":"#"                  ! XOX XOX
            "grid":["# . #","# . ."],"blocked":"#"              ! XOX XOO
            "grid":["+ +-+","|   |","+-+ +"],"blocked":"+-|"    ! XOXXX XOOOX XXXOX
            "grid":["+.+-+","+...+","+-+.+"]                    ! XOXXX XOOOX XXXOX
            "input":"+.+-+\\n+...+\\n+-+.+"                      ! XOXXX XOOOX XXXOX
            "grid":["o--o","o..o","o..o"]                       ! XXXX XOOX XOOX
            "grid":["⬛⬜","⬜⬜"],"blocked":"⬛"                  ! XO OO
            "grid":["## "," ##"],"blocked":" "                  ! OOX XOO
            "grid":[[17,1],[7,-1]],"blocked":["17",-1]          ! XO OX
            "grid":["1,7","0,1"],"blocked":["17",0]             ! OO XO
            "grid":["wall,floor","floor,floor"],"blocked":"wall" ! XO OO
            "input":"2 2 01 11","blocked":"0"                   ! XO OO
            "input":"type octile height 1 width 3 map @WS","blocked":"@" ! XOO
            """)
    void fieldsReadAsThePlainJob(String fields, String rows) {
        assertThat(read(fields)).isEqualTo(read(grid(rows)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            "input":"S./.A"                                  ! row 2, column 2 holds 'A', but the start (S or A) is already marked at row 1, column 1
            "grid":[[true,false]]                            ! numbers will do
            "grid":["# #","# #"]                             ! as free cells or as separators
            "input":"# ##//#  #"                             ! row 2 is empty
            "input":"#. ##/# .#"                             ! row 2 has 4 cells, but another has 5
            "grid":["OXOO","XO O"]                           ! row 2 has 2 cells
            "grid":["X1","OO"]                               ! row 1, column 2 holds '1'
            "input":"3 3/101/100"                            ! ends with row 2, but the header gives 3
            "input":"2 2/OO/OO/2Q 1E"                        ! move 1 is '2Q 1E'
            "input":"5000 5000/01"                           ! more than 16777216 cells
            "input":"type octile/height 2/width 2/map/../.#" ! a cell of a Moving AI map
            "input":"type octile/height 3/width 2/map/../.." ! the header gives 3 rows
            "input":"type octile/height 2/map/../.."         ! a Moving AI map starts with
            "grid":[["##","#"]],"blocked":"#"                ! a cell is one character
            "grid":["O"],"blocked":""                        ! blocked must be 1 to 256 characters
            "grid":["O"],"blocked":"#  X"                    ! with nothing between them
            "grid":{"rows":1,"columns":1,"bits":"AA"},"blocked":"0" ! a field of bits
            """)
    void faultsAreNamed(String fields, String message) {
        assertThatThrownBy(() -> read(fields.replace("/", "\\n")))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(message);
    }

    @Test
    void paddingCannotMakeASmallTextALargeField() {
        String text = "# " + "#".repeat(3000) + "\n#".repeat(3000);
        assertThatThrownBy(() -> read("\"input\":" + quoted(text))).hasMessageContaining("but another has 3002");
    }

    @Test
    void marksAreTheEndsUnlessTheJobNamesOthers() {
        EscapeJob job = EscapeJob.ofText("#####\n#S..#\n###.#\n#E..#\n#####\n");
        assertThat(Trials.solve(EscapeProblem.SOLVE, job).length()).isEqualTo(7);
        assertThat(Trials.solve(EscapeProblem.SOLVE, job.withGoal(2, 4)).length())
                .isEqualTo(3);
    }

    @Test
    void readGivesSeveralGoalsAndCostsAsNumbers() {
        assertThat(read("\"grid\":[\"E~\",\"#G\"],\"costs\":{\"~\":9}"))
                .isEqualTo("{\"grid\":[[1,9],[0,1]],\"costs\":\"numbers\",\"moves\":[],\"goals\":[[1,1],[2,2]]}");
    }

    @Test
    void readTakesWhatItGave() {
        String given = read("\"input\":\"S.E\\n..E\"");

        assertThat(given).endsWith("\"goals\":[[1,3],[2,3]]}");
        assertThat(read(given.substring(1, given.length() - 1))).isEqualTo(given);
    }

    /** Many have a side that counts up, as labels do. */
    @Test
    void numbersThatTheJobNamesAreCellsUnderEveryDecoration() {
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 300; trial++) {
            int most = random.nextBoolean() ? 1 : 9;
            int[][] cells = new int[random.nextInt(2, 6)][random.nextInt(2, 6)];
            int side = random.nextInt(5);
            int first = random.nextInt(2);
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < cells[0].length; column++) {
                    boolean[] isOnSide = {
                        row == 0, row == cells.length - 1, column == 0, column == cells[0].length - 1, false
                    };
                    cells[row][column] = isOnSide[side] ? first + (side < 2 ? column : row) : random.nextInt(most + 1);
                }
            }
            cells[1][1] = 0;
            String legend =
                    ",\"blocked\":\"0\",\"costs\":{\"1\":1,\"2\":2,\"3\":3,\"4\":4,\"5\":5,\"6\":6,\"7\":7,\"8\":8,\"9\":9}";
            String expected = read("\"costs\":\"numbers\",\"grid\":" + Arrays.deepToString(cells));
            List<List<String>> rows = Stream.of(cells)
                    .map(row -> IntStream.of(row).mapToObj(String::valueOf).toList())
                    .toList();
            for (String text : Decorated.plainForms(rows)) {
                assertThat(read("\"input\":" + quoted(text) + legend)).as(text).isEqualTo(expected);
            }
            for (String text : Decorated.decoratedForms(rows)) {
                Decorated.assertSameOrRefused(text, () -> read("\"input\":" + quoted(text) + legend), expected);
            }
        }
    }

    @Test
    void anyFieldIsReadAsItselfUnderEveryDecoration() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 300; trial++) {
            String cells = List.of("01", "OX", ".#").get(trial % 3);
            int columns = random.nextInt(3, 12);
            List<List<String>> rows = Stream.generate(() -> random.ints(columns, 0, 2)
                            .mapToObj(at -> cells.substring(at, at + 1))
                            .toList())
                    .limit(random.nextInt(3, 8))
                    .toList();
            String expected = read("\"grid\":"
                    + rows.stream()
                            .map(row -> row.stream().map(Trials::quoted).toList())
                            .toList());
            for (String text : Decorated.plainForms(rows)) {
                assertThat(read("\"input\":" + quoted(text))).as(text).isEqualTo(expected);
            }
            for (String text : Stream.concat(
                            Decorated.decoratedForms(rows).stream(), Decorated.labelledForms(rows).stream())
                    .toList()) {
                Decorated.assertSameOrRefused(text, () -> read("\"input\":" + quoted(text)), expected);
            }
        }
    }

    @Test
    void pathMayBeAWord() {
        assertThat(Trials.json(Trials.solve(EscapeProblem.SOLVE, "{\"grid\":[\"O\"],\"path\":\"FALSE\"}")))
                .isEqualTo("{\"solvable\":true,\"length\":1}");
    }

    @Test
    void readGivesTheFieldAsBits() {
        assertThat(read("\"input\":\"SXO\\nXOX\\n2S 1W\""))
                .isEqualTo(
                        "{\"grid\":{\"rows\":2,\"columns\":3,\"bits\":\"QKA=\"},\"moves\":[\"2S 1V\"],\"start\":[1,1]}");
        SplittableRandom random = new SplittableRandom(1);
        for (int columns : new int[] {1, 8, 63, 64, 65, 700}) {
            List<String> rows = IntStream.range(0, 70)
                    .mapToObj(row -> random.ints(columns, 0, 2)
                            .mapToObj(cell -> cell == 0 ? "O" : "X")
                            .collect(Collectors.joining()))
                    .toList();
            String bits = read(grid(String.join(" ", rows))).replaceFirst("\\{(.*),\"moves.*", "$1");
            assertThat(EscapeJob.of(rows).withBits().toJson()).asString().contains(bits);
        }
    }

    private static String grid(String rows) {
        return "\"grid\":[\"" + rows.replace(" ", "\",\"") + "\"]";
    }

    private static String read(String fields) {
        return Trials.json(Trials.solve(EscapeProblem.READ, "{" + fields + "}"));
    }
}
