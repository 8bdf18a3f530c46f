package dev.gridflux.internal.problems.escape.search.steps;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * Breadth-first search by steps and jumps. The frontier is a list of tiles, each with its cells at the current distance.
 *
 * <p>Steps go both ways, so the distance modulo 4 tells which neighbour is nearer to the hub. A cell with no nearer
 * neighbour was reached by a jump, whose number it holds.
 */
public final class TileBfs implements Search.Exploration {
    private static final int FIRST_JUMP = Move.STEPS.size();
    private static final int WORK_PER_TILE = 12;

    // A page has these ten words for each of eight tiles. Open cells are free and not reached.
    private static final int FREE = 0;
    private static final int OPEN = 8;
    private static final int NEXT_FRONTIER = 16;
    private static final int DISTANCE_BITS = 24;

    private static final int FURTHEST = 40;
    private static final int JUMP_BITS = 48;

    private final Tiles tiles;
    private final int tileCount;
    private final Pages pages;
    private final Pages.Directory directory;
    private final long[][] pagesByGroup;
    private final List<Move> moves;
    private final List<TileShift> shifts;
    private final List<Span> hub;
    private final boolean backward;
    private final IntUnaryOperator furthest;
    private final Trail trail;

    private int[] reachedTiles = new int[64];
    private int reachedCount;
    private int[] frontierTiles = new int[64];
    private long[] frontierCells = new long[64];
    private int size;
    private boolean hasLeftOut;
    private int distance = -1;

    /** If it runs {@code backward}, it finds the routes to the hub. */
    public TileBfs(Tiles tiles, List<Span> hub, boolean backward, Pages pages) {
        this(tiles, tiles.map.straightMoves(), hub, backward, tile -> Integer.MAX_VALUE, pages);
    }

    /** {@code moves} are the steps, then any jumps. It goes on from a tile only up to the distance that {@code furthest} gives for it. */
    TileBfs(Tiles tiles, List<Move> moves, List<Span> hub, boolean backward, IntUnaryOperator furthest, Pages pages) {
        this.furthest = furthest;
        this.tiles = tiles;
        tileCount = tiles.count();
        this.pages = pages;
        this.hub = hub;
        this.backward = backward;
        this.moves = backward ? Trail.reversingJumps(moves, FIRST_JUMP) : moves;
        shifts = TileShift.of(this.moves.subList(FIRST_JUMP, moves.size()), tiles.across);
        trail = new Trail(pages);
        directory = pages.directory(tiles.count() >> 3);
        pagesByGroup = directory.entries;
        for (Span span : hub) {
            for (int cell = span.from(); cell < span.to(); cell++) {
                int bitIndex = tiles.bitIndexOf(cell);
                makeRoom(1);
                reachedCount = reach(reachedCount, bitIndex >> 6, 1L << bitIndex, 0);
            }
        }
        settle();
    }

    @Override
    public boolean advance(int work) {
        for (int left = work; left > 0 && size > 0; ) {
            left -= spread();
        }
        return size > 0;
    }

    /** Goes one move further, and returns the work that this took. */
    int spread() {
        int work = WORK_PER_TILE * size * (1 + moves.size() - FIRST_JUMP);
        for (TileShift shift : shifts) {
            spread(shift);
        }
        settle();
        return work;
    }

    /** The number of tiles in the frontier; 0 once the search has ended. */
    int size() {
        return size;
    }

    boolean hasLeftOut() {
        return hasLeftOut;
    }

    int distance() {
        return distance;
    }

    /** The bit index of a cell of the frontier that the other search has reached, or -1. */
    int meeting(TileBfs other) {
        for (int i = 0; i < size; i++) {
            long both = frontierCells[i] & other.reached(frontierTiles[i]);
            if (both != 0) {
                return (frontierTiles[i] << 6) + Long.numberOfTrailingZeros(both);
            }
        }
        return -1;
    }

    long reached(int tile) {
        return peek(FREE, tile) & ~peek(OPEN, tile);
    }

    /** The first or the second bit of the distances in a tile. */
    long distanceBits(int bit, int tile) {
        return peek(DISTANCE_BITS + 8 * bit, tile);
    }

    int frontierTile(int index) {
        return frontierTiles[index];
    }

    @Override
    public boolean hasSettled(int cell) {
        int bitIndex = tiles.bitIndexOf(cell);
        return (reached(bitIndex >> 6) & (1L << bitIndex)) != 0;
    }

    @Override
    public void forEachSettled(IntConsumer visitor) {
        for (int group : directory.indexes()) {
            for (int tile = 8 * group; tile < 8 * group + 8; tile++) {
                int corner = tiles.map.grid().cell(tiles.rowOf(tile << 6), tiles.columnOf(tile << 6));
                for (long cells = reached(tile); cells != 0; cells &= cells - 1) {
                    int bit = Long.numberOfTrailingZeros(cells);
                    visitor.accept(corner + tiles.map.grid().cell(bit >> 3, bit & 7));
                }
            }
        }
    }

