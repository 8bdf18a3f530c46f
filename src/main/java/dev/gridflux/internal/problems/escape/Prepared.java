package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.search.Landmarks;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.cost.CostLandmarks;
import dev.gridflux.internal.problems.escape.search.cost.Rays;
import dev.gridflux.internal.problems.escape.search.steps.MainPart;
import dev.gridflux.internal.problems.escape.search.steps.StepLandmarks;
import dev.gridflux.internal.problems.escape.search.steps.Tiles;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Tables that make the routes on one map quicker to find, and never change what they cost. Not changed once they are made.
 *
 * @param bytes what they take
 */
record Prepared(
        @Nullable MainPart part,
        @Nullable StepLandmarks steps,
        @Nullable CostLandmarks costs,
        @Nullable Rays rays,
        long bytes) {
    static final Prepared NOTHING = new Prepared(null, null, null, null, 0);

    /**
     * Those that hold for a view of their map. Blocked and dearer cells, and a larger unit, leave every bound true. Parts and
     * tables of steps do not survive an opened cell, and rays no larger unit.
     */
    Prepared seenBy(RouteMap view) {
        return new Prepared(
                view.opensCells() ? null : part,
                view.opensCells() ? null : steps,
                costs == null ? null : costs.seenBy(view),
                view.unitSize() > 1 ? null : rays,
                bytes);
    }

    /** Which tables to make. */
    record Plan(RouteMap map, boolean hasRays, int landmarks, long bytes) {
        private static final int MOST_LANDMARKS = 24;

        /** A jump point search looks at so few cells that choosing among more would cost what it spares. */
        private static final int MOST_LANDMARKS_WITH_RAYS = 8;

        /** The best that fits the room, with the landmarks that this much {@linkplain Search#SLICE work} pays for. */
        static Plan within(RouteMap map, long roomBytes, long work) {
            Tiles tiles = new Tiles(map);
            if (!tiles.suitMap()) {
                return new Plan(map, false, 0, 0);
            }
            boolean hasRays = Rays.suit(map) && Rays.bytesFor(map.grid()) <= roomBytes;
            long rayBytes = hasRays ? Rays.bytesFor(map.grid()) : 0;
            long each = map.countsMoves() ? StepLandmarks.bytesEach(tiles) : CostLandmarks.bytesEach(map);
            long count = Math.min(
                    Math.min((roomBytes - rayBytes - MainPart.bytesFor(tiles)) / each, work / workPerLandmark(map)),
                    hasRays ? MOST_LANDMARKS_WITH_RAYS : MOST_LANDMARKS);
            return count < 2
                    ? new Plan(map, hasRays, 0, rayBytes)
                    : new Plan(map, hasRays, (int) count, rayBytes + MainPart.bytesFor(tiles) + count * each);
        }

        static long workPerLandmark(RouteMap map) {
            return Search.SLICE + map.grid().cellCount() * (map.countsMoves() ? 3 : 15);
        }

        Prepared make(TaskThread thread) {
            Rays rays = hasRays ? new Rays(map, thread) : null;
            Tiles tiles = new Tiles(map);
            MainPart part = landmarks == 0 ? null : new MainPart(tiles, thread);
            if (part == null || part.cellNear(0, 0) < 0) {
                return new Prepared(null, null, null, rays, bytes);
            }
            StepLandmarks steps = map.countsMoves() ? new StepLandmarks(tiles, part, landmarks) : null;
            CostLandmarks costs = map.countsMoves() ? null : new CostLandmarks(map, landmarks);
            Landmarks table = steps != null ? steps : requireNonNull(costs);
            measure(table, 0, part, thread);
            AtomicInteger next = new AtomicInteger(1);
            thread.share(landmarks - 1, own -> {
                for (int index; (index = next.getAndIncrement()) < landmarks; ) {
                    measure(table, index, part, own);
                }
            });
            return new Prepared(part, steps, costs, rays, bytes);
        }

        /** Landmarks are spaced evenly round the edge of the main part, where most routes point at one. */
        private void measure(Landmarks table, int index, MainPart part, TaskThread thread) {
            double sides = 4.0 * index / landmarks;
            double down = Math.min(1, Math.max(0, 1.5 - Math.abs(sides - 2.5)));
            double across = Math.min(1, Math.max(0, 1.5 - Math.abs(sides - 1.5)));
            int cell = part.cellNear(
                    (int) (down * map.grid().rows()), (int) (across * map.grid().columns()));
            thread.<@Nullable Void>search(pages -> {
                table.measure(index, cell, pages, thread);
                return null;
            });
        }
    }
}
