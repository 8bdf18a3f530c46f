package dev.gridflux.internal.problems.escape.map;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Changes;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.formats.field.Terrain;
import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A field as searches see it: its cells, its moves, and one job's changes and size of unit. It is immutable, and a view with other
 * changes costs only their number. Searches read it a word at a time, as they come near. To a large unit it is a map with
 * thicker walls, so no search knows of sizes.
 *
 * <p>What cannot change a route is left out: costs that are all the same, and diagonals where no four free cells form a square.
 */
public final class RouteMap {
    /** The width of a price in {@link #readPrices}. */
    public static final int PRICE_BITS = 16;

    private static final long FOUR_ONES = 0x0001_0001_0001_0001L;

    /** For each four bits, the four prices that they stand for, all set. */
    private static final long[] PRICE_MASKS = new long[16];

    static {
        for (int bits = 1; bits < PRICE_MASKS.length; bits++) {
            PRICE_MASKS[bits] = PRICE_MASKS[bits >> 1] << PRICE_BITS | (bits & 1) * 0xFFFFL;
        }
    }

    private final EscapeInput field;
    private final BitGrid grid;
    private final @Nullable Terrain terrain;
    private final List<Move> straightMoves;
    private final boolean diagonal;

    /** Made when it is first asked for, and shared by the views that have the same moves. */
    private final AtomicReference<@Nullable Gauge> gauge;

    private final Changes changes;
    private final @Nullable Footprint footprint;
    private final boolean opensCells;

    /** No free cell costs less, or more. */
    private final int leastCost;

    private final int mostCost;

    private RouteMap(EscapeInput field) {
        this.field = field;
        grid = field.grid();
        terrain = field.terrain();
        straightMoves = field.usableMoves();
        diagonal = field.diagonal() && hasFreeSquare(grid);
        gauge = new AtomicReference<>();
        changes = Changes.NONE;
        footprint = null;
        opensCells = false;
        leastCost = terrain == null ? 1 : terrain.cheapest();
        mostCost = terrain == null ? 1 : terrain.dearest();
    }

    private RouteMap(RouteMap base, Changes changes, int size) {
        this.changes = changes;
        field = base.field;
        grid = base.grid;
        terrain = base.terrain;
        straightMoves = base.straightMoves;
        footprint = size == 1 ? null : new Footprint(new RouteMap(base, changes, 1), size);
        boolean opens = false;
        int least = base.leastCost;
        int most = base.mostCost;
        for (int i = 0; i < changes.size(); i++) {
            if (changes.cost(i) > 0) {
                opens |= !grid.isFree(changes.cell(i));
                least = Math.min(least, changes.cost(i));
                most = Math.max(most, changes.cost(i));
            }
        }
        opensCells = opens;
        leastCost = least;
        mostCost = most;
        diagonal = base.diagonal || (opens && field.diagonal());
        gauge = diagonal == base.diagonal ? base.gauge : new AtomicReference<>();
    }

    public static RouteMap of(EscapeInput field) {
        return new RouteMap(field);
    }

