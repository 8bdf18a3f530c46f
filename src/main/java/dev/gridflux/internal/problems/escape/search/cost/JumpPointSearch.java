package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Jump point search (Harabor and Grastien), for diagonal steps where all cells cost the same.
 *
 * <p>Of the many equal routes it follows only those that go diagonally first, and then straight. Such a route turns only just
 * past the corner of a wall. So the search runs from corner to corner, 64 cells at a time, and only those wait in the frontier.
 * A run also ends when it is about as long as the way to it, so that a short route looks only at what is near.
 */
public final class JumpPointSearch extends CostSearch {
    private static final int WORK_PER_RUN = 12;
    private static final int WORK_PER_BLOCK = 2000;
    private static final int SHORTEST_LIMIT = 16;
    private static final int SOUTH = 0;
    private static final int NORTH = 1;
    private static final int EAST = 2;
    private static final int WEST = 3;

    private static final Move NONE = new Move(0, 0);
    private static final List<Move> STEPS =
            Stream.concat(Move.STEPS.stream(), Move.DIAGONALS.stream()).toList();

    /** The steps to run in, as bits: for each step or none, and for the free cells among the nine around. */
    private static final byte[] ONWARD = new byte[9 << 9];

    static {
        for (int i = 0; i < ONWARD.length; i++) {
            ONWARD[i] = onward(i >> 9 < 8 ? STEPS.get(i >> 9) : NONE, i & 511);
        }
    }

    private final Pages.Directory directory;
    private final long[][] blocks;
    private final int blocksAcross;
    private final @Nullable Rays prepared;

    /** The blocks in which changed cells make the prepared ones wrong. */
    private final BitSet changed = new BitSet(0);

    private int limit;

    public JumpPointSearch(RouteMap map, boolean backward, @Nullable Rays prepared, Pages pages) {
        super(map, backward, 64, pages);
        this.prepared = prepared;
        blocksAcross = Rays.blocksAcross(grid);
        directory = pages.directory(Rays.blockCount(grid));
        blocks = directory.entries;
        for (int i = 0; prepared != null && i < map.changes().size(); i++) {
            int cell = map.changes().cell(i);
            for (Move corner : Move.DIAGONALS) {
                changed.set(Rays.indexOf(
                        grid.rowOf(cell) + corner.south(), grid.columnOf(cell) + corner.east(), blocksAcross));
            }
        }
    }

    @Override
    long[] newPage(int firstCell) {
        long[] page = pages.take();
        Arrays.fill(page, 0, 64, Long.MAX_VALUE);
        return page;
    }

    @Override
    void mustStopAt(List<Span> cells) {
        BitSet copied = new BitSet();
        for (Span span : cells) {
            int row = grid.rowOf(span.from());
            for (int column = grid.columnOf(span.from()), end = column + span.size(); column < end; column++) {
                int index = Rays.indexOf(row, column, blocksAcross);
                if (!copied.get(index)) {
                    copied.set(index);
                    pages.count(Rays.BLOCK_BYTES);
                    directory.put(index, block(row, column).clone());
                }
                long[] block = blocks[index];
                block[Rays.SOUTH + (column & 63)] |= 1L << row;
                block[Rays.NORTH + (column & 63)] |= 1L << row;
                block[Rays.EAST + (row & 63)] |= 1L << column;
                block[Rays.WEST + (row & 63)] |= 1L << column;
            }
        }
    }

    @Override
    void expand(long[] page, int cell, int move, long cost) {
        int row = grid.rowOf(cell);
        int column = cell - row * grid.stride();
        limit = SHORTEST_LIMIT + (int) (cost / units.straight());
        int around = (int) ((map.freeFrom(cell - grid.stride() - 1) & 7)
                | (map.freeFrom(cell - 1) & 7) << 3
                | (map.freeFrom(cell + grid.stride() - 1) & 7) << 6);
        for (int steps = ONWARD[Math.min(move, 8) << 9 | around] & 0xFF; steps != 0; steps &= steps - 1) {
            run(Integer.numberOfTrailingZeros(steps), row, column, cost);
        }
    }

    /** A step is worth a run if it is legal, and goes on from the move or turns round the corner of a wall. */
    private static byte onward(Move move, int around) {
        int steps = 0;
        for (int i = 0; i < STEPS.size(); i++) {
            int down = STEPS.get(i).south();
            int across = STEPS.get(i).east();
            boolean isLegal = isSet(around, down, across) && isSet(around, down, 0) && isSet(around, 0, across);
            int sideDown = move.south() == 0 ? down : 0;
            int sideAcross = move.east() == 0 ? across : 0;
            boolean goesBack = down * move.south() < 0 || across * move.east() < 0;
            boolean turns = sideDown != 0 || sideAcross != 0;
            boolean isAtCorner = !isSet(around, sideDown - move.south(), sideAcross - move.east());
            steps |= isLegal && !goesBack && (!turns || isAtCorner || move.equals(NONE)) ? 1 << i : 0;
        }
        return (byte) steps;
    }

