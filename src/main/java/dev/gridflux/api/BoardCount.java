package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link CountJob}. */
public final class BoardCount {
    private final int pawns;
    private final long solutions;
    private final @Nullable String output;

    BoardCount(Reading result) {
        boolean solvable = result.flag("solvable");
        pawns = solvable ? (int) result.number("pawns") : -1;
        solutions = solvable ? result.number("solutions") : 0;
        output = result.output().orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static BoardCount fromJson(Map<String, Object> members) {
        return new BoardCount(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("solvable", isSolvable())
                .withIf(isSolvable(), "pawns", pawns)
                .withIf(isSolvable(), "solutions", solutions)
                .with("output", output)
                .members;
    }

    /** Whether the queens fit on the board, given enough pawns. */
    public boolean isSolvable() {
        return pawns >= 0;
    }

    /** The fewest pawns that keep the queens apart; -1 if there is no solution. */
    public int pawns() {
        return pawns;
    }

    /** How many boards have that many pawns, rotations and reflections counted apart; 0 if there is no solution. */
    public long solutions() {
        return solutions;
    }

    /** The answer in the text format, if the job was given as text. */
    public Optional<String> output() {
        return Optional.ofNullable(output);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoardCount count
                && pawns == count.pawns
                && solutions == count.solutions
                && Objects.equals(output, count.output);
    }

    @Override
    public int hashCode() {
        return Objects.hash(pawns, solutions, output);
    }

    @Override
    public String toString() {
        return isSolvable() ? "BoardCount[pawns=" + pawns + ", solutions=" + solutions + "]" : "BoardCount[unsolvable]";
    }
}
