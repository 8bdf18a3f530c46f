package dev.gridflux.internal.problems.escape.search.cost;

import static dev.gridflux.internal.problems.escape.map.RouteMap.PRICE_BITS;

import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Goes cell by cell, and so takes any map: terrain, diagonal steps and jumps.
 *
 * <p>A step is left out if the cell before offers a cheaper way to the same place. It is also left out if that way costs the
 * same and ends in a step that is never left out for such a tie: a straight one, or without diagonals one north or south. So
 * some cheapest route to every cell remains. Where a cell and its neighbours cost the same, that leaves one step or three.
 */
public final class CellSearch extends CostSearch {
    private static final int WORK_PER_CELL = 20;

    /** After its cells' words a page has their prices, with one more on either side. */
    private static final int PRICES = 64;

    private static final long THREE_PRICES = (1L << (3 * PRICE_BITS)) - 1;
    private static final int PRICE = (1 << PRICE_BITS) - 1;

    /** For cells that are all blocked, and so never written. */
    private static final long[] WALLS = new long[Pages.WORDS];

    // The steps worth trying after each move, as bits by their index: anywhere, and where all costs are the same.
    private static final int[] ONWARD = new int[NO_MOVE + 1];
    private static final int[] ONWARD_ON_EVEN_GROUND = new int[NO_MOVE + 1];
    private static final int[] ONWARD_ON_EVEN_GROUND_WITHOUT_DIAGONALS = {0b0001, 0b0010, 0b0111, 0b1011};

    static {
        Arrays.fill(WALLS, 0, PRICES, Long.MAX_VALUE);
        List<Move> steps =
                Stream.concat(Move.STEPS.stream(), Move.DIAGONALS.stream()).toList();
        for (int before = 0; before < steps.size(); before++) {
            Move in = steps.get(before);
            for (int after = 0; after < steps.size(); after++) {
                Move out = steps.get(after);
                boolean leavesTheCellBefore = Math.abs(in.south() + out.south()) + Math.abs(in.east() + out.east()) > 1;
                boolean goesOn =
                        (out.south() == 0 || out.south() == in.south()) && (out.east() == 0 || out.east() == in.east());
                ONWARD[before] |= leavesTheCellBefore ? 1 << after : 0;
                ONWARD_ON_EVEN_GROUND[before] |= goesOn ? 1 << after : 0;
            }
        }
    }

    private final int[] onEvenGround;
    private final int allSteps;
    private final boolean bothWays;

    /** If it runs {@code backward}, its sources are where routes end. */
    public CellSearch(RouteMap map, boolean backward, Pages pages) {
        this(map, backward, false, pages);
    }

    /** {@code bothWays} gives a step the same cost in either direction: see {@link CostLandmarks}. */
    CellSearch(RouteMap map, boolean backward, boolean bothWays, Pages pages) {
        super(map, backward, 1, pages);
        this.bothWays = bothWays;
        onEvenGround = map.hasDiagonals() ? ONWARD_ON_EVEN_GROUND : ONWARD_ON_EVEN_GROUND_WITHOUT_DIAGONALS;
        allSteps = (1 << stepCount) - 1;
    }

    @Override
    long[] newPage(int firstCell) {
        if ((map.freeFrom(firstCell - 1) | map.freeFrom(firstCell + 1)) == 0) {
            return WALLS;
        }
        long[] page = pages.take();
        Arrays.fill(page, 0, PRICES, Long.MAX_VALUE);
        map.readPrices(firstCell - 1, page, PRICES, page.length);
        return page;
    }

    @Override
    void expand(int cell, int move, long cost) {
        work -= WORK_PER_CELL;
        int row = grid.rowOf(cell);
        int column = cell - row * grid.stride();
        long above = pricesAround(cell - grid.stride());
        long level = pricesAround(cell);
        long below = pricesAround(cell + grid.stride());
        int own = middle(level);
        if (move < stepCount && ((above ^ level) | (below ^ level) | (level ^ own * 0x1_0001_0001L)) == 0) {
            for (int steps = onEvenGround[move]; steps != 0; steps &= steps - 1) {
                int step = Integer.numberOfTrailingZeros(steps);
                long paid = own * (step < 4 ? units.straight() : units.diagonal());
                reach(cell + offsets[step], row + south[step], column + east[step], cost + paid, step);
            }
        } else {
            int steps = (move < stepCount ? ONWARD[move] & allSteps : allSteps) & legalSteps(above, level, below);
            for (; steps != 0; steps &= steps - 1) {
                int step = Integer.numberOfTrailingZeros(steps);
                long line = level ^ ((level ^ above) & south[step] >> 31) ^ ((level ^ below) & -south[step] >> 31);
                long paid = price(step, own, (int) (line >>> (PRICE_BITS * (1 + east[step]))) & PRICE);
                reach(cell + offsets[step], row + south[step], column + east[step], cost + paid, step);
            }
        }
        for (int jump = stepCount; jump < offsets.length; jump++) {
            int next = cell + offsets[jump];
            int landing = grid.contains(row + south[jump], column + east[jump]) ? middle(pricesAround(next)) : 0;
            if (landing != 0) {
                reach(next, row + south[jump], column + east[jump], cost + price(jump, own, landing), jump);
            }
        }
    }

    /** As bits by their index. A diagonal step needs both cells beside it free. */
    private static int legalSteps(long above, long level, long below) {
        int south = isFree(below, 1);
        int north = isFree(above, 1);
        int east = isFree(level, 2);
        int west = isFree(level, 0);
        return south
                | north << 1
                | east << 2
                | west << 3
                | (north & west & isFree(above, 0)) << 4
                | (north & east & isFree(above, 2)) << 5
                | (south & west & isFree(below, 0)) << 6
                | (south & east & isFree(below, 2)) << 7;
    }

    private static int isFree(long prices, int index) {
        return -((int) (prices >>> (PRICE_BITS * index)) & PRICE) >>> 31;
    }

    private static int middle(long prices) {
        return (int) prices >>> PRICE_BITS;
    }

    /** Those of the cell before, the cell itself and the one after. */
    private long pricesAround(int cell) {
        long[] page = page(cell);
        int at = PRICES + ((cell & 63) >> 2);
        int shift = PRICE_BITS * cell;
        return (page[at] >>> shift | page[at + 1] << 1 << ~shift) & THREE_PRICES;
    }

    private long price(int move, int from, int to) {
        long unit = move >= Move.STEPS.size() && move < stepCount ? units.diagonal() : units.straight();
        return bothWays
                ? unit * Math.min(from, to) + Math.abs(from - to) * units.straight() / 2
                : unit * (backward ? from : to);
    }

    @Override
    long paidFor(int move, int cell) {
        return price(move, middle(pricesAround(cell - offsets[move])), middle(pricesAround(cell)));
    }
}
