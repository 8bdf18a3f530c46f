package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Changes;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.problems.escape.EscapeMembers.Role;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.route.Waypoints;
import dev.gridflux.internal.problems.escape.search.cost.CostSearch;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every job on a map has: the map as that job sees it, and the form of its routes.
 *
 * @param takesNearest whether a route may end short of a goal that it cannot reach
 * @param entry where the map is kept; null, as is {@code kept}, if the job has its own
 */
record MapJob(
        RouteMap map,
        PathForm form,
        boolean takesNearest,
        @Nullable KeptMap kept,
        KeptStore.@Nullable Entry entry) {
    private static final int LONGEST_NAME_BYTES = 512;
    private static final int[] NO_CELLS = {};

    private static final List<String> OF_A_KEEP_JOB = Stream.concat(
                    Problem.ENVELOPE.stream(), EscapeMembers.names(Role.MAP, Role.NAME, Role.CHANGE).stream())
            .toList();

    /** Where a job's map comes from. */
    private record Source(RouteMap map, @Nullable KeptMap kept, KeptStore.@Nullable Entry entry) {}

    static MapJob read(JobMembers members, Limits limits) {
        long listedBytes = (long) members.sizeBytes("avoid") + members.sizeBytes("goals") + members.sizeBytes("set");
        members.claim(CellMembers.BYTES_PER_LISTED_BYTE * listedBytes);
        JobMember name = members.optional("kept");
        Source source = name == null ? new Source(readMap(members, limits), null, null) : onKept(name, members, limits);
        BitGrid grid = source.map.grid();
        Changes changes = listedBytes == 0
                ? Changes.NONE
                : Changes.of(
                        requireNonNullElse(EscapeMembers.SET.read(members, grid), NO_CELLS),
                        requireNonNullElse(EscapeMembers.AVOID.read(members, grid), NO_CELLS));
        if (changes.areWeighted()) {
            CostSearch.requireFits(grid);
        }
        return new MapJob(
                source.map.seenWith(changes, requireNonNullElse(EscapeMembers.SIZE.read(members, grid), 1)),
                requireNonNullElse(EscapeMembers.PATH.read(members, grid), PathForm.CELLS),
                requireNonNullElse(EscapeMembers.NEAREST.read(members, grid), false),
                source.kept,
                source.entry);
    }

    static RouteMap readMap(JobMembers members, Limits limits) {
        EscapeInput field = EscapeReader.read(members, limits);
        if (field.isWeighted()) {
            CostSearch.requireFits(field.grid());
        }
        return RouteMap.of(field);
    }

    /** A job that carries its {@code keep} job cannot miss: if the field is dropped at once, the job has it for its own. */
    private static Source onKept(JobMember name, JobMembers members, Limits limits) {
        for (String member : EscapeMembers.OF_THE_MAP) {
            if (members.optional(member) != null) {
                throw Errors.invalid(member, member + " cannot be given together with kept, which already holds it");
            }
        }
        Keep carried = name.value().isObject() ? new Keep(keepJob(name, members), limits) : null;
        if (carried == null && name.value().length() > LONGEST_NAME_BYTES) {
            throw name.expected("the name that the op keep gave");
        }
        KeptStore.Entry entry = members.store().get(carried == null ? name.string() : carried.name());
        if (entry != null && entry.item() instanceof KeptMap kept) {
            return new Source(kept.map, kept, entry);
        }
        if (carried != null) {
            return new Source(carried.kept.map, null, null);
        }
        throw JobException.of(
                ErrorCode.NOT_KEPT,
                "kept",
                "no field is kept as " + Errors.quote(name.string())
                        + "; send this job again with the keep job in place of the name. On Kafka, where a partition can"
                        + " move, use the op routes");
    }

    private static JobMembers keepJob(JobMember kept, JobMembers members) {
        JobMembers job = members.within(kept, OF_A_KEEP_JOB);
        if (!says(job.optional("op"), List.of("keep")) || !says(job.optional("problem"), EscapeProblem.NAMES)) {
            throw kept.expected("a name, or an escape job with the op keep");
        }
        return job;
    }

    private static boolean says(@Nullable JobMember member, List<String> words) {
        return member != null && words.contains(member.word());
    }

    Router newRouter() {
        return new Router(map, kept, entry);
    }

    EscapeInput field() {
        return map.field();
    }

    /** The ends that a job or one of its queries gives. */
    Ends ends(JobMembers members) {
        Ends ends = CellMembers.ends(members, map);
        if (takesNearest && !ends.hasOneGoalCell()) {
            throw Errors.invalid("nearest", "nearest needs one goal to be near to");
        }
        return ends;
    }

    RouteSummary summaryOf(Router.Found found, Ends ends, Deadline deadline) {
        Walk walk = found.walk();
        if (walk == null) {
            return new RouteSummary(0, null, found.reason(), 0, null);
        }
        return new RouteSummary(
                walk.length(),
                map.isWeighted() ? Cost.of(walk, map) : null,
                null,
                takesNearest ? map.grid().squaredDistance(ends.goal().from(), walk.lastRow(), walk.lastColumn()) : 0,
                form == PathForm.WAYPOINTS ? Waypoints.of(walk, map, deadline) : null);
    }

    RouteFormat format() {
        return new RouteFormat(
                form, field().specialMoves(), map.grid().rows(), map.grid().columns());
    }
}
