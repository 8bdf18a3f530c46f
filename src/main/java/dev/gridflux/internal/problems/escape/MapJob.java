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
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.cost.CostSearch;
import org.jspecify.annotations.Nullable;

/**
 * What every job on a map has: the map as that job sees it, and the form of its routes.
 *
 * @param entry where the map is kept; null, as is {@code kept}, if the job has its own
 */
record MapJob(RouteMap map, PathForm form, @Nullable KeptMap kept, Shelf.@Nullable Entry entry) {
    private static final int LONGEST_NAME_BYTES = 512;

    static MapJob read(Fields fields, Limits limits) {
        fields.claim((long) Places.BYTES_PER_LISTED_BYTE * (fields.sizeBytes("avoid") + fields.sizeBytes("goals")));
        Field name = fields.optional("kept");
        Shelf.Entry entry = name == null ? null : find(name, fields);
        KeptMap kept = entry != null && entry.item() instanceof KeptMap found ? found : null;
        if (name != null && kept == null) {
            throw JobException.of(
                    ErrorCode.NOT_KEPT,
                    "kept",
                    "no field is kept as " + Errors.quote(name.string())
                            + "; send it with the op keep, and then this job again");
        }
        RouteMap map = kept != null ? kept.map : readMap(fields, limits);
        int[] avoided = EscapeMembers.AVOID.read(fields, map.grid());
        PathForm form = requireNonNullElse(EscapeMembers.PATH.read(fields, map.grid()), PathForm.CELLS);
        return new MapJob(avoided == null ? map : map.avoiding(avoided), form, kept, entry);
    }

    static RouteMap readMap(Fields fields, Limits limits) {
        EscapeInput field = EscapeReader.read(fields, limits);
        if (field.isWeighted()) {
            CostSearch.requireFits(field.grid());
        }
        return RouteMap.of(field);
    }

    private static Shelf.@Nullable Entry find(Field name, Fields fields) {
        for (String member : EscapeMembers.OF_THE_MAP) {
            if (fields.optional(member) != null) {
                throw Errors.invalid(member, member + " cannot be given together with kept, which already holds it");
            }
        }
        if (name.value().length() > LONGEST_NAME_BYTES) {
            throw name.expected("the name that the op keep gave");
        }
        return fields.shelf().get(name.string());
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
