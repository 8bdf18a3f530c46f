package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final String HELLO = "{\"hello\":{}}\n";

    @TempDir
    Path folder;

    private Run run(String yaml, Map<String, String> variables, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("gridflux.yaml"), yaml);
        return Run.of(
                variables,
                HELLO.getBytes(UTF_8),
                Stream.concat(Stream.of("run", "--config", file), Stream.of(flags))
                        .toArray());
    }

    @Test
    void flagsBeatVariablesWhichBeatTheFile() throws IOException {
        Run run = run(
                "maxCells: 1\nmaxDepth: 11\nmaxIdChars: 21",
                Map.of("GRIDFLUX_MAX_CELLS", "2", "GRIDFLUX_MAX_DEPTH", "12"),
                "--max-cells",
                "3");

        assertThat(run.out()).contains("\"maxCells\":3,", "\"maxDepth\":12,", "\"maxIdChars\":21,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFmaxCells: 1000\r\n",
                "---\n# mine\n  maxCells:   '1000'  # ok\n  token:\n",
                "{\"maxCells\": 1000}",
                "maxCells: 1_000\n\n\n"
            })
    void readsAFileAsPeopleSaveIt(String yaml) throws IOException {
        assertThat(run(yaml, Map.of()).out()).contains("\"maxCells\":1000,");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            tcp-port: 1                 => did you mean tcpPort?
            tcpPort: 70000              => gridflux.yaml: tcpPort must be from 0 to 65535, not 70000
            timeoutMs: 10s              => timeoutMs in
            maxCells: 1|maxCells: 2     => line 2: 'maxCells' is given twice
            tcpPort=1                   => key: value
            host: a|token: @s3cret      => line 2
            token: has s3cret spaces    => printable ASCII
            allowedOrigins: [app.test]  => like https://app.example
            """)
    void aMistakeStopsTheStartAndIsNamedWithoutTheToken(String yaml, String message) throws IOException {
        Run run = run(yaml.replace('|', '\n'), Map.of());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("s3cret");
    }

    @Test
    void aMisspeltVariableStopsTheStartButKubernetesServiceLinksDoNot() throws IOException {
        assertThat(run("", Map.of("GRIDFLUX_TOKN", "x")).err()).contains("did you mean GRIDFLUX_TOKEN?");
        assertThat(run(
                                "",
                                Map.of(
                                        "GRIDFLUX_SERVICE_HOST",
                                        "x",
                                        "GRIDFLUX_HTTP_PORT",
                                        "tcp://x:1",
                                        "GRIDFLUX_PORT_7070_TCP",
                                        "x"))
                        .status())
                .isZero();
    }

    @Test
    void aBadValueIsNamedByWhereItCameFrom() throws IOException {
        assertThat(run("maxCells: 5", Map.of(), "--max-cells", "0").err()).contains("--max-cells: maxCells must be");
        assertThat(run("", Map.of(), "--max-cells", "1e3").err()).contains("--max-cells: '1e3' is not a whole number");
        assertThat(run("", Map.of("GRIDFLUX_MAX_CELLS", "0")).err()).contains("GRIDFLUX_MAX_CELLS: maxCells must be");
        assertThat(Run.of("", "serve", "--token", "has s3cret").err())
                .contains("--token: ")
                .doesNotContain("s3cret");
        assertThat(Run.of("", "serve", "--tls-cert-file", "cert.pem").err()).contains("needs both");
    }

    @Test
    void aValueThatIsOverruledIsNotRead() throws IOException {
        assertThat(run("maxCells: many", Map.of(), "--max-cells", "3").status()).isZero();
    }

    @Test
    void helpNeedsNoValidSettings() {
        Run run = Run.of(Map.of("GRIDFLUX_TOKN", "x", "GRIDFLUX_TOKEN", "s3cret"), new byte[0], "serve", "--help");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("--tcp-port=N", "--max-cells=N").doesNotContain("--bootstrap", "s3cret");
    }
}
