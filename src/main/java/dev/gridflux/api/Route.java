package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.notation.Move;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answer to an {@link EscapeJob}: one of the shortest routes, or the fact that there is none. */
public final class Route {
    private static final int[] NO_CELLS = {};
    private static final int CELLS_SHOWN = 12;
    private static final int LEAST_BYTES_PER_CELL = "[1,1],".length();

    private final int length;
    private final double cost;
    private final boolean hasCost;
    private final @Nullable String reason;
    private final int[] coordinates;
    private final int[] waypoints;
    private final boolean isPartial;
    private final @Nullable String output;

    Route(Reading result, List<Move> specialMoves) {
        length = result.flag("solvable") ? whole(result.get("length")) : 0;
        JsonValue givenCost = result.optional("cost").orElse(null);
        hasCost = givenCost != null;
        cost = givenCost != null
                ? Double.parseDouble(givenCost.toString())
                : length == 0 ? Double.POSITIVE_INFINITY : length - 1;
        reason = result.optional("reason").map(Reading::string).orElse(null);
        coordinates = result.optional("steps").isPresent()
                ? follow(read(result.get("start")), result.string("steps"), specialMoves, length)
                : result.optional("path").map(path -> read(path, length)).orElse(NO_CELLS);
        waypoints = result.optional("waypoints").isEmpty()
                ? NO_CELLS
                : result.list("waypoints", Route::read).stream()
                        .flatMapToInt(IntStream::of)
                        .toArray();
        isPartial = result.optional("partial").map(JsonValue::isTrue).orElse(false);
        output = result.output().orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Route fromJson(Map<String, Object> members) {
        return new Route(Reading.of(members), List.of());
    }

    @com.fasterxml.jackson.annotation.JsonValue
    Map<String, Object> toJson() {
        return new Writing()
                .with("solvable", isSolvable())
                .with("reason", reason)
                .withIf(isSolvable(), "length", length)
                .withIf(hasCost, "cost", Writing.cost(cost))
                .withIf(isPartial, "partial", true)
                .withIf(waypoints.length > 0, "waypoints", waypoints())
                .withIf(coordinates.length > 0, "path", path())
                .with("output", output)
                .members;
    }

    private static int[] follow(int[] start, String steps, List<Move> specialMoves, int length) {
        if (steps.length() != length - 1) {
            throw new IllegalArgumentException("the result has " + steps.length() + " steps for " + length + " cells");
        }
        @Nullable Move[] byLetter = new Move['q'];
        for (char letter : (Move.LETTERS + Move.DIAGONAL_LETTERS).toCharArray()) {
            byLetter[letter] = Move.ofLetter(letter, specialMoves);
        }
        int[] coordinates = Arrays.copyOf(start, 2 * length);
        for (int i = 0, row = start[0], column = start[1]; i < length - 1; i++) {
            char letter = steps.charAt(i);
            Move move = letter < byLetter.length ? byLetter[letter] : null;
            if (move == null) {
                throw new IllegalArgumentException("the result has the step " + letter
                        + ", which is none of this job's moves; read it with a job that has the moves that were sent");
            }
            row += move.south();
            column += move.east();
            coordinates[2 * i + 2] = row;
            coordinates[2 * i + 3] = column;
        }
        return coordinates;
    }

    private static int[] read(JsonValue cell) {
        int[] coordinates = new int[2];
        if (!read(cell, coordinates, 0)) {
            throw new IllegalArgumentException("the result has " + cell.excerpt() + " in place of a cell");
        }
        return coordinates;
    }

    /** Returns whether the value is a cell. */
    private static boolean read(JsonValue cell, int[] coordinates, int at) {
        if (!cell.isArray()) {
            return false;
        }
        int count = 0;
        for (JsonValue number : cell.elements()) {
            if (count == 2) {
                return false;
            }
            coordinates[at + count++] = whole(number);
        }
        return count == 2;
    }

    private static int[] read(JsonValue path, int length) {
        if (!path.isArray() || length > path.length() / LEAST_BYTES_PER_CELL) {
            throw notCells(path, length);
        }
        int[] coordinates = new int[2 * length];
        int count = 0;
        for (JsonValue cell : path.elements()) {
            if (count == coordinates.length || !read(cell, coordinates, count)) {
                throw notCells(path, length);
            }
            count += 2;
        }
        if (count < coordinates.length) {
            throw notCells(path, length);
        }
        return coordinates;
    }

    private static int whole(JsonValue number) {
        return (int) Checks.range("a number in a route", Reading.number(number), 1, Integer.MAX_VALUE);
    }

    private static IllegalArgumentException notCells(JsonValue path, int length) {
        return new IllegalArgumentException("the result has " + path.excerpt() + " in place of " + length + " cells");
    }

    public boolean isSolvable() {
        return length > 0;
    }

    /** Why there is no route: {@code start_blocked}, {@code goal_blocked} or {@code unreachable}. Releases may add others. */
    public Optional<String> reason() {
        return Optional.ofNullable(reason);
    }

    /** The number of cells visited, both ends counted; 0 if there is no route. */
    public int length() {
        return length;
    }

    /** What its moves cost: their number, unless the job has diagonal steps or costs. Infinite if there is no route. */
    public double cost() {
        return cost;
    }

    /** The cells in order, unmodifiable. Empty if there is no route, or if the job asked for no path. */
    public List<Cell> path() {
        return new PathCells(coordinates);
    }

    /**
     * Cells of the route, first to last, to walk between in straight lines. Empty unless the job {@linkplain
     * EscapeJob#withWaypoints asked for them}.
     */
    public List<Cell> waypoints() {
        return new PathCells(waypoints);
    }

    /** Whether it ends short of its goal, at the {@linkplain EscapeJob#withNearest nearest cell} that can be reached. */
    public boolean isPartial() {
        return isPartial;
    }

    /** The answer in the text format, if the job was given as text. */
    public Optional<String> output() {
        return Optional.ofNullable(output);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Route route
                && length == route.length
                && Double.compare(cost, route.cost) == 0
                && Arrays.equals(coordinates, route.coordinates)
                && Arrays.equals(waypoints, route.waypoints)
                && Objects.equals(reason, route.reason)
                && isPartial == route.isPartial
                && Objects.equals(output, route.output);
    }

    @Override
    public int hashCode() {
        return Objects.hash(length, Arrays.hashCode(coordinates), output);
    }

    /** The length and the first few cells. */
    @Override
    public String toString() {
        if (!isSolvable()) {
            return reason == null ? "Route[none]" : "Route[none, " + reason + "]";
        }
        StringBuilder text = new StringBuilder("Route[length=").append(length);
        path().stream().limit(CELLS_SHOWN).forEach(cell -> text.append(' ').append(cell));
        return text.append(path().size() > CELLS_SHOWN ? " ...]" : "]").toString();
    }

    private static final class PathCells extends AbstractList<Cell> implements RandomAccess {
        private final int[] coordinates;

        PathCells(int[] coordinates) {
            this.coordinates = coordinates;
        }

        @Override
        public Cell get(int index) {
            Objects.checkIndex(index, size());
            return Cell.of(coordinates[2 * index], coordinates[2 * index + 1]);
        }

        @Override
        public int size() {
            return coordinates.length / 2;
        }
    }
}
