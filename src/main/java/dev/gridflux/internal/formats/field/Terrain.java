package dev.gridflux.internal.formats.field;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * What entering each cell costs.
 *
 * @param costs unsigned, and by the grid's numbers. A blocked cell has 1, and the padding 0.
 * @param cheapest of the free cells, as is {@code dearest}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Terrain(byte[] costs, int cheapest, int dearest) {
    /** {@code present} are the costs that free cells have. */
    static Terrain of(byte[] costs, IntStream present) {
        IntSummaryStatistics range = present.summaryStatistics();
        return range.getCount() == 0 ? new Terrain(costs, 1, 1) : new Terrain(costs, range.getMin(), range.getMax());
    }
}
