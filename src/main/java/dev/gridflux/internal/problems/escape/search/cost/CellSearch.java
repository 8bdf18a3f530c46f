package dev.gridflux.internal.problems.escape.search.cost;

import static dev.gridflux.internal.problems.escape.map.RouteMap.PRICE_BITS;

import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.Arrays;

/**
 * Goes cell by cell, and so takes any map: terrain, diagonal steps and jumps.
 *
 * <p>On <i>even ground</i> a cell and its neighbours cost the same. There a step is left out if the cell before offers a way to
 * the same place that is cheaper, or as cheap and ends in a step that is never left out for a tie: a straight one, or without
 * diagonals one north or south. Nor does a step follow a jump from even ground that is no dearer, since it could go first. So some
 * cheapest route to every cell remains.
 *
 * <p>That leaves the step that goes on. A diagonal step, or without diagonals one east or west, also forks to two sides. A side
 * that has a cheaper way at one fork has one at each later fork too. So a step without a useful side <i>runs</i> on, and only its
 * last cell waits in the frontier.
 */
public final class CellSearch extends CostSearch {
    private static final int WORK_PER_CELL = 20;

    /** Longer runs write more cells that the bound would have spared. */
    private static final int LONGEST_RUN = 10;

    /** After its cells' words a page has their prices, with one more on either side, and a bit for each that is on even ground. */
    private static final int PRICES = 64;

    private static final int EVEN = 81;
    private static final int PRICE = (1 << PRICE_BITS) - 1;

    /** For cells that are all blocked, and so never written. */
    private static final long[] WALLS = new long[Pages.WORDS];

    static {
        Arrays.fill(WALLS, 0, PRICES, Long.MAX_VALUE);
    }

    private final int longestRun;
    private final boolean bothWays;

    /** If it runs {@code backward}, its sources are where routes end. */
    public CellSearch(RouteMap map, boolean backward, Pages pages) {
        this(map, backward, false, pages);
    }

    /** {@code bothWays} gives a step the same cost in either direction: see {@link CostLandmarks}. */
    CellSearch(RouteMap map, boolean backward, boolean bothWays, Pages pages) {
        super(map, backward, LONGEST_RUN, pages);
        this.bothWays = bothWays;
        // Jumps leave from every cell.
        longestRun = map.hasJumps() ? 1 : LONGEST_RUN;
    }

    /** Limits an exploration to the cells that cost this much at most. */
    public CellSearch within(double mostCost) {
        best = (long) Math.min((double) UNREACHED, mostCost / map.costPerPrice() * units.straight()) + 1;
        return this;
    }

    /** What the route of a settled cell costs. */
    public double distanceOf(int cell) {
        return (double) costOf(cell) / units.straight() * map.costPerPrice();
    }

    /** The last move of that route or, if the search runs backward, its first; as an index of {@link #letters}. -1 in the hub. */
    public int moveOf(int cell) {
        int move = (int) page(cell)[cell & 63] & NO_MOVE;
        return move == NO_MOVE ? -1 : backward ? Trail.opposite(move, stepCount) : move;
    }

    public byte[] letters() {
        return walkFrom(0).letters(map.field().specialMoves());
    }

    @Override
    long[] newPage(int firstCell) {
        if ((map.freeFrom(firstCell - 1) | map.freeFrom(firstCell + 1)) == 0) {
            return WALLS;
        }
        long[] page = pages.take();
        Arrays.fill(page, 0, PRICES, Long.MAX_VALUE);
        map.readPrices(firstCell - 1, page, PRICES, EVEN);
        page[EVEN] = map.evenFrom(firstCell);
        return page;
    }

    @Override
    void expand(long[] page, int cell, int move, long cost) {
        work -= WORK_PER_CELL;
        int row = grid.rowOf(cell);
        int column = cell - row * grid.stride();
        boolean isEven = isEven(page, cell);
        if (isEven && move < stepCount) {
            goOn(cell, row, column, cost, move, priceOf(page, cell));
        } else if (!isEven || move == NO_MOVE || !isEvenAndNoDearer(cell - offsets[move], priceOf(page, cell))) {
            tryEachStep(page, cell, row, column, cost);
        }
        for (int jump = stepCount; jump < offsets.length; jump++) {
            int next = cell + offsets[jump];
            int landing = grid.contains(row + south[jump], column + east[jump]) ? priceOf(page(next), next) : 0;
            if (landing != 0) {
                long paid = price(jump, priceOf(page, cell), landing);
                reach(next, row + south[jump], column + east[jump], cost + paid, jump);
            }
        }
    }

    private boolean isEvenAndNoDearer(int cell, int price) {
        long[] page = page(cell);
        return isEven(page, cell) && priceOf(page, cell) <= price;
    }

