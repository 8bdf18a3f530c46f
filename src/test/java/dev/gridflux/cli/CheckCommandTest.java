package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.testing.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class CheckCommandTest {
    private static final String OPEN = "2 2\nOO\nOO\n1N 1E\n1N 1V\n";
    private static final String RIGHT = "2\n1 2\n2 2\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static Element parse(Path report) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getDocumentElement();
    }

    @Test
    void theCheckerBlamesTheContestantOnlyForTheSubmission() throws IOException {
        Path input = file("in", OPEN);
        Path right = file("right", RIGHT);
        Path wrong = file("wrong", "-1");
        Path binary = Files.write(folder.resolve("binary"), new byte[] {(byte) 0xC3, 0x28, 0, 1});

        assertThat(Stream.of(
                        right,
                        wrong,
                        binary,
                        file("empty", ""),
                        folder.resolve("none"),
                        folder,
                        file("overflow", "9".repeat(30))))
                .map(submission ->
                        Run.of("", "check", "escape", input, submission, right).status())
                .containsExactly(0, 1, 2, 2, 2, 2, 2);
        assertThat(List.of(
                        Run.of("", "check", "escape"),
                        Run.of("", "check", "--nonsense", "escape", input, right),
                        Run.of("", "check", "chess", input, right),
                        Run.of("", "check", "escape", binary, right),
                        Run.of("", "check", "escape", file("ragged", "2 2 OO O"), right),
                        Run.of("", "check", "escape", input, right, folder.resolve("none")),
                        Run.of("", "check", "escape", input, right, wrong),
                        Run.of("", "check", "escape", input, right, right, right),
                        Run.of("", "check", "escape", input, right, right, "-appes"),
                        Run.of("", "check", "escape", input, right, right, folder.resolve("no/report")),
                        Run.of("", "check", "escape", input, right, right, folder.resolve("report"), "more"),
                        Run.of("", "check", "escape", input, right, "--nonsense"),
                        Run.of(OPEN, "check", "escape", "-", "-"),
                        Run.of("", "check", "--each", "queens", file("bad", "sixty"), wrong)))
                .map(Run::status)
                .containsOnly(3);
    }

    @Test
    void theValidatorLeavesItsReasonForTheJudges() throws IOException {
        Object[] command = {"check", "--kattis", "escape", file("in", OPEN), file("ans", RIGHT), folder};

        assertThat(Run.of("2 1 1 2 1", command).status()).isEqualTo(42);
        assertThat(Run.of("2 1 1 2 2", command).status()).isEqualTo(43);
        assertThat(folder.resolve("judgemessage.txt")).content().startsWith("wrong: ");
    }

    @Test
    void eachGivesTheVerdictsOfPlainCheck() throws IOException {
        Run run = Run.of(
                "",
                "check",
                "--each",
                "escape",
                file("in", OPEN),
                file("a", RIGHT),
                folder.resolve("none"),
                file("b", "x"));

        assertThat(Lines.parse(run.out()))
                .map(line -> line.path("verdict").asString("unjudged"))
                .containsExactly("accepted", "malformed", "malformed");
        assertThat(run.status()).isZero();
    }

    @Test
    void eachJudgesWhoeverNeedsNoSearchOnAHardBoard() throws IOException {
        Run run = Run.of(
                "",
                "check",
                "--each",
                "--timeout-ms",
                10,
                "queens",
                file("in", "60 20"),
                file("a", "-1"),
                file("b", "x"));

        assertThat(Lines.parse(run.out()))
                .map(line -> line.get("verdict").asString())
                .containsExactly("wrong", "malformed");
    }

    @Test
    void testlibsOwnOptionsAreTaken() throws IOException {
        assertThat(Run.of(
                                "",
                                "check",
                                "escape",
                                "--testset",
                                "tests",
                                "--group",
                                "1",
                                file("in", OPEN),
                                file("a", RIGHT))
                        .status())
                .isZero();
    }

    @Test
    void eachExitsWithZeroWhateverTheVerdicts() throws IOException {
        assertThat(Run.of("", "check", "--each", "escape", file("in", OPEN), file("a", "-1"), file("b", "x"))
                        .status())
                .isZero();
        assertThat(Run.of("", "check", "--help").out()).contains("with --each: 0 if every file got a verdict");
    }

    @ParameterizedTest
    @CsvSource({
        "2 1 1 2 1, '', 0, accepted, accepted",
        "-1, 2 1 1 2 1, 1, wrong-answer, wrong:",
        "x, ' ', 2, presentation-error, malformed:",
        "2 1 1 2 1, -1, 3, fail, failed: the jury's answer is wrong"
    })
    void theReportReplacesTheLastOne(String submission, String jury, int status, String outcome, String message)
            throws Exception {
        Path in = file("in", OPEN);
        Path out = file("out", submission);
        Path answer = file("ans", jury);
        Path report = file("report", "3 numbers");

        assertThat(Run.of("", "check", "escape", in, out, answer, report).status())
                .isEqualTo(status);
        assertThat(report).content().startsWith(message);
        assertThat(Run.of("", "check", "escape", in, out, answer, report, "-APPES")
                        .status())
                .isEqualTo(status);
        assertThat(parse(report).getAttribute("outcome")).isEqualTo(outcome);
        assertThat(parse(report).getTextContent()).startsWith(message);
    }

    @Test
    void aSubmissionCannotForgeTheReport() throws Exception {
        Path report = folder.resolve("report");
        Path submission = file("out", "</result>&é\uFFFF\u0001");

        Run.of("", "check", "escape", file("in", OPEN), submission, file("ans", ""), report, "-appes");

        assertThat(parse(report).getAttribute("outcome")).isEqualTo("presentation-error");
        assertThat(parse(report).getTextContent()).contains("</result>&é");
        assertThat(report).content().matches("\\p{ASCII}*");
    }

    @Test
    void aThirdSubmissionIsNotTakenForAReport() throws IOException {
        Path third = file("c", RIGHT);

        Run run = Run.of("", "check", "escape", file("in", OPEN), file("a", RIGHT), file("b", RIGHT), third);

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("add --each");
        assertThat(third).hasContent(RIGHT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"case_sensitive", "float_tolerance 1e-6", "--strict -x -1 - more"})
    void theValidatorIgnoresAProblemsFlagsAndNeedsNoJury(String flags) throws IOException {
        Stream<?> command = Stream.of("check", "--kattis", "escape", file("in", OPEN), file("ans", "\n"), folder);

        assertThat(Run.of(
                        RIGHT,
                        Stream.concat(command, Stream.of(flags.split(" "))).toArray()))
                .isEqualTo(new Run(42, "", ""));
    }

    @Test
    void theValidatorRefusesAMistypedOptionOfItsOwn() throws IOException {
        Run run =
                Run.of(RIGHT, "check", "--kattis", "--timeout=5", "escape", file("in", OPEN), file("ans", ""), folder);

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("--timeout=5");
    }
}