    private static boolean isSet(int around, int down, int across) {
        return (around & 1 << (3 * down + across + 4)) != 0;
    }

    /** The index of a step among the moves. */
    private static int step(int down, int across) {
        return across == 0
                ? (down > 0 ? SOUTH : NORTH)
                : down == 0 ? (across > 0 ? EAST : WEST) : 4 + (down + 1) + (across + 1) / 2;
    }

    private void run(int step, int row, int column, long cost) {
        if (step < 4) {
            stopAfter(length(step, row, column), step, row, column, cost);
        } else {
            runDiagonally(step, row, column, cost);
        }
    }

    private void stopAfter(int length, int step, int fromRow, int fromColumn, long cost) {
        if (length > 0) {
            int row = fromRow + length * south[step];
            int column = fromColumn + length * east[step];
            reach(grid.cell(row, column), row, column, cost + length * units.straight(), step);
        }
    }

    /** How far the next stop is in a straight direction, or 0 if that is a wall. */
    private int length(int step, int fromRow, int fromColumn) {
        work -= WORK_PER_RUN;
        int down = south[step];
        int across = east[step];
        int words = 64 * step + ((down == 0 ? fromRow : fromColumn) & 63);
        for (int length = 1; ; ) {
            int row = fromRow + length * down;
            int column = fromColumn + length * across;
            long[] block = block(row, column);
            int along = (down == 0 ? column : row) & 63;
            boolean ahead = down + across > 0;
            long stops = ahead ? block[words] >>> along : block[words] << (63 - along);
            if (stops != 0) {
                int more = ahead ? Long.numberOfTrailingZeros(stops) : Long.numberOfLeadingZeros(stops);
                return isFree(block, row + more * down, column + more * across) ? length + more : 0;
            }
            length += ahead ? 64 - along : along + 1;
            if (length > limit) {
                return length - 1;
            }
        }
    }

    /** A cell from which a straight run finds something is expanded at once, and so need not wait in the frontier. */
    private void runDiagonally(int step, int fromRow, int fromColumn, long fromCost) {
        int down = south[step];
        int across = east[step];
        int vertical = step(down, 0);
        int horizontal = step(0, across);
        int row = fromRow;
        int column = fromColumn;
        long cost = fromCost;
        for (int left = limit; isFree(row + down, column) && isFree(row, column + across); left--) {
            row += down;
            column += across;
            cost += units.diagonal();
            long[] block = block(row, column);
            if (!isFree(block, row, column)) {
                return;
            }
            int cell = grid.cell(row, column);
            // A cell that must be reached stops runs in every direction.
            if (left == 0 || (block[Rays.EAST + (row & 63)] & block[Rays.WEST + (row & 63)] & 1L << column) != 0) {
                reach(cell, row, column, cost, step);
                return;
            }
            int verticalLength = length(vertical, row, column);
            int horizontalLength = length(horizontal, row, column);
            if (verticalLength + horizontalLength > 0) {
                long[] page = page(cell);
                if (cost >= page[cell & 63] >> MOVE_BITS) {
                    return;
                }
                page[cell & 63] = cost << MOVE_BITS | step;
                stopAfter(verticalLength, vertical, row, column, cost);
                stopAfter(horizontalLength, horizontal, row, column, cost);
            }
        }
    }

    private boolean isFree(int row, int column) {
        return isFree(block(row, column), row, column);
    }

    private static boolean isFree(long[] block, int row, int column) {
        return (block[Rays.FREE + (row & 63)] & 1L << column) != 0;
    }

    private long[] block(int row, int column) {
        int index = Rays.indexOf(row, column, blocksAcross);
        long[] block = blocks[index];
        return block != null ? block : directory.put(index, newBlock(index));
    }

    private long[] newBlock(int index) {
        if (prepared != null && !changed.get(index)) {
            return prepared.block(index);
        }
        work -= WORK_PER_BLOCK;
        pages.count(Rays.BLOCK_BYTES);
        return Rays.newBlock(map, index);
    }

    @Override
    long paidFor(int move, int cell) {
        return move < Move.STEPS.size() ? units.straight() : units.diagonal();
    }
}
