package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link FindJob}. Two are equal if their matches and their missing words are. */
public final class Matches {
    private final List<Match> found;
    private final List<String> missing;
    private final @Nullable String output;

    Matches(Reading result) {
        found = result.list("matches", match -> new Match(new Reading(match)));
        missing = result.list("missing", Reading::string);
        output = result.output().orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Matches fromJson(Map<String, Object> members) {
        return new Matches(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing().with("matches", found).with("missing", missing).with("output", output).members;
    }

    /** The matches, in the order of the job's words; those of one word by their first cell, from the top left. */
    public List<Match> found() {
        return found;
    }

    /** The words that the grid does not hold, in the job's order and spelling. */
    public List<String> missing() {
        return missing;
    }

    /** The answer in the text format, if the job was given as text. */
    public Optional<String> output() {
        return Optional.ofNullable(output);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matches matches
                && found.equals(matches.found)
                && missing.equals(matches.missing)
                && output().equals(matches.output());
    }

    @Override
    public int hashCode() {
        return Objects.hash(found, missing);
    }

    @Override
    public String toString() {
        return "Matches[found=" + found.size() + ", missing=" + missing.size() + "]";
    }
}
