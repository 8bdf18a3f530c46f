package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One place of a word: its first and its last cell, counted from 0 at the job's origin. */
public final class Match {
    private final String word;
    private final int fromX;
    private final int fromY;
    private final int toX;
    private final int toY;

    Match(Reading match) {
        word = match.string("word");
        List<Long> from = match.list("from", Reading::number);
        List<Long> to = match.list("to", Reading::number);
        if (from.size() != 2 || to.size() != 2) {
            throw new IllegalArgumentException("the result has a match whose cells are not [x, y]");
        }
        fromX = from.get(0).intValue();
        fromY = from.get(1).intValue();
        toX = to.get(0).intValue();
        toY = to.get(1).intValue();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Match fromJson(Map<String, Object> members) {
        return new Match(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("word", word)
                .with("from", List.of(fromX, fromY))
                .with("to", List.of(toX, toY))
                .members;
    }

    /** The word as the job spelled it. */
    public String word() {
        return word;
    }

    public int fromX() {
        return fromX;
    }

    public int fromY() {
        return fromY;
    }

    public int toX() {
        return toX;
    }

    public int toY() {
        return toY;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Match match
                && word.equals(match.word)
                && fromX == match.fromX
                && fromY == match.fromY
                && toX == match.toX
                && toY == match.toY;
    }

    @Override
    public int hashCode() {
        return Objects.hash(word, fromX, fromY, toX, toY);
    }

    @Override
    public String toString() {
        return word + " (" + fromX + "," + fromY + ") (" + toX + "," + toY + ")";
    }
}
