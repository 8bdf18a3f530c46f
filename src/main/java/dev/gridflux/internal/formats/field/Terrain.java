package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.json.Bytes;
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

    /** The costs of four cells from this one on, at 16 bits each and the first lowest. */
    public long fourFrom(int cell) {
        long four = 0;
        if (cell >= 0 && cell + Long.BYTES <= costs.length) {
            four = Bytes.longAt(costs, cell) & 0xFFFF_FFFFL;
            four = (four | four << 16) & 0x0000_FFFF_0000_FFFFL;
            return (four | four << 8) & 0x00FF_00FF_00FF_00FFL;
        }
        for (int i = Math.max(0, -cell); i < 4 && cell + i < costs.length; i++) {
            four |= Byte.toUnsignedLong(costs[cell + i]) << (Character.SIZE * i);
        }
        return four;
    }

    /** A bit for each of 64 cells, set if it costs what its eight neighbours do. None is, if some are beyond the field. */
    public long evenFrom(int cell, int stride) {
        if (cell - stride - 1 < 0 || cell + stride + 65 > costs.length) {
            return 0;
        }
        long uneven = 0;
        for (int at = cell; at < cell + 64; at += 8) {
            long own = Bytes.longAt(costs, at);
            long differences = differences(own, at - stride) | differences(own, at) | differences(own, at + stride);
            uneven |= Bytes.marksAsBits(Bytes.nonZeroBytes(differences)) << (at - cell);
        }
        return ~uneven;
    }

    private long differences(long eight, int at) {
        return (eight ^ Bytes.longAt(costs, at - 1))
                | (eight ^ Bytes.longAt(costs, at))
                | (eight ^ Bytes.longAt(costs, at + 1));
    }
}
