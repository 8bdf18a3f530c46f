package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.field.Span;
import java.util.List;

/** Where a route may start, and where it may end: a row, a cell, or any of several cells. */
public record Ends(Span start, List<Span> goals) {
    /** The first goal. */
    public Span goal() {
        return goals.get(0);
    }

    public boolean hasOneGoalCell() {
        return goals.size() == 1 && goal().size() == 1;
    }

    public boolean areCells() {
        return start.size() == 1 && hasOneGoalCell();
    }
}
