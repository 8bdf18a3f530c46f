package dev.gridflux.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Lines;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Whatever is read from a saved text, {@code read} gives as plain fields that read the same and have the same answer. */
public final class SavedFormFuzzer {
    private static final List<String> JOBS = List.of(
            "'problem':'escape','input':",
            "'problem':'escape','blocked':'#+-|0','input':",
            "'problem':'escape','grid':",
            "'problem':'wordsearch','input':",
            "'problem':'wordsearch','grid':",
            "'problem':'wordsearch','grid':['CAT.','OWL\u00c9'],'words':");

    private SavedFormFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String saved = Lines.json(Outcomes.choice(data, JOBS)) + Trials.quoted(Outcomes.text(data));
        Map<String, JsonValue> read = result("read", saved);
        if (read.isEmpty()) {
            return;
        }
        StringBuilder plain = new StringBuilder(saved.substring(0, saved.indexOf(',')));
        read.forEach((name, value) -> plain.append(",\"" + name + "\":" + value));
        assertThat(result("read", plain.toString())).hasToString(read.toString());

        String op = read.containsKey("words") ? "find" : "solve";
        Map<String, JsonValue> answer = result(op, saved);
        if (!answer.isEmpty()) {
            answer.remove("output");
            assertThat(result(op, plain.toString())).hasToString(answer.toString());
        }
    }

    /** Empty if the job is refused. */
    private static Map<String, JsonValue> result(String op, String fields) {
        String line = Outcomes.of("{\"op\":\"" + op + "\"," + fields + "}");
        return line.startsWith("{\"status\":\"ok\"")
                ? new TreeMap<>(JsonValue.parse(line).toMap().get("result").toMap())
                : Map.of();
    }
}