    private static boolean hasFreeSquare(BitGrid grid) {
        long[] words = grid.words();
        for (int word = 0; word < words.length; word++) {
            int cell = word << 6;
            long pairs = words[word] & Bits.from(words, cell + 1);
            if ((pairs & Bits.from(words, cell + grid.stride()) & Bits.from(words, cell + grid.stride() + 1)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** A view of a map that is no view itself: with these changes, for a square unit of this side. */
    public RouteMap seenWith(Changes newChanges, int size) {
        return newChanges.size() == 0 && size == 1 ? this : new RouteMap(this, newChanges, size);
    }

    /** As it was read, with no change. */
    public EscapeInput field() {
        return field;
    }

    /** A copy, if there are changes. */
    public EscapeInput changedField() {
        return field.with(changes);
    }

    public Changes changes() {
        return changes;
    }

    public int unitSize() {
        return footprint == null ? 1 : footprint.size();
    }

    public boolean isView() {
        return changes.size() > 0 || footprint != null;
    }

    /** Whether it frees a cell that the field has blocked. */
    public boolean opensCells() {
        return opensCells;
    }

    /** The last row that a unit can be in, where it touches the field's edge. */
    public int lastRow() {
        return Math.max(0, grid.rows() - unitSize());
    }

    /** The free cells up to the {@link #lastRow}, by the same numbers. For a view it is a copy. */
    public BitGrid freeCells() {
        if (!isView()) {
            return grid;
        }
        BitGrid cells = new BitGrid(lastRow() + 1, grid.columns());
        Arrays.setAll(cells.words(), word -> freeFrom(word << 6));
        return cells;
    }

    /** Whether its routes have a cost besides their length. */
    public boolean isWeighted() {
        return field.isWeighted() || changes.areWeighted();
    }

    /** It numbers the cells. Its own bits are those of the {@link #field}. */
    public BitGrid grid() {
        return grid;
    }

    public boolean hasDiagonals() {
        return diagonal;
    }

    /** Whether no four free cells of the field form a square. To learn that they don't takes a look at all. */
    public boolean isAllCorridors() {
        return !hasFreeSquare(grid);
    }

    public boolean hasTerrain() {
        return leastCost < mostCost;
    }

    public boolean hasJumps() {
        return straightMoves.size() > Move.STEPS.size();
    }

    /** Whether every move costs the same, so that the cheapest route is the one with the fewest. */
    public boolean countsMoves() {
        return !hasTerrain() && !diagonal;
    }

    /** The steps, then the jumps. */
    public List<Move> straightMoves() {
        return straightMoves;
    }

    public Gauge gauge() {
        return requireNonNull(gauge.updateAndGet(
                made -> made != null ? made : new Gauge(straightMoves, diagonal ? Move.DIAGONALS : List.of())));
    }

    /** The least {@link #price}. */
    public int cheapest() {
        return hasTerrain() ? leastCost : 1;
    }

    public int dearest() {
        return hasTerrain() ? mostCost : 1;
    }

    /** What a search pays to enter a free cell: its cost, or 1 where all cost the same. */
    public int price(int cell) {
        return hasTerrain() ? costOf(cell) : 1;
    }

    public int costPerPrice() {
        return hasTerrain() ? 1 : mostCost;
    }

    /** What entering a free cell costs. */
    public int costOf(int cell) {
        if (!hasTerrain()) {
            return mostCost;
        }
        if (footprint != null) {
            return footprint.costOf(cell);
        }
        int changed = changes.size() == 0 ? -1 : changes.indexOf(cell);
        return changed < 0 ? field.costOf(cell) : changes.cost(changed);
    }

    public boolean isFree(int cell) {
        return (freeFrom(cell) & 1) != 0;
    }

    public boolean hasFreeCell(Span span) {
        for (int cell = span.from(); cell < span.to(); cell += 64) {
            if ((freeFrom(cell) & Bits.range(0, span.to() - cell)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** A bit for each of 64 cells by their numbers, set if it is free. None outside the field is. */
    public long freeFrom(int cell) {
        if (footprint != null) {
            return footprint.freeFrom(cell);
        }
        long free = Bits.from(grid.words(), cell);
        return changes.size() == 0 ? free : changes.overlay(free, cell, 1);
    }

    /** The same for the cells of one row. */
    public long freeFrom(int row, int column) {
        if (!isView()) {
            return grid.freeFrom(row, column);
        }
        boolean isInside = row >= 0 && row < grid.rows();
        return isInside ? freeFrom(grid.cell(row, column)) & Bits.range(-column, grid.columns() - column) : 0;
    }

    /** Writes the prices of the cells from this one on, four to a word and the first lowest. A blocked cell has 0. */
    public void readPrices(int firstCell, long[] words, int from, int to) {
        Terrain costs = hasTerrain() ? terrain : null;
        long free = 0;
        for (int i = 0; i < to - from; i++, free >>>= 4) {
            int cell = firstCell + 4 * i;
            free = i % 16 == 0 ? freeFrom(cell) : free;
            long mask = PRICE_MASKS[(int) free & 15];
            words[from + i] = mask & (costs == null ? FOUR_ONES : costs.fourFrom(cell));
        }
        if (hasTerrain() && footprint != null) {
            footprint.raisePrices(firstCell, words, from, to);
        } else if (hasTerrain() && changes.size() > 0) {
            int end = firstCell + 4 * (to - from);
            for (int i = changes.firstFrom(firstCell); i < changes.size() && changes.cell(i) < end; i++) {
                putPrice(words, 4 * from + changes.cell(i) - firstCell, changes.cost(i));
            }
        }
    }

    static int priceAt(long[] words, int index) {
        return (char) (words[index >> 2] >>> (PRICE_BITS * index));
    }

    static void putPrice(long[] words, int index, int price) {
        words[index >> 2] ^= (long) (priceAt(words, index) ^ price) << (PRICE_BITS * index);
    }

    /** A bit for each of 64 cells. It is set only if the cell and its eight neighbours are free and cost the same. */
    public long evenFrom(int cell) {
        if (footprint != null) {
            return footprint.evenFrom(cell);
        }
        long even = terrain == null || !hasTerrain() ? -1 : terrain.evenFrom(cell, grid.stride());
        for (int first = cell - grid.stride(); even != 0 && first <= cell + grid.stride(); first += grid.stride()) {
            long west = freeAndUnchangedFrom(first - 1);
            long east = freeAndUnchangedFrom(first + 1);
            even &= west & east & (west >>> 1 | east << 1);
        }
        return even;
    }

    private long freeAndUnchangedFrom(int cell) {
        long free = Bits.from(grid.words(), cell);
        return changes.size() == 0 ? free : changes.overlay(free, cell, Integer.MAX_VALUE);
    }
}
