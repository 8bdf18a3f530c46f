package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.JobMember;

/** A job's member {@code path}: how its result shows the route. */
public enum PathForm {
    NONE,
    CELLS,
    STEPS,
    WAYPOINTS;

    public static PathForm read(JobMember path) {
        return switch (path.word()) {
            case "true" -> CELLS;
            case "false" -> NONE;
            case "steps" -> STEPS;
            case "waypoints" -> WAYPOINTS;
            default -> throw path.expected("true or false, \"steps\" or \"waypoints\"");
        };
    }
}
