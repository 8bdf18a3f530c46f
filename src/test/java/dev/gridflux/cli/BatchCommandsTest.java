package dev.gridflux.cli;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.testing.Lines;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.apache.commons.io.output.ClosedOutputStream;
import org.apache.commons.io.output.NullOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatchCommandsTest {
    private static final String BAD = json("{'problem':'chess'}\n");
    private static final ServerSettings FREE_PORTS =
            ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withDrainTimeout(Duration.ofMillis(100));

    @AutoClose
    private static final JobServer SERVER = Gridflux.serve(FREE_PORTS.withToken("s3cret"));

    @TempDir
    Path folder;

    static Stream<List<Object>> commands() {
        return Stream.of(
                List.of("run"),
                List.of("send", SERVER.tcpUri(), "--token", "s3cret"),
                List.of("send", SERVER.webSocketUri(), "--token", "s3cret"));
    }

    private static Run run(List<Object> command, String input, Object... more) {
        return Run.of(input, Stream.concat(command.stream(), Stream.of(more)).toArray());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void numbersResultsByLineAndExitsWithOneForAnError(List<Object> command) {
        Run clean = run(command, "\n" + WORD + WORD.strip());
        Run faulty = run(command, WORD + BAD + WORD);

        assertThat(clean.outline()).containsExactly("2 ok", "3 ok");
        assertThat(faulty.outline()).containsExactly("1 ok", "2 invalid_job", "3 ok");
        assertThat(List.of(clean.status(), faulty.status(), run(command, "").status()))
                .containsExactly(0, 1, 0);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void readsFilesInAnyEncodingAndLayoutAsOneStream(List<Object> command) throws IOException {
        String job = WORD.strip().replace("C A T", "é 漢 😀");
        Path wide = Files.writeString(
                folder.resolve("wide"), "[" + (job + ",\r\n").repeat(999) + job + "]", Charset.forName("UTF-16"));
        Path pretty = Files.writeString(folder.resolve("pretty"), "\uFEFF" + job.replace(",", ",\n  "));

        Run run = run(command, job, wide, "-", pretty);

        assertThat(Lines.parse(run.out()))
                .hasSize(1002)
                .map(result -> result.at("/result/word").asString())
                .containsOnly("é漢😀");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aFilesOwnControlLinesWork(List<Object> command) {
        String slow = json("{'problem':'queens','input':'60 20','timeoutMs':600}\n");

        Run run = run(command, json("\n{'hello':{'order':'completion'}}\n") + slow + WORD + END + WORD);

        assertThat(run.outline()).containsExactly("hello", "4 ok", "3 timeout", "end done");
        assertThat(run.out()).endsWith(json("'jobs':2,'errors':1,'line':5}}\n"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aMissingFileOrABadHelloStopsItBeforeAnyWork(List<Object> command) {
        Run missing = run(command, WORD, "-", folder.resolve("none"));

        assertThat(missing.status()).isEqualTo(2);
        assertThat(missing.out()).isEmpty();
        assertThat(missing.err()).contains("none");
        assertThat(run(command, json("{'hello':1}\n") + WORD).status()).isEqualTo(2);
    }

    @Test
    void aCutStreamSaysWhereToResumeAndCanBeResumedThere() {
        Run refused = Run.of("\n" + WORD, "send", SERVER.tcpUri());
        Run resumed = Run.of(
                Map.of("GRIDFLUX_TOKEN", "s3cret"),
                (BAD + BAD + WORD).getBytes(UTF_8),
                "send",
                SERVER.tcpUri(),
                "--from-line",
                3);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("unauthorized").containsPattern("after 0 results; resume from line [12]");
        assertThat(resumed.outline()).containsExactly("3 ok");
    }

    @Test
    void aStreamThatIsCutAtItsFromLineIsResumedThereAndNotPastTheEnd() {
        List<Object> send = List.of("send", SERVER.tcpUri(), "--from-line");

        assertThat(run(send, WORD.repeat(3), 3).err()).contains("resume from line 3");
        assertThat(run(send, WORD.repeat(3), 4, "--token", "s3cret"))
                .extracting(Run::status, run -> run.err().contains("past the end"))
                .containsExactly(2, true);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theDefaultDeadlineSparesJobsWithTheirOwnAndFailedJobsAreKeptAsGiven(List<Object> command) {
        String endless = json("{'problem':'queens','input':'60 20','timeoutMs':null}\n");
        String own = json("{'problem':'queens','input':'60 20','timeoutMs':41}\n");
        String cancel = json("{'cancel':1}\n");
        Path failed = folder.resolve("failed");

        Run run = run(command, endless + WORD + own + cancel, "--timeout-ms", 37, "--failed", failed);

        assertThat(run.outline()).containsExactly("1 timeout", "2 ok", "3 timeout", "4 invalid_job");
        assertThat(run.err())
                .containsSubsequence("4 jobs, 3 errors (1 invalid_job, 2 timeout)", ":1: ", "37", ":3: ", "41");
        assertThat(failed).hasContent(endless + own + cancel);
    }

    @Test
    void aClosedPipeIsExitStatusTwoWithTheCause() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(WORD.getBytes(UTF_8)),
                ClosedOutputStream.INSTANCE,
                new PrintStream(err, true, UTF_8),
                Map.of(),
                false);

        assertThat(Main.run(terminal, "run")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("cannot write the output: ", "closed");
    }

    @Test
    void aWrongAddressIsExplained() {
        assertThat(Run.of(WORD, "send", "localhost:7070").err()).contains("tcp://, tls://, ws:// or wss://");
        assertThat(Run.of(WORD, "send", "tcp://127.0.0.1:" + SERVER.httpUri().getPort())
                        .status())
                .isEqualTo(2);
        assertThat(Run.of(WORD, "send", "ws://127.0.0.1:" + SERVER.tcpUri().getPort())
                        .status())
                .isEqualTo(2);
    }

    @Test
    void whateverIsThrownTheCommandEnds() {
        InputStream breaking = new SequenceInputStream(
                new ByteArrayInputStream(WORD.repeat(2).getBytes(UTF_8)),
                new BrokenInputStream(new OutOfMemoryError()));
        OutputStream broken = new BrokenOutputStream(new OutOfMemoryError());
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream said = new PrintStream(err, true, UTF_8);

        assertThat(List.of(
                        new Terminal(breaking, NullOutputStream.INSTANCE, said, Map.of(), false),
                        new Terminal(new ByteArrayInputStream(WORD.getBytes(UTF_8)), broken, said, Map.of(), false)))
                .map(terminal -> Main.run(terminal, "run"))
                .containsExactly(2, 2);
        assertThat(err.toString(UTF_8)).contains("-Xmx");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachFileIsOneJobOfTheProblemNamed(List<Object> command) throws IOException {
        Path good = Files.writeString(folder.resolve("good.in"), "5 4");
        Path binary = Files.write(folder.resolve("binary.in"), new byte[] {'5', ' ', -1, '4'});
        Path missing = folder.resolve("missing.in");

        Run run = run(command, "", "--problem", "queens", good, binary, missing, good);

        assertThat(run.outline()).containsExactly("1 ok", "2 invalid_job", "3 invalid_job", "4 ok");
        assertThat(Lines.parse(run.out()))
                .map(result -> Path.of(result.get("id").asString()))
                .containsExactly(good, binary, missing, good);
        assertThat(run.err()).contains("  " + binary + ": invalid_job");
    }

    @Test
    void aPuzzleIsNotTakenForJobsNorBrokenJobsForAPuzzle() {
        for (String puzzle : List.of("9 8", "2 2\r\nOX\r\nXO\r\n", "#####\n#S E#\n#####\n")) {
            assertThat(Run.of(puzzle, "run"))
                    .extracting(Run::status, Run::out, run -> run.err().contains("--problem"))
                    .containsExactly(2, "", true);
        }
        assertThat(Run.of("Jobs\nof Monday\n" + WORD, "run").outline())
                .containsExactly("1 malformed_json", "2 malformed_json", "3 ok");
        assertThat(Run.of("[\n]\n", "run").status()).isZero();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void noCharacterOfAJobEndsItsResultsLine(List<Object> command) {
        String text = "a\u0085b\u2028c\u2029d";
        String jobs = json("""
                {'id':'#','meta':{'#':['#']},'problem':'queens','queens':1,'size':1}
                {'id':'#','problem':'#'}
                {'id':'#','problem':'queens','#':1}
                {'id':'#','problem':'wordsearch','op':'find','grid':['AB'],'words':['#']}
                {'id':'#',#
                """).replace("#", text);

        String results = run(command, jobs).out();

        assertThat(results.split("\\R"))
                .hasSize(5)
                .allMatch(line -> line.contains("a\\u0085b\\u2028c\\u2029d") || line.contains("malformed_json"));
    }
}
