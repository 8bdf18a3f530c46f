package dev.gridflux.internal.problems.escape.search.tiles;

import static dev.gridflux.internal.problems.escape.search.tiles.TileGrid.EAST_EDGE;
import static dev.gridflux.internal.problems.escape.search.tiles.TileGrid.WEST_EDGE;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.List;

/**
 * A breadth-first search that its caller advances one distance at a time. The frontier is a list of tiles, each with
 * its cells at that distance.
 *
 * <p>Steps go both ways, so the distance modulo 3 tells which neighbour is nearer to the start. A cell with no nearer
 * neighbour was reached by a jump, and each jump has a plane of bits for the cells that it reached. Used by one thread.
 */
final class TileBfs {
    private static final int FIRST_JUMP = Move.STEPS.size();
    private static final int TILES_BETWEEN_CHECKS = 16_384;

    private final TileGrid grid;
    private final List<Move> moves;
    private final long[][] byDistance;
    private final long[][] byJump;

    /** Free cells that have not been reached. */
    private final long[] open;

    /** A bit for each tile that {@link #clear} must restore. */
    private final long[] changed;

    /** The next frontier, and the list of its tiles. */
    private final long[] reached;

    private final int[] reachedTiles;
    private int reachedCount;

    private final int[] frontierTiles;
    private final long[] frontierCells;
    private int size;
    private int distance;
    private int unchecked;

    /** {@code moves} are the steps, then the jumps. */
    TileBfs(TileGrid grid, List<Move> moves) {
        this.grid = grid;
        this.moves = moves;
        open = grid.copyOfTiles();
        byDistance = Bits.planes(3, open.length);
        byJump = Bits.planes(moves.size() - FIRST_JUMP, open.length);
        changed = new long[open.length / 64 + 1];
        reached = new long[open.length];
        reachedTiles = new int[open.length + 1];
        frontierTiles = new int[open.length];
        frontierCells = new long[open.length];
    }

    /** How many times the bytes of its grid a search takes. */
    static int planes(int jumps) {
        return 7 + jumps;
    }

    /** Forgets the cells that were reached. */
    void clear() {
        for (int group = 0; group < changed.length; group++) {
            for (long tiles = changed[group]; tiles != 0; tiles &= tiles - 1) {
                int tile = (group << 6) + Long.numberOfTrailingZeros(tiles);
                open[tile] = grid.free(tile);
                byDistance[0][tile] = byDistance[1][tile] = byDistance[2][tile] = 0;
                for (long[] landings : byJump) {
                    landings[tile] = 0;
                }
            }
            changed[group] = 0;
        }
    }

    /** Until the next {@link #clear}. */
    void block(int cell) {
        Bits.clear(open, cell);
        Bits.set(changed, cell >> 6);
    }

    /** Makes the open cells of a span the frontier, at distance 0. */
    void start(Span span) {
        for (int i = 0; i < span.size(); i++) {
            int cell = grid.cell(span, i);
            reachedCount = reach(reachedCount, cell >> 6, 1L << cell);
        }
        settle(0);
    }

    void start(int cell) {
        reachedCount = reach(0, cell >> 6, 1L << cell);
        settle(0);
    }

    void advance(Deadline deadline) {
        unchecked += size * (1 + byJump.length);
        if (unchecked >= TILES_BETWEEN_CHECKS) {
            deadline.check();
            unchecked = 0;
        }
        for (int jump = 0; jump < byJump.length; jump++) {
            jump(moves.get(FIRST_JUMP + jump), byJump[jump]);
        }
        step();
        settle(distance + 1);
    }

    int distance() {
        return distance;
    }

    /** The number of tiles in the frontier; 0 once the search has ended. */
    int size() {
        return size;
    }

    int tile(int index) {
        return frontierTiles[index];
    }

    long cells(int index) {
        return frontierCells[index];
    }

    /** The free cells of a tile that have not been reached. */
    long open(int tile) {
        return open[tile];
    }

