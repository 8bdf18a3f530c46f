package dev.gridflux.internal.kafka;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.formats.Errors;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a worker does. The constructor throws {@link IllegalArgumentException} for names that cannot work. */
public record WorkerSettings(
        String bootstrap,
        String jobs,
        String results,
        String group,
        KafkaSettings kafka,
        SolverSettings solver,
        Duration drainTimeout) {
    private static final Pattern ADDRESS = Pattern.compile("(\\w+://)?[\\w.%:\\[\\]-]+:(?<port>\\d{1,5})");

    public WorkerSettings {
        // Kafka would retry a malformed address for ever, as a name that does not resolve yet.
        Stream.of(bootstrap.split(",", -1)).map(String::strip).forEach(WorkerSettings::requireAddress);
        requireTopic("jobs", jobs);
        requireTopic("results", results);
        if (jobs.equals(results)) {
            throw new IllegalArgumentException(
                    "jobs and results must be different topics, or every result would be read as a job");
        }
        if (group.isBlank()) {
            throw new IllegalArgumentException("group must not be blank");
        }
    }

    private static void requireAddress(String address) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group("port")) > 65_535) {
            throw new IllegalArgumentException(
                    "bootstrap " + Errors.quote(address) + " is not HOST:PORT, as in 127.0.0.1:9092");
        }
    }

    private static void requireTopic(String setting, String name) {
        if (!name.matches("(?!\\.{1,2}$)[\\w.-]{1,249}")) {
            throw new IllegalArgumentException(setting + " " + Errors.quote(name)
                    + " is not a topic's name: up to 249 ASCII letters, digits, '.', '_' and '-'");
        }
    }
}
