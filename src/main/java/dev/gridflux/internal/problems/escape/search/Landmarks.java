package dev.gridflux.internal.problems.escape.search;

import dev.gridflux.internal.problems.Pages;
import dev.gridflux.spi.Deadline;

/**
 * A table of every cell's distance to a few others, the landmarks. A route is at least as long as its ends' distances to
 * any landmark differ, and nearly that long if one end lies on the way from the other to the landmark. Blocking cells never
 * shortens a route, so the table holds for any job's view of its map.
 */
public interface Landmarks {
    /** Fills one column of the table. The first is filled alone, and the others may be filled at the same time. */
    void measure(int index, int cell, Pages pages, Deadline deadline);
}
