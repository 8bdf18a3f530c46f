package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.spi.Deadline;
import java.util.stream.IntStream;

/**
 * Picks the cells of a route to walk between in straight lines. A line may replace a stretch of steps over cells of one price, if
 * it touches only free cells that are no dearer. So it never costs more than the stretch did.
 */
public final class Waypoints {
    private final RouteMap map;
    private final BitGrid grid;
    private final int[] cells;

    private Waypoints(Walk walk, RouteMap map) {
        this.map = map;
        grid = map.grid();
        cells = new int[walk.length()];
        cells[0] = grid.cell(walk.firstRow(), walk.firstColumn());
        for (int i = 1; i < cells.length; i++) {
            cells[i] = cells[i - 1] + grid.cell(walk.southAfter(i - 1), walk.eastAfter(i - 1));
        }
    }

    /** Rows and columns in turn, from 0. */
    public static int[] of(Walk walk, RouteMap map, Deadline deadline) {
        Waypoints route = new Waypoints(walk, map);
        IntStream.Builder found = IntStream.builder();
        for (int at = 0, stretchEnd = 0; at < walk.length(); at = route.legEnd(at, stretchEnd)) {
            deadline.check();
            found.add(route.grid.rowOf(route.cells[at])).add(route.grid.columnOf(route.cells[at]));
            stretchEnd = Math.max(stretchEnd, at);
            while (stretchEnd < walk.length() - 1
                    && !walk.isJumpAfter(stretchEnd)
                    && map.price(route.cells[stretchEnd + 1]) == map.price(route.cells[stretchEnd])) {
                stretchEnd++;
            }
        }
        return found.build().toArray();
    }

    /** It doubles the leg until that fails, and then halves the difference, since trying every length takes their square. */
    private int legEnd(int from, int stretchEnd) {
        int good = from + 1;
        int bad = stretchEnd + 1;
        while (good + 1 < bad) {
            int tried = bad > stretchEnd ? Math.min(stretchEnd, 2 * good - from) : (good + bad) >>> 1;
            if (isClear(cells[from], cells[tried])) {
                good = tried;
            } else {
                bad = tried;
            }
        }
        return good;
    }

    /** Goes along the longer side, and at each cell of that across those that the line touches, if only at a corner. */
    private boolean isClear(int from, int to) {
        int down = grid.rowOf(to) - grid.rowOf(from);
        int across = grid.columnOf(to) - grid.columnOf(from);
        boolean isSteep = Math.abs(down) > Math.abs(across);
        long longer = Math.abs(isSteep ? down : across);
        long shorter = Math.abs(isSteep ? across : down);
        int south = Integer.signum(down) * grid.stride();
        int east = Integer.signum(across);
        int price = map.price(from);
        for (int i = 0; i <= longer; i++) {
            int first = (int) Math.max(0, -Math.floorDiv(longer + shorter - 2L * i * shorter, 2 * longer));
            int last = (int) Math.min(shorter, (2L * i * shorter + longer + shorter) / (2 * longer));
            for (int j = first; j <= last; j++) {
                int cell = from + (isSteep ? i * south + j * east : i * east + j * south);
                if (!map.isFree(cell) || map.price(cell) > price) {
                    return false;
                }
            }
        }
        return true;
    }
}