    private void settle() {
        if (frontierCells.length < reachedCount) {
            frontierCells = new long[2 * reachedCount];
        }
        int[] emptied = frontierTiles;
        frontierTiles = reachedTiles;
        reachedTiles = emptied;
        size = reachedCount;
        reachedCount = 0;
        distance++;
        long low = -(distance & 1);
        long high = -(distance >> 1 & 1);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            long[] page = pagesByGroup[frontierTiles[i] >> 3];
            int at = frontierTiles[i] & 7;
            long cells = page[NEXT_FRONTIER + at];
            page[NEXT_FRONTIER + at] = 0;
            page[DISTANCE_BITS + at] |= cells & low;
            page[DISTANCE_BITS + 8 + at] |= cells & high;
            frontierCells[kept] = cells;
            frontierTiles[kept] = frontierTiles[i];
            kept += (distance - 1 - (int) page[FURTHEST + at]) >>> 31;
        }
        hasLeftOut |= kept < size;
        size = kept;
    }

    private void spread(TileShift shift) {
        makeRoom(size);
        int count = reachedCount;
        int offset = shift.offset();
        int jump = shift.jump();
        int jumpTurn = shift.jumpTurn();
        long jumpMask = shift.jumpMask();
        int stepTurn = shift.stepTurn();
        long stepMask = shift.stepMask();
        int[] fromTiles = frontierTiles;
        long[] fromCells = frontierCells;
        for (int i = 0, end = size; i < end; i++) {
            long stepped =
                    offset == 0 ? Tiles.around(fromCells[i]) : Long.rotateLeft(fromCells[i], stepTurn) & stepMask;
            long moved = stepped | (Long.rotateLeft(fromCells[i], jumpTurn) & jumpMask);
            if (moved != 0) {
                count = reach(count, fromTiles[i] + offset, moved, jump);
            }
        }
        reachedCount = count;
    }

    private void makeRoom(int more) {
        if (reachedTiles.length <= reachedCount + more) {
            pages.count((long) Long.BYTES * (2 * (reachedCount + more) - reachedTiles.length));
            reachedTiles = Arrays.copyOf(reachedTiles, 2 * (reachedCount + more));
        }
    }

    /** Adds those of the cells that are open to the next frontier, which has so many tiles, and returns how many it then has. */
    private int reach(int count, int tile, long cells, int jump) {
        if (tile < 0 || tile >= tileCount) {
            return count;
        }
        long[] page = pagesByGroup[tile >> 3];
        page = page != null ? page : newPage(tile & ~7);
        int at = tile & 7;
        long fresh = page[OPEN + at] & cells;
        if (fresh == 0) {
            return count;
        }
        long before = page[NEXT_FRONTIER + at];
        page[OPEN + at] ^= fresh;
        page[NEXT_FRONTIER + at] = before | fresh;
        for (int bits = jump; bits != 0; bits &= bits - 1) {
            page[JUMP_BITS + 8 * Integer.numberOfTrailingZeros(bits) + at] |= fresh;
        }
        reachedTiles[count] = tile;
        // One more if the tile was empty: only an empty word counts 64 zeros.
        return count + (Long.numberOfTrailingZeros(before) >>> 6);
    }

    private long[] newPage(int firstTile) {
        long[] page = directory.put(firstTile >> 3, pages.take());
        tiles.read(firstTile, page, FREE);
        System.arraycopy(page, FREE, page, OPEN, 8);
        Arrays.fill(page, NEXT_FRONTIER, page.length, 0);
        for (int i = 0; i < 8; i++) {
            page[FURTHEST + i] = furthest.applyAsInt(firstTile + i);
        }
        return page;
    }

    private long peek(int kind, int tile) {
        long[] page = pagesByGroup[tile >> 3];
        return page == null ? 0 : page[kind + (tile & 7)];
    }

    @Override
    public Walk routeOf(int cell) {
        int bitIndex = tiles.bitIndexOf(cell);
        Span only = hub.get(0);
        int end = walkBack(
                bitIndex,
                trail,
                (steps, row, column) -> only.contains(tiles.map.grid().cell(row, column)));
        int first = backward ? bitIndex : end;
        return trail.toWalk(tiles.rowOf(first), tiles.columnOf(first), tiles.map.straightMoves(), FIRST_JUMP);
    }

    @FunctionalInterface
    interface HubTest {
        boolean isAtHub(int movesMade, int row, int column);
    }

    /** Adds the moves between a reached cell and the hub, in the order of the route. Returns the hub's bit index. */
    int walkBack(int bitIndex, Trail route, HubTest hubTest) {
        int row = tiles.rowOf(bitIndex);
        int column = tiles.columnOf(bitIndex);
        int left = bits(DISTANCE_BITS, 2, bitIndex);
        for (int made = 0; !hubTest.isAtHub(made, row, column); made++) {
            int move = moveInto(row, column, --left & 3);
            route.add(backward ? Trail.opposite(move, FIRST_JUMP) : move);
            row -= moves.get(move).south();
            column -= moves.get(move).east();
        }
        if (!backward) {
            route.reverse();
        }
        return tiles.bitIndex(row, column);
    }

    private int moveInto(int row, int column, int nearerDistance) {
        for (int move = 0; move < FIRST_JUMP; move++) {
            int earlier = tiles.bitIndex(
                    row - moves.get(move).south(), column - moves.get(move).east());
            if ((reached(earlier >> 6) & (1L << earlier)) != 0 && bits(DISTANCE_BITS, 2, earlier) == nearerDistance) {
                return move;
            }
        }
        return FIRST_JUMP + bits(JUMP_BITS, 4, tiles.bitIndex(row, column));
    }

    /** A number that a reached cell has in so many words. */
    private int bits(int kind, int count, int bitIndex) {
        long[] page = pagesByGroup[bitIndex >> 9];
        int number = 0;
        for (int bit = 0; bit < count; bit++) {
            number |= (int) (page[kind + 8 * bit + ((bitIndex >> 6) & 7)] >>> bitIndex & 1) << bit;
        }
        return number;
    }
}