    private void goOn(int cell, int row, int column, long cost, int step, int price) {
        long straight = price * units.straight();
        long each = step < 4 ? straight : price * units.diagonal();
        int most = longestRun;
        for (int i = 0; i < 2 && step >= stepCount / 2; i++) {
            int side = step < 4 ? i : i == 0 ? (1 - south[step]) / 2 : 2 + (1 - east[step]) / 2;
            int next = cell + offsets[side];
            if (Math.min(costOf(next), costOf(next - offsets[step]) + each) >= cost + straight) {
                run(cell, row, column, cost, side, straight, longestRun);
                most = 1;
            }
        }
        run(cell, row, column, cost, step, each, most);
    }

    private void run(int from, int row, int column, long fromCost, int step, long each, int most) {
        int offset = offsets[step];
        int cell = from;
        long cost = fromCost;
        for (int length = 1; ; length++) {
            cell += offset;
            cost += each;
            long[] page = page(cell);
            long word = (cost << MOVE_BITS) | step;
            // A tie goes to the earlier step, so to one that does not fork.
            if (word >= page[cell & 63]) {
                return;
            }
            page[cell & 63] = word;
            if (length == most || !isEven(page, cell) || target.contains(cell)) {
                work -= WORK_PER_CELL * (length - 1) / 4;
                enqueue(cell, row + length * south[step], column + length * east[step], cost, step);
                return;
            }
        }
    }

    /** Steps are bits by their index. Most gain nothing, and are sifted out with no branch that could be mispredicted. */
    private void tryEachStep(long[] page, int cell, int row, int column, long cost) {
        int over = cell - grid.stride();
        int under = cell + grid.stride();
        long[] upper = page(over);
        long[] lower = page(under);
        long above = pricesAround(upper, over);
        long level = pricesAround(page, cell);
        long below = pricesAround(lower, under);
        int own = priceAt(level, 1);
        long straight = units.straight();
        int steps = mayGain(lower, under, 1, below, own, straight, cost)
                | mayGain(upper, over, 1, above, own, straight, cost) << 1
                | mayGain(page, cell, 2, level, own, straight, cost) << 2
                | mayGain(page, cell, 0, level, own, straight, cost) << 3;
        if (stepCount > 4) {
            long diagonal = units.diagonal();
            int corners = mayGain(upper, over, 0, above, own, diagonal, cost)
                    | mayGain(upper, over, 2, above, own, diagonal, cost) << 1
                    | mayGain(lower, under, 0, below, own, diagonal, cost) << 2
                    | mayGain(lower, under, 2, below, own, diagonal, cost) << 3;
            // A diagonal step needs both cells beside it free.
            corners &= isFree(above, 1) * 0b0011 | isFree(below, 1) * 0b1100;
            corners &= isFree(level, 0) * 0b0101 | isFree(level, 2) * 0b1010;
            steps |= corners << 4;
        }
        for (; steps != 0; steps &= steps - 1) {
            int step = Integer.numberOfTrailingZeros(steps);
            long line = level ^ ((level ^ above) & south[step] >> 31) ^ ((level ^ below) & -south[step] >> 31);
            long paid = price(step, own, priceAt(line, 1 + east[step]));
            reach(cell + offsets[step], row + south[step], column + east[step], cost + paid, step);
        }
    }

    /** For one of three cells: 0 if it is blocked, or is on the middle one's page and gains nothing from a step, and else 1. */
    private int mayGain(long[] page, int middle, int index, long prices, int own, long unit, long cost) {
        int at = (middle & 63) + index - 1;
        int price = priceAt(prices, index);
        long least = unit * (bothWays ? Math.min(own, price) : backward ? own : price);
        return ((int) ((cost + least - (page[at & 63] >> MOVE_BITS)) >>> 63) | at >> 6) & -price >>> 31;
    }

    private static boolean isEven(long[] page, int cell) {
        return (page[EVEN] & 1L << cell) != 0;
    }

    private static int isFree(long prices, int index) {
        return -priceAt(prices, index) >>> 31;
    }

    private static int priceAt(long prices, int index) {
        return (int) (prices >>> (PRICE_BITS * index)) & PRICE;
    }

    /** Those of the cell before, the cell itself and the one after. */
    private static long pricesAround(long[] page, int cell) {
        int at = PRICES + ((cell & 63) >> 2);
        int shift = PRICE_BITS * cell;
        return page[at] >>> shift | page[at + 1] << 1 << ~shift;
    }

    private static int priceOf(long[] page, int cell) {
        int at = (cell & 63) + 1;
        return priceAt(page[PRICES + (at >> 2)], at & 3);
    }

    private long price(int move, int from, int to) {
        long unit = move >= Move.STEPS.size() && move < stepCount ? units.diagonal() : units.straight();
        return bothWays
                ? unit * Math.min(from, to) + Math.abs(from - to) * units.straight() / 2
                : unit * (backward ? from : to);
    }

    @Override
    long paidFor(int move, int cell) {
        int before = cell - offsets[move];
        return price(move, priceOf(page(before), before), priceOf(page(cell), cell));
    }
}
