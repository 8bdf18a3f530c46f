package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.Shelf;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.cost.CostSearch;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every job on a map has: the map as that job sees it, and the form of its routes.
 *
 * @param entry where the map is kept; null, as is {@code kept}, if the job has its own
 */
record MapJob(RouteMap map, PathForm form, @Nullable KeptMap kept, Shelf.@Nullable Entry entry) {
    private static final int LONGEST_NAME_BYTES = 512;
    private static final List<String> OF_A_KEEP_JOB = Stream.concat(
                    Problem.ENVELOPE.stream(), EscapeMembers.OF_THE_MAP.stream())
            .toList();

    static MapJob read(Fields fields, Limits limits) {
        fields.claim((long) Places.BYTES_PER_LISTED_BYTE * (fields.sizeBytes("avoid") + fields.sizeBytes("goals")));
        Field name = fields.optional("kept");
        MapJob job = name == null ? own(readMap(fields, limits)) : onKept(name, fields, limits);
        RouteMap map = job.map;
        int[] avoided = EscapeMembers.AVOID.read(fields, map.grid());
        PathForm form = requireNonNullElse(EscapeMembers.PATH.read(fields, map.grid()), PathForm.CELLS);
        return new MapJob(avoided == null ? map : map.avoiding(avoided), form, job.kept, job.entry);
    }

    static RouteMap readMap(Fields fields, Limits limits) {
        EscapeInput field = EscapeReader.read(fields, limits);
        if (field.isWeighted()) {
            CostSearch.requireFits(field.grid());
        }
        return RouteMap.of(field);
    }

    private static MapJob own(RouteMap map) {
        return new MapJob(map, PathForm.CELLS, null, null);
    }

    /** A job that carries its {@code keep} job cannot miss: if the field is dropped at once, the job has it for its own. */
    private static MapJob onKept(Field name, Fields fields, Limits limits) {
        for (String member : EscapeMembers.OF_THE_MAP) {
            if (fields.optional(member) != null) {
                throw Errors.invalid(member, member + " cannot be given together with kept, which already holds it");
            }
        }
        Keep carried = name.value().isObject() ? new Keep(keepJob(name, fields), limits) : null;
        if (carried == null && name.value().length() > LONGEST_NAME_BYTES) {
            throw name.expected("the name that the op keep gave");
        }
        Shelf.Entry entry = fields.shelf().get(carried == null ? name.string() : carried.name());
        if (entry != null && entry.item() instanceof KeptMap kept) {
            return new MapJob(kept.map, PathForm.CELLS, kept, entry);
        }
        if (carried != null) {
            return own(carried.kept.map);
        }
        throw JobException.of(
                ErrorCode.NOT_KEPT,
                "kept",
                "no field is kept as " + Errors.quote(name.string())
                        + "; send this job again with the keep job in place of the name. On Kafka, where a partition can"
                        + " move, use the op routes");
    }

    private static Fields keepJob(Field kept, Fields fields) {
        Fields job = fields.within(kept, OF_A_KEEP_JOB);
        if (!says(job.optional("op"), List.of("keep")) || !says(job.optional("problem"), EscapeProblem.NAMES)) {
            throw kept.expected("a name, or an escape job with the op keep");
        }
        return job;
    }

    private static boolean says(@Nullable Field member, List<String> words) {
        return member != null
                && member.value().isString()
                && member.value().length() <= LONGEST_NAME_BYTES
                && words.stream().anyMatch(member.string()::equalsIgnoreCase);
    }

    Router newRouter() {
        return new Router(map, kept, entry);
    }

    EscapeInput field() {
        return map.field();
    }

    /** Null unless there is a route and the field is weighted. */
    @Nullable
    Cost costOf(@Nullable Walk walk) {
        return walk != null && field().isWeighted() ? Cost.of(walk, field()) : null;
    }

    RouteFormat format() {
        return new RouteFormat(
                form, field().specialMoves(), map.grid().rows(), map.grid().columns());
    }
}
