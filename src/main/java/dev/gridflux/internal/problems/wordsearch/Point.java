package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.grid.Grid;

/** A cell as a job names it. */
record Point(int x, int y) {
    static Point of(JobMember member) {
        int[] pair = member.pair("[x, y]");
        return new Point(pair[0], pair[1]);
    }

    void checkInside(Grid grid, String name, String memberName) {
        if (x < 0 || x >= grid.columns() || y < 0 || y >= grid.rows()) {
            throw Errors.invalid(
                    memberName, name + " " + this + " is outside the " + grid.columns() + "x" + grid.rows() + " grid");
        }
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }
}
