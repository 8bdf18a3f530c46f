package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link WordJob}. Two are equal if their letters are. */
public final class Word {
    private final String text;
    private final @Nullable String output;

    Word(Reading result) {
        text = result.string("word");
        output = result.output().orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Word fromJson(Map<String, Object> members) {
        return new Word(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing().with("word", text).with("output", output).members;
    }

    /** The cells that were read, as they are written in the grid. */
    public String text() {
        return text;
    }

    /** The answer in the text format, if the job was given as text. */
    public Optional<String> output() {
        return Optional.ofNullable(output);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Word word && text.equals(word.text) && output().equals(word.output());
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
