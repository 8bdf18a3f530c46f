package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link QueensJob}: a board with the fewest pawns, or the best one that a best effort found. Which
 * board it is may change between releases.
 */
public final class Board {
    private final int pawns;
    private final int lowerBound;
    private final boolean isBestEffort;
    private final List<String> rows;
    private final @Nullable String output;

    Board(Reading result) {
        boolean solvable = result.flag("solvable");
        pawns = solvable ? (int) result.number("pawns") : -1;
        isBestEffort = result.optional("lowerBound").isPresent();
        lowerBound = isBestEffort ? (int) result.number("lowerBound") : pawns;
        rows = solvable ? result.list("board", Reading::string) : List.of();
        output = result.output().orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Board fromJson(Map<String, Object> members) {
        return new Board(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("solvable", isSolvable())
                .withIf(isSolvable(), "pawns", pawns)
                .withIf(isBestEffort, "lowerBound", lowerBound)
                .withIf(isBestEffort, "optimal", isOptimal())
                .withIf(isSolvable(), "board", rows)
                .with("output", output)
                .members;
    }

    /** Whether the queens fit on the board, given enough pawns. */
    public boolean isSolvable() {
        return pawns >= 0;
    }

    /** The pawns on this board, which are the fewest if it is {@linkplain #isOptimal optimal}; -1 if there is no solution. */
    public int pawns() {
        return pawns;
    }

    /** The fewest pawns proved necessary; -1 if there is no solution. */
    public int lowerBound() {
        return lowerBound;
    }

    /** Whether it is proved that there is no better answer. Only a best effort can leave that open. */
    public boolean isOptimal() {
        return pawns == lowerBound;
    }

    /**
     * The rows from the top, a character a cell: {@code r} a queen, {@code p} a pawn, {@code .} empty. There are none
     * if there is no solution.
     */
    public List<String> rows() {
        return rows;
    }

    /** The answer in the text format, if the job was given as text. */
    public Optional<String> output() {
        return Optional.ofNullable(output);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Board board
                && pawns == board.pawns
                && lowerBound == board.lowerBound
                && rows.equals(board.rows)
                && Objects.equals(output, board.output);
    }

    @Override
    public int hashCode() {
        return Objects.hash(pawns, lowerBound, rows, output);
    }

    @Override
    public String toString() {
        String bound = isOptimal() ? "" : ", lowerBound=" + lowerBound;
        return isSolvable() ? "Board[pawns=" + pawns + bound + ", rows=" + rows + "]" : "Board[unsolvable]";
    }
}
