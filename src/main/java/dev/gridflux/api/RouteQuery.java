package dev.gridflux.api;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The two ends of one of the routes that a {@link RoutesJob} asks for. */
public final class RouteQuery {
    private final @Nullable Cell start;
    private final @Nullable Cell goal;

    private RouteQuery(@Nullable Cell start, @Nullable Cell goal) {
        this.start = start;
        this.goal = goal;
    }

    /** A null start is anywhere in the first row, and a null goal anywhere in the last. */
    public static RouteQuery of(@Nullable Cell start, @Nullable Cell goal) {
        return new RouteQuery(start, goal);
    }

    public Optional<Cell> start() {
        return Optional.ofNullable(start);
    }

    public Optional<Cell> goal() {
        return Optional.ofNullable(goal);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RouteQuery query
                && Objects.equals(start, query.start)
                && Objects.equals(goal, query.goal);
    }

    @Override
    public int hashCode() {
        return Objects.hash(start, goal);
    }

    // Members writes this into the job.
    @Override
    public String toString() {
        return "{" + member("start", start) + (start != null && goal != null ? "," : "") + member("goal", goal) + "}";
    }

    private static String member(String name, @Nullable Cell cell) {
        return cell == null ? "" : "\"" + name + "\":[" + cell.row() + "," + cell.column() + "]";
    }
}
