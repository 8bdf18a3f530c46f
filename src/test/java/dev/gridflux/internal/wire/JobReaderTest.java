package dev.gridflux.internal.wire;

import static dev.gridflux.testing.Lines.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.json.Output;
import dev.gridflux.testing.Lines;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class JobReaderTest {
    private final JobReader reader = new JobReader(Problems.CATALOG, Limits.defaults());
    private Labels labels = Labels.ofLine(0);

    private Envelope read(String job) {
        labels = Labels.ofLine(0);
        return reader.read(Line.of(0, json(job).getBytes(UTF_8)), labels, bytes -> {}, KeptStore.NONE);
    }

    private String failure(String job) {
        JobException error = Assertions.assertThrows(JobException.class, () -> read(job));
        return new ResultLine.Failed(labels, error)
                .writer()
                .finish(new Output())
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id':1,                                    | malformed_json |           | not valid JSON
            {'problem':'queens'}{}                      | malformed_json |           | text follows
            [1]                                         | malformed_json |           | one JSON object, not [1]
            {problem:1}                                 | malformed_json |           | near character 2
            {}                                          | invalid_job    | problem   | problem is missing
            {'Problem':'queens'}                        | invalid_job    | Problem   | did you mean problem?
            {'problem':'chess'}                         | invalid_job    | problem   | escape, queens, wordsearch
            {'problem':7}                               | invalid_job    | problem   | must be a string, not 7
            {'problem':'escape','op':'count'}           | invalid_job    | op        | solve, check, routes, read, keep, reach, not
            {'problem':'queens','quens':9}              | invalid_job    | quens     | did you mean queens?
            {'problem':'queens','timeout':9}            | invalid_job    | timeout   | did you mean timeoutMs?
            {'problem':'queens','size':9,'size':8}      | invalid_job    | size      | given twice
            {'problem':'queens','timeoutMs':0}          | invalid_job    | timeoutMs | at least 1, not 0
            {'problem':'queens','timeoutMs':1e-999999999} | invalid_job  | timeoutMs | at least 1
            {'problem':'queens','id':1.5}               | invalid_job    | id        | a string or an integer
            {'problem':'queens','id':[]}                | invalid_job    | id        | a string or an integer
            {'end':1}                                   | invalid_job    | end       | end must be
            """)
    void namesTheCause(String job, String code, String field, String message) {
        JsonNode error = Lines.JSON.readTree(failure(job)).get("error");

        assertThat(error.get("code").asString()).isEqualTo(code);
        assertThat(error.path("field").asString(null)).isEqualTo(field);
        assertThat(error.get("message").asString()).contains(message);
    }

    @Test
    void anErrorEchoesTheLabelsThatAreValid() {
        assertThat(failure("{'x':1,'meta':{'n': 1.10},'id':123456789012345678901234}"))
                .startsWith(json("{'id':123456789012345678901234,'meta':{'n':1.10},'status':'error'"));
        assertThat(failure("{'id':'" + "é".repeat(257) + "','meta':1}"))
                .startsWith(json("{'meta':1,'status'"))
                .contains("too_large", "maxIdChars");
        assertThat(failure("{'id':'" + "é".repeat(256) + "','meta':'" + "m".repeat(4095) + "'}"))
                .startsWith(json("{'id':'é"))
                .contains("too_large", "maxMetaBytes");
    }

    @Test
    void noNumberOfMembersHidesAField() {
        String nulls = "'unknown':null,".repeat(5000);

        assertThat(read("{'problem':'queens'," + nulls + "'timeoutMs':7}").timeout())
                .hasMillis(7);
        assertThat(failure("{'problem':'queens'," + nulls + "'quens':7}")).contains("did you mean queens?");
    }

    @Test
    void nestingCountsTheJobItself() {
        read("{'problem':'queens','meta':" + "[".repeat(31) + "]".repeat(31) + "}");
        assertThat(labels.problem()).isEqualTo("queens");
        assertThat(failure("{'problem':'queens','meta':" + "[".repeat(32) + "]".repeat(32) + "}"))
                .contains("too_large", "32 levels");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"9,9", "9.0,9", "'9',9", "null,10000", "1e6,300000", "1e30,300000", "9223372036854775807,300000"})
    void readsADeadlineAsPeopleWriteIt(String written, long millis) {
        assertThat(read("{'problem':'Queens','other':null,'timeoutMs':" + written + "}")
                        .timeout())
                .hasMillis(millis);
    }
}
