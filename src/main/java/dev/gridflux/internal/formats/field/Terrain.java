package dev.gridflux.internal.formats.field;

import dev.gridflux.internal.json.Bytes;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What entering each cell costs.
 *
 * @param costs the low bytes, unsigned and by the grid's numbers. A blocked cell has 1, and the padding 0.
 * @param highBytes null unless a cost needs them
 * @param cheapest no free cell costs less, and none more than {@code dearest}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Terrain(byte[] costs, byte @Nullable [] highBytes, int cheapest, int dearest) {
    public static final int MOST_COST = 65_535;

    /** For costs of one byte. {@code present} are those that free cells have. */
    static Terrain of(byte[] costs, IntStream present) {
        IntSummaryStatistics range = present.summaryStatistics();
        return range.getCount() == 0
                ? new Terrain(costs, null, 1, 1)
                : new Terrain(costs, null, range.getMin(), range.getMax());
    }

    /** Takes the cost of each cell, row by row, and frees those of an all blocked grid that have one above 0. */
    static Terrain fill(BitGrid grid, char[] given) {
        byte[] low = new byte[grid.rows() * grid.stride()];
        byte[] high = null;
        int cheapest = MOST_COST;
        int dearest = 1;
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0, cell = grid.cell(row, 0); column < grid.columns(); column++, cell++) {
                int cost = given[row * grid.columns() + column];
                low[cell] = (byte) Math.max(1, cost);
                if (cost > 0) {
                    Bits.set(grid.words(), cell);
                    cheapest = Math.min(cheapest, cost);
                    dearest = Math.max(dearest, cost);
                }
                if (cost > 0xFF) {
                    high = high != null ? high : new byte[low.length];
                    high[cell] = (byte) (cost >> 8);
                }
            }
        }
        return new Terrain(low, high, Math.min(cheapest, dearest), dearest);
    }

    /** Every cell costs 1. */
    static Terrain level(BitGrid grid) {
        byte[] ones = new byte[grid.rows() * grid.stride()];
        for (int row = 0; row < grid.rows(); row++) {
            Arrays.fill(ones, grid.row(row).from(), grid.row(row).to(), (byte) 1);
        }
        return new Terrain(ones, null, 1, 1);
    }

    Terrain with(Changes changes) {
        IntSummaryStatistics range = IntStream.concat(
                        IntStream.of(cheapest, dearest),
                        IntStream.range(0, changes.size()).map(changes::cost))
                .filter(cost -> cost > 0)
                .summaryStatistics();
        byte[] low = costs.clone();
        byte[] high = highBytes != null ? highBytes.clone() : range.getMax() > 0xFF ? new byte[low.length] : null;
        for (int i = 0; i < changes.size(); i++) {
            low[changes.cell(i)] = (byte) Math.max(1, changes.cost(i));
            if (high != null) {
                high[changes.cell(i)] = (byte) (changes.cost(i) >> 8);
            }
        }
        boolean needsHigh = high != null && IntStream.range(0, high.length).anyMatch(cell -> high[cell] != 0);
        return new Terrain(low, needsHigh ? high : null, range.getMin(), range.getMax());
    }

    public int costOf(int cell) {
        return (costs[cell] & 0xFF) | (highBytes == null ? 0 : (highBytes[cell] & 0xFF) << 8);
    }

    long bytes() {
        return (highBytes == null ? 1L : 2L) * costs.length;
    }

    /** The costs of four cells from this one on, at 16 bits each and the first lowest. */
    public long fourFrom(int cell) {
        return fourFrom(costs, cell) | (highBytes == null ? 0 : fourFrom(highBytes, cell) << 8);
    }

    private static long fourFrom(byte[] costs, int cell) {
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
        return evenFrom(costs, cell, stride) & (highBytes == null ? -1 : evenFrom(highBytes, cell, stride));
    }

    private static long evenFrom(byte[] costs, int cell, int stride) {
        if (cell - stride - 1 < 0 || cell + stride + 65 > costs.length) {
            return 0;
        }
        long uneven = 0;
        for (int at = cell; at < cell + 64; at += 8) {
            long own = Bytes.longAt(costs, at);
            long differences = differences(costs, own, at - stride)
                    | differences(costs, own, at)
                    | differences(costs, own, at + stride);
            uneven |= Bytes.marksAsBits(Bytes.nonZeroBytes(differences)) << (at - cell);
        }
        return ~uneven;
    }

    private static long differences(byte[] costs, long eight, int at) {
        return (eight ^ Bytes.longAt(costs, at - 1))
                | (eight ^ Bytes.longAt(costs, at))
                | (eight ^ Bytes.longAt(costs, at + 1));
    }
}
