package dev.gridflux.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.puzzle.FieldOptions;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Any bytes, as a field or as its queries, make a job or get a message: pictures, archives and UTF-16 included. */
public final class PuzzleFileFuzzer {
    private static final FieldOptions QUERIES = CommandLine.populateCommand(new FieldOptions(), "--queries", "-");
    private static final JsonValue FIELD =
            JsonValue.parse("{\"grid\":{\"rows\":2,\"columns\":3,\"bits\":\"QKA=\"}}".getBytes(StandardCharsets.UTF_8));

    private PuzzleFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(data, Math.min(1, data.length), data.length),
                nowhere,
                new PrintStream(nowhere),
                Map.of(),
                false);
        try {
            Members job = Outcomes.choice(data, List.of(true, false))
                    ? PuzzleFile.read(terminal, Terminal.STANDARD_INPUT).toJob("escape", 100_000)
                    : QUERIES.addTo(Members.of("escape"), unread -> FIELD, terminal);
            assertThat(Outcomes.of(job.toJson())).doesNotContain("\"code\":\"malformed_json\"");
        } catch (JobException | UsageException refusal) {
            assertThat(refusal.getMessage()).contains("the input");
        }
    }
}
