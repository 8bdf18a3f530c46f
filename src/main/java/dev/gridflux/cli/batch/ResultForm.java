package dev.gridflux.cli.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gridflux.internal.json.JsonValue;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the lines that Gridflux writes from other JSON, by how they open. */
final class ResultForm {
    private static final Pattern AFTER_LABELS = Pattern.compile(
            "\"line\":\\d+,\"status\":\"(ok\",\"problem\":\"[^\"]+\",\"result\":\\{|error\",\"error\":\\{\"code\":\")"
                    + "|\"status\":\"(heartbeat\"}|hello\",\"hello\":\\{|end\",\"end\":\\{\"reason\":)");

    private ResultForm() {}

    /** Whether a result or a control line opens so. {@code isCut} lets the text end anywhere. */
    static boolean opens(byte[] line, boolean isCut) {
        String text = new String(line, ISO_8859_1);
        if (!text.startsWith("{")) {
            return false;
        }
        int at = 1;
        for (String label : List.of("id", "meta")) {
            String name = '"' + label + "\":";
            if (name.startsWith(text.substring(at))) {
                return isCut;
            }
            if (text.startsWith(name, at)) {
                JsonValue value = JsonValue.findMember(line, label);
                if (value == null || value.end() == line.length) {
                    return isCut;
                }
                at = value.end() + ",".length();
            }
        }
        Matcher rest = AFTER_LABELS.matcher(text).region(at, text.length());
        return rest.lookingAt() || (isCut && rest.hitEnd());
    }
}
