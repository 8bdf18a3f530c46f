package dev.gridflux.internal.problems.escape.map;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.formats.field.Terrain;
import dev.gridflux.internal.notation.Move;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A field as searches see it: its cells, its moves, and the cells that one job avoids. It is immutable, and a view with other
 * avoided cells costs only their number. Searches read it a word at a time, as they come near.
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

    /** Made when it is first asked for, and shared by all views. */
    private final AtomicReference<@Nullable Gauge> gauge;

    /** Sorted. */
    private final int[] avoided;

    private RouteMap(
            EscapeInput field,
            List<Move> straightMoves,
            boolean diagonal,
            AtomicReference<@Nullable Gauge> gauge,
            int[] avoided) {
        this.gauge = gauge;
        this.field = field;
        this.straightMoves = straightMoves;
        this.diagonal = diagonal;
        this.avoided = avoided;
        grid = field.grid();
        Terrain given = field.terrain();
        terrain = given == null || given.cheapest() == given.dearest() ? null : given;
    }

    public static RouteMap of(EscapeInput field) {
        return new RouteMap(
                field,
                field.usableMoves(),
                field.diagonal() && hasFreeSquare(field.grid()),
                new AtomicReference<>(),
                new int[0]);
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

    /** The field with just these cells blocked besides its own. */
    public RouteMap avoiding(int[] cells) {
        int[] sorted = cells.clone();
        Arrays.sort(sorted);
        int count = 0;
        for (int cell : sorted) {
            if (count == 0 || sorted[count - 1] != cell) {
                sorted[count++] = cell;
            }
        }
        return new RouteMap(field, straightMoves, diagonal, gauge, Arrays.copyOf(sorted, count));
    }

    /** As it was read, with no cell avoided. */
    public EscapeInput field() {
        return field;
    }

    /** A copy, if any cell is avoided. */
    public EscapeInput withoutAvoided() {
        return field.without(avoided);
    }

    /** Sorted. Not to be changed. */
    public int[] avoided() {
        return avoided;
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
        return terrain != null;
    }

    public boolean hasJumps() {
        return straightMoves.size() > Move.STEPS.size();
    }

    /** Whether every move costs the same, so that the cheapest route is the one with the fewest. */
    public boolean countsMoves() {
        return terrain == null && !diagonal;
    }

    /** The steps, then the jumps. */
    public List<Move> straightMoves() {
        return straightMoves;
    }

    public Gauge gauge() {
        return requireNonNull(gauge.updateAndGet(
                made -> made != null ? made : new Gauge(straightMoves, diagonal ? Move.DIAGONALS : List.of())));
    }

    public int cheapest() {
        return terrain == null ? 1 : terrain.cheapest();
    }

    public int dearest() {
        return terrain == null ? 1 : terrain.dearest();
    }

    /** What entering a free cell costs. */
    public int price(int cell) {
        return terrain == null ? 1 : Byte.toUnsignedInt(terrain.costs()[cell]);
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
        return lessAvoided(Bits.from(grid.words(), cell), cell);
    }

    /** The same for the cells of one row. */
    public long freeFrom(int row, int column) {
        return lessAvoided(grid.freeFrom(row, column), grid.cell(row, column));
    }

    /** Writes the prices of the cells from this one on, four to a word and the first lowest. A blocked cell has 0. */
    public void readPrices(int firstCell, long[] words, int from, int to) {
        long free = 0;
        for (int i = 0; i < to - from; i++, free >>>= 4) {
            int cell = firstCell + 4 * i;
            free = i % 16 == 0 ? freeFrom(cell) : free;
            long mask = PRICE_MASKS[(int) free & 15];
            words[from + i] = mask & (terrain == null ? FOUR_ONES : terrain.fourFrom(cell));
        }
    }

    /** A bit for each of 64 cells. It is set only if the cell and its eight neighbours are free and cost the same. */
    public long evenFrom(int cell) {
        long even = terrain == null ? -1 : terrain.evenFrom(cell, grid.stride());
        for (int first = cell - grid.stride(); even != 0 && first <= cell + grid.stride(); first += grid.stride()) {
            long west = freeFrom(first - 1);
            long east = freeFrom(first + 1);
            even &= west & east & (west >>> 1 | east << 1);
        }
        return even;
    }

    private long lessAvoided(long free, int firstCell) {
        if (avoided.length == 0 || free == 0) {
            return free;
        }
        long left = free;
        int found = Arrays.binarySearch(avoided, firstCell);
        for (int i = found < 0 ? ~found : found; i < avoided.length && avoided[i] < firstCell + 64; i++) {
            left &= ~(1L << (avoided[i] - firstCell));
        }
        return left;
    }
}
