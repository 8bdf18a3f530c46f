package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that could get a confident answer to another puzzle. A slash is a line break. */
class MisreadFilesTest {

    private static final String LETTERS = "M O L E/R A T S/H A R E//";

    @TempDir
    Path folder;

    private String run(byte[] content, String command) throws IOException {
        Path file = Files.write(folder.resolve("puzzle"), content);
        Run run = Run.of(
                "",
                Stream.concat(Stream.of(command.split(" ")), Stream.of(file)).toArray());
        return (run.out() + run.err()).replace('\n', '/');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            +--+  +/|     |/+  +--+          !             ! 3x7 field, 12 cells blocked
            +-+-+/|S|G|/+.+.+/|...|/+-+-+    !             ! 7/2 2/
            +-+-+/|O|X|/+-+-+/|O|O|/+-+-+    !             ! 2x2 field, 1 cell blocked
            a.a/a.a                          ! --blocked A ! no cell is one of those
            0,17,0/0,17,0                    !             ! row 1, column 2 holds '17'
            0,1,0/0,1,7/0,1,0                !             ! row 2, column 3 holds '7'
            0,0,1/1,0,1/0,0,2                !             ! row 3, column 3 holds '2'
            The cellar/#.#/#.#               !             ! 2/1 2/2 2/
            #qrs/#.##/#.##                   !             ! row 1, column 2 holds 'q'
            sep=;/0E+00;1E+00/0E+00;1E+00    !             ! 2/1 1/2 1/
            `  [ 0 , 1 ]/  [ 0 , 1 ]`        !             ! 2/1 1/2 1/
            P1/2 2/1 0/1 0/                  !             ! 2/1 2/2 2/
            P2/# maze/2 2/9/9 0/9 0/         !             ! 2/1 1/2 1/
            1 0/0 1/1 1                      !             ! add --blocked 0
            `####/...#/#.../####`            !             ! row 1 is blocked. For the openings in the outer wall, add --start 2,1 --goal 3,4
            0,0,nan/0,0,0/1,1,0              !             ! row 1, column 3 holds 'nan'
            #N.A;#N.A/0;1/0;1                !             ! row 1, column 1 holds '#N.A'
            0,#VALUE,,0/0,1,1/0,1,0          !             ! row 1, column 3 is empty
            1,1,1/1,1,1/1,2,3                ! --costs 1=1,2=2,3=3 ! 3x3 field
            2 2/1 2/2 1                      ! --costs 1=1,2=2 ! 3x2 field
            1,0,1/5,0,1                      ! --costs 1=1,5=5 ! add --blocked 0
            1,0,1/5,0,1                      ! --costs 1=1,5=5 --blocked 0 ! 2 cells blocked
            1,9,1/1,3,1                      !             ! --costs numbers
            569184/132684/792414             !             ! --costs numbers
            -1,17,-1/17,17,3/-1,-1,1         ! --blocked 17 ! 3 cells blocked ('17')
            -1,100.0/0,100                   ! --blocked 100,-1 ! 3 cells blocked
            1,17/5,1                         ! --blocked 17 --costs 1=2 ! 1 cell blocked
            Err: 1;Err: 2/0;1/0;1            !             ! row 1
            0,1,7/0,1,7                      ! --blocked 17 ! no cell is one of those
            017/017                          ! --blocked 17 ! 4 cells blocked
            0,1,7/0,1,7                      ! --blocked 1,7 ! 4 cells blocked
            2 3/1 2 3/4 5 6                  ! --costs numbers ! delete a heading, a size line
            22 35/35 22                      ! --blocked 22 ! 2x2 field, 2 cells blocked
            0,17/nan,0                       ! --blocked 17 ! row 2, column 1 holds 'nan'
            <?xml version="1.0"?>/<map>      !             ! an XML document
            {/ "layers": [[1,2]]}            ! --costs numbers ! export one layer as CSV
            o---o---o/| S   G |/o---o---o    !             ! 5/2 3/
            `| o | o |/| x | o |`            !             ! 1 cell blocked
            True,False/False,False           !             ! numbers will do
            S..G/.##./.G..                   !             ! to any of 2 goals
            S..G/.##./.G..                   ! --moves 5S  ! 4/1 1/
            type octile/height 1/width 2/map/WW !          ! This map has water
            OX/XO                            !             ! from row 1 to row 2/No route: walls cut the goal off
            """)
    void aFieldIsReadRightlyOrRefusedByItsCause(String text, String options, String expected) throws IOException {
        assertThat(run(text.replace('/', '\n').getBytes(UTF_8), "solve escape" + (options == null ? "" : " " + options))
                        .replace('\u00d7', 'x'))
                .contains(expected);
    }

    @Test
    void aPicturesMarginIsNoWayRound() throws IOException {
        byte[] maze = Pictures.of(Pictures.MARGINED, "png");

        assertThat(run(maze, "solve escape")).startsWith("9/1 2/");
        assertThat(run(maze, "solve escape --start 2,3 --goal 6,3")).startsWith("9/2 3/");
        assertThat(run(maze, "solve escape --start 1,1 --goal 7,1")).startsWith("7/1 1/");
    }

    @ParameterizedTest
    @CsvSource({"0,1", "0,10", "0,4 5 6 7", "5,0", "5,10", "10,4", "2,5"})
    void aMarkInTheMarginIsNoWayRound(int row, String columns) throws IOException {
        String[] rows = ("......./......./" + Pictures.MARGINED + "/......./.......").split("/");
        Arrays.setAll(rows, at -> ".." + rows[at] + "..");
        for (String column : columns.split(" ", -1)) {
            rows[row] = new StringBuilder(rows[row])
                    .replace(Integer.parseInt(column), Integer.parseInt(column) + 1, "#")
                    .toString();
        }
        byte[] maze = Pictures.of(String.join("/", rows), "png");

        assertThat(run(maze, "solve escape")).contains("has a margin");
        assertThat(run(maze, "solve escape --start 4,5 --goal 8,5")).startsWith("9/4 5/");
    }

    @Test
    void aMazeThatIsNoBoxHasNoWayRound() throws IOException {
        assertThat(run(Pictures.of("..#.#../.#...#./..#.#..", "png"), "solve escape"))
                .contains("has a margin");
    }

    @Test
    void namedEndsInARoundMazeHaveNoWayRound() throws IOException {
        StringBuilder ring = new StringBuilder();
        for (int y = -14; y <= 14; y++) {
            for (int x = -14; x <= 14; x++) {
                double radius = Math.hypot(x, y);
                boolean isWall = radius <= 12 && (radius > 10 ? y != 0 : x == 0);
                ring.append(isWall ? '#' : '.');
            }
            ring.append('/');
        }
        byte[] maze = Pictures.of(ring.toString(), "png");

        assertThat(run(maze, "solve escape --start 15,5 --goal 15,25")).startsWith("-1/");
        assertThat(run(maze, "solve escape --start 15,5 --goal 15,7")).startsWith("3/");
    }

    @Test
    void scatteredObstaclesAreNoMaze() throws IOException {
        byte[] field = Pictures.of("........./.#..#..#./....#..../....#..../.#..#..#./.........", "png");

        assertThat(run(field, "solve escape --start 2,4 --goal 2,6")).startsWith("5/");
    }

    @Test
    void lightWallsMustBeSettled() throws IOException {
        byte[] maze = Pictures.of("?.?/?../??.", "png");

        assertThat(run(maze, "solve escape")).contains("--threshold 218");
        assertThat(run(maze, "solve escape --threshold 218")).startsWith("4/");
        assertThat(run(Pictures.of("#" + ".".repeat(39) + "/?.?" + ".".repeat(37), "png"), "solve escape"))
                .contains("--threshold 181");
    }

    @Test
    void aThirdToneMustBeSettled() throws IOException {
        byte[] map = Pictures.of("#.#/#?#/#.#", "png");

        assertThat(run(map, "solve escape")).contains("--threshold 181");
        assertThat(run(map, "solve escape --threshold 181")).startsWith("-1/");
        assertThat(run(map, "solve escape --threshold 128")).startsWith("3/");
    }

    @Test
    void aPictureThatViewersShowOtherwiseIsRefused() throws IOException {
        String jpeg = new String(Pictures.of("#.#/#.#", "jpeg"), ISO_8859_1);
        String turned = "\u00ff\u00e1\0\042Exif\0\0MM\0*\0\0\0\010\0\001\001\022\0\003\0\0\0\001\0\006\0\0\0\0\0\0";
        byte[] gif = Pictures.of("#.#/#.#", "gif");
        gif[6]++;

        assertThat(run((jpeg.substring(0, 20) + turned + jpeg.substring(20)).getBytes(ISO_8859_1), "solve escape"))
                .contains("orientation");
        assertThat(run(gif, "solve escape")).contains("offset");
        assertThat(run(Arrays.copyOf(Pictures.of("#", "png"), 6), "solve escape"))
                .contains("cut short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            mole/Mole rat/hare               ! Mole rat -/hare
            mole rat/hare                    ! 3 words, 3 found
            mole/vole//See more of our games ! 2 words, 1 found
            mole/vole/www.example.com        ! 2 words, 1 found
            mole/vole//END                   ! 3 words, 1 found
            mole/vole/end                    ! 3 words, 1 found
            """)
    void aListEndsWhereItsWordsDo(String list, String expected) throws IOException {
        assertThat(run((LETTERS + list).replace('/', '\n').getBytes(UTF_8), "find"))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            `A B   C/D E F/G   H I//ab`            ! blank cell
            `  A B/C D E F/  G H//abcd/efgh/ijkl`  ! row 2 has 4 cells
            Vole puzzle//M O L E/R A T S           ! title of a puzzle with no word list
            `  M/A O B/S T O/G N I/  V//moon/note`  ! row 2 has 3 cells
            `  M/ AOB/STONE/ GNI/  V//moon/note/star` ! a grid in a shape
            `moon/note/star//  M/ AOB/STONE/ GNI`  ! a grid in a shape
            `M/AO/STONE/GN//stone/moons/notes`     ! a grid in a shape
            \u05d1 \u05e0/\u05d0 \u05d2//\u05d1\u05df    ! 1 found
            \u0627 \u0628/\u062a \u062b//\u0623\u0628    ! 1 found
            """)
    void aGridIsReadRightlyOrRefused(String text, String expected) throws IOException {
        assertThat(run(text.replace('/', '\n').getBytes(UTF_8), "find --ignore-accents"))
                .contains(expected);
    }
}