    private void settle(int newDistance) {
        long[] marks = byDistance[newDistance % 3];
        for (int i = 0; i < reachedCount; i++) {
            int tile = reachedTiles[i];
            long cells = reached[tile];
            reached[tile] = 0;
            marks[tile] |= cells;
            Bits.set(changed, tile);
            frontierTiles[i] = tile;
            frontierCells[i] = cells;
        }
        distance = newDistance;
        size = reachedCount;
        reachedCount = 0;
    }

    private void step() {
        int across = grid.across();
        int listed = reachedCount;
        for (int i = 0; i < size; i++) {
            int tile = frontierTiles[i];
            long cells = frontierCells[i];
            long within = ((cells & ~EAST_EDGE) << 1) | ((cells & ~WEST_EDGE) >>> 1) | (cells << 8) | (cells >>> 8);
            listed = reach(listed, tile, within);
            listed = reach(listed, tile + 1, (cells & EAST_EDGE) >>> 7);
            listed = reach(listed, tile - 1, (cells & WEST_EDGE) << 7);
            listed = reach(listed, tile + across, cells >>> 56);
            listed = reach(listed, tile - across, cells << 56);
        }
        reachedCount = listed;
    }

    /** A jump takes the cells of a tile to four tiles at most: a square of two by two. */
    private void jump(Move move, long[] landings) {
        int across = grid.across();
        int offset = (move.south() >> 3) * across + (move.east() >> 3);
        int down = 8 * (move.south() & 7);
        int right = move.east() & 7;
        long staying = WEST_EDGE * (0xFF >> right);
        long upper = -1L << down;
        int listed = reachedCount;
        for (int i = 0; i < size; i++) {
            int tile = frontierTiles[i] + offset;
            long cells = Long.rotateLeft(frontierCells[i], down);
            long west = (cells & staying) << right;
            long east = (cells & ~staying) >>> (8 - right);
            listed = land(listed, landings, tile, west & upper);
            listed = land(listed, landings, tile + 1, east & upper);
            listed = land(listed, landings, tile + across, west & ~upper);
            listed = land(listed, landings, tile + across + 1, east & ~upper);
        }
        reachedCount = listed;
    }

    private int land(int listed, long[] landings, int tile, long cells) {
        if (tile < 0 || tile >= open.length) {
            return listed;
        }
        long fresh = open[tile] & cells;
        if (fresh == 0) {
            return listed;
        }
        landings[tile] |= fresh;
        return reach(listed, tile, fresh);
    }

    /** Adds those of the cells that are open to the next frontier. Takes the length of its list, and returns the new one. */
    private int reach(int listed, int tile, long cells) {
        long fresh = open[tile] & cells;
        if (fresh == 0) {
            return listed;
        }
        open[tile] ^= fresh;
        long before = reached[tile];
        reached[tile] = before | fresh;
        reachedTiles[listed] = tile;
        return listed + (Long.numberOfTrailingZeros(before) >>> 6);
    }

    /** The walk from the start to a cell that was reached at this distance. */
    Walk walkTo(int end, int endDistance) {
        byte[] taken = new byte[endDistance];
        int row = grid.rowOf(end);
        int column = grid.columnOf(end);
        for (int at = endDistance - 1; at >= 0; at--) {
            taken[at] = (byte) moveInto(row, column, byDistance[at % 3]);
            row -= moves.get(taken[at]).south();
            column -= moves.get(taken[at]).east();
        }
        return new Walk(row, column, moves, taken);
    }

    private int moveInto(int row, int column, long[] nearer) {
        for (int move = 0; move < FIRST_JUMP; move++) {
            Move step = moves.get(move);
            if (Bits.isSet(nearer, grid.cell(row - step.south(), column - step.east()))) {
                return move;
            }
        }
        int jump = 0;
        while (!Bits.isSet(byJump[jump], grid.cell(row, column))) {
            jump++;
        }
        return FIRST_JUMP + jump;
    }
}
