package dev.gridflux.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Lines;
import java.util.List;

/** Any submission, as text or as an object, gets a verdict and never an error. */
public final class SubmissionFuzzer {
    private static final List<String> PUZZLES = List.of(
            "'escape','input':'3 3 OXO XOX OOO 2S 1E 1N 1V'",
            "'queens','input':'3 3'",
            "'wordsearch','input':'C A T\\nO W IJ\\n0 0 2 0'");

    private SubmissionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = Outcomes.text(data);
        byte[] bytes = text.getBytes(UTF_8);
        String submission = JsonValue.parseMembers(bytes, 0, bytes.length, 30, 1) != null ? text : Trials.quoted(text);
        String job = Lines.json("{'op':'check','problem':" + Outcomes.choice(data, PUZZLES) + ",'submission':")
                + submission + "}";

        assertThat(Outcomes.of(job))
                .matches(outcome -> outcome.equals("timeout") || outcome.contains("\"result\":{\"verdict\":"));
    }
}
