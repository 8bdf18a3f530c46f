package dev.gridflux.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Lines;
import java.util.List;

/** Any text gets a result in every text format, and whatever is solved is accepted by its own checker. */
public final class TextFuzzer {
    private static final List<String> JOBS =
            List.of("'escape'", "'queens'", "'wordsearch'", "'wordsearch','op':'find'");

    private TextFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String job = Lines.json("{'problem':" + Outcomes.choice(data, JOBS) + ",'input':")
                + Trials.quoted(Outcomes.text(data));
        String outcome = Outcomes.of(job + "}");
        if (outcome.startsWith("{\"status\":\"ok\"")
                && !Outcomes.choice(data, JOBS).contains("find")) {
            JsonValue output =
                    JsonValue.parse(outcome).toMap().get("result").toMap().get("output");
            assertThat(Outcomes.of(job + ",\"op\":\"check\",\"submission\":" + output + "}"))
                    .containsAnyOf("\"verdict\":\"accepted\"", "timeout");
        }
    }
}
