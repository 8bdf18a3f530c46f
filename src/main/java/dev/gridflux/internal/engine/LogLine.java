package dev.gridflux.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.spi.LoggingEventBuilder;

/** A message for people, whose facts are also key-value pairs for a structured log. */
public record LogLine(String message, Map<String, Object> facts) {
    private static final Pattern NAME = Pattern.compile("\\{(\\w+)}");

    /** Each {@code {name}} of the template takes the next value. */
    public static LogLine of(String template, @Nullable Object... values) {
        Map<String, Object> facts = new LinkedHashMap<>();
        String message = NAME.matcher(template).replaceAll(name -> {
            Object value = values[facts.size()];
            facts.put(name.group(1), value instanceof Number ? value : String.valueOf(value));
            return Matcher.quoteReplacement(String.valueOf(value));
        });
        return new LogLine(message, facts);
    }

    public void writeTo(LoggingEventBuilder event) {
        LoggingEventBuilder withFacts = event;
        for (Map.Entry<String, Object> fact : facts.entrySet()) {
            withFacts = withFacts.addKeyValue(fact.getKey(), fact.getValue());
        }
        withFacts.log(message);
    }
}
