package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.search.Landmarks;
import dev.gridflux.spi.Deadline;
import java.util.List;

/**
 * Landmarks for a map where steps are the only moves. Each gives {@link Slopes}, at a bit a cell, over the main part. Of the
 * distances only each tile's is kept: it merely picks the landmark, and any of them leads to a shortest route.
 */
public final class StepLandmarks implements Landmarks {
    /** A tile's distance is off by about this much, so a landmark must promise more to beat the Manhattan distance. */
    private static final int SLACK = 16;

    private final Tiles tiles;
    private final MainPart part;
    private final Slopes[] slopes;

    /** A tile's distances lie together. */
    private final int[] distances;

    public StepLandmarks(Tiles tiles, MainPart part, int count) {
        this.tiles = tiles;
        this.part = part;
        slopes = new Slopes[count];
        distances = new int[count * tiles.count()];
    }

    public static long bytesEach(Tiles tiles) {
        return (long) (Long.BYTES + Integer.BYTES) * tiles.count();
    }

    @Override
    public void measure(int index, int cell, Pages pages, Deadline deadline) {
        TileBfs search = new TileBfs(tiles, Move.STEPS, List.of(Span.of(cell)), false, pages);
        search.runToEnd(deadline);
        long odd = -(Tiles.ODD_CELLS >>> tiles.placeOf(cell) & 1);
        long[] secondBits = new long[tiles.count()];
        for (int tile = 0; tile < secondBits.length; tile++) {
            secondBits[tile] = search.distanceBits(1, tile) ^ (search.distanceBits(0, tile) & odd);
            distances[tile * slopes.length + index] = search.firstDistance(tile);
        }
        slopes[index] = new Slopes.ToLandmark(tiles, secondBits);
    }

    /** The landmark that bounds the distance between two places best, or -1 if the Manhattan distance does. */
    int best(int start, int goal) {
        if (!part.containsPlace(start) || !part.containsPlace(goal)) {
            return -1;
        }
        int best = -1;
        int most = SLACK
                + Math.abs(tiles.rowOf(start) - tiles.rowOf(goal))
                + Math.abs(tiles.columnOf(start) - tiles.columnOf(goal));
        for (int index = 0; index < slopes.length; index++) {
            int bound = Math.abs(fall(index, start, goal));
            best = bound > most ? index : best;
            most = Math.max(most, bound);
        }
        return best;
    }

    /** About how much nearer to a landmark the goal is than the start. */
    int fall(int index, int start, int goal) {
        return distances[(start >> 6) * slopes.length + index] - distances[(goal >> 6) * slopes.length + index];
    }

    Slopes slopes(int index) {
        return slopes[index];
    }
}
