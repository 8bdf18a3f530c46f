package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.gridflux.internal.json.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link ReachJob}. Rows and columns are those of the field, counted from 1. */
public final class Reach {
    private static final char UNREACHED = '.';

    private final int count;
    private final int top;
    private final int left;
    private final List<String> steps;
    private final List<double[]> distances;

    Reach(Reading result) {
        count = (int) result.number("count");
        List<Long> corner = count == 0 ? List.of(1L, 1L) : result.list("corner", Reading::number);
        if (corner.size() != 2) {
            throw new IllegalArgumentException("the result has " + corner + " in place of a cell");
        }
        top = corner.get(0).intValue();
        left = corner.get(1).intValue();
        steps = count == 0 ? List.of() : result.list("steps", Reading::string);
        distances = result.optional("distances").isEmpty() ? List.of() : result.list("distances", Reach::numbers);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Reach fromJson(Map<String, Object> members) {
        return new Reach(Reading.of(members));
    }

    @com.fasterxml.jackson.annotation.JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("count", count)
                .withIf(count > 0, "corner", Cell.of(top, left))
                .withIf(count > 0, "steps", steps)
                .withIf(
                        !distances.isEmpty(),
                        "distances",
                        distances.stream()
                                .map(row -> Arrays.stream(row)
                                        .mapToObj(Writing::cost)
                                        .toList())
                                .toList())
                .members;
    }

    private static double[] numbers(JsonValue row) {
        if (!row.isArray()) {
            throw new IllegalArgumentException("the result has " + row.excerpt() + " in place of distances");
        }
        return StreamSupport.stream(row.elements().spliterator(), false)
                .mapToDouble(
                        number -> number.isNull() ? Double.POSITIVE_INFINITY : Double.parseDouble(number.toString()))
                .toArray();
    }

    /** How many cells are in reach. */
    public int count() {
        return count;
    }

    /** Those cells, row by row. */
    public Stream<Cell> cells() {
        return IntStream.range(top, top + steps.size())
                .boxed()
                .flatMap(row -> IntStream.range(
                                left, left + steps.get(row - top).length())
                        .filter(column -> contains(row, column))
                        .mapToObj(column -> Cell.of(row, column)));
    }

    public boolean contains(int row, int column) {
        return step(row, column) != UNREACHED;
    }

    /**
     * The move that enters a cell from the start, or that leaves it for a goal: {@code N S E W}, the keypad's {@code 7 9 1 3}
     * for diagonal steps, or from {@code a} on for the special moves. It is {@code *} at an end, and {@code .} out of reach.
     */
    public char step(int row, int column) {
        String line = row >= top && row - top < steps.size() ? steps.get(row - top) : "";
        return column >= left && column - left < line.length() ? line.charAt(column - left) : UNREACHED;
    }

    /**
     * What the route of a cell costs, to four decimals. Infinite out of reach.
     *
     * @throws IllegalStateException if the job did not {@linkplain ReachJob#withDistances ask for distances}
     */
    public double distance(int row, int column) {
        if (count > 0 && distances.isEmpty()) {
            throw new IllegalStateException("the job did not ask for distances; add withDistances(true)");
        }
        return contains(row, column) ? distances.get(row - top)[column - left] : Double.POSITIVE_INFINITY;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reach reach
                && top == reach.top
                && left == reach.left
                && steps.equals(reach.steps)
                && Arrays.deepEquals(distances.toArray(), reach.distances.toArray());
    }

    @Override
    public int hashCode() {
        return Objects.hash(top, left, steps);
    }

    @Override
    public String toString() {
        return "Reach[count=" + count + "]";
    }
}
