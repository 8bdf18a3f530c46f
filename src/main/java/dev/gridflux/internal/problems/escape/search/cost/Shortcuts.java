package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Changes;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Finds where a job's changes let a route cost less than the {@link CostLandmarks} of the unchanged map show. It looks only at the
 * changed cells and their neighbours.
 *
 * <p>A cheaper cell saves its difference at most. Opened cells that touch form a <i>passage</i>. From where a route first enters
 * one to where it last leaves it, it skips no more of a column than the entries round the passage differ. Passages into the parts
 * that the table has not reached count as one, since those parts may join them.
 */
final class Shortcuts {
    /** @param spot a route that takes it comes to one of these cells, and goes on from one */
    record Shortcut(Spot spot, long saving, boolean isPassage) {}

    private static final int MOST_OPENED = 1000;

    private final RouteMap base;
    private final Changes changes;
    private final char[] firstColumn;
    private final BitSet seen = new BitSet();

    private Shortcuts(RouteMap base, Changes changes, char[] firstColumn) {
        this.base = base;
        this.changes = changes;
        this.firstColumn = firstColumn;
    }

    /** A jump could enter a passage from afar, and so with jumps even one opened cell is too many. */
    static boolean areFew(RouteMap view) {
        return !view.opensCells()
                || (!view.hasJumps()
                        && IntStream.range(0, view.changes().size())
                                        .filter(index -> isOpened(view.changes(), index, view.grid()))
                                        .count()
                                <= MOST_OPENED);
    }

    /** The entries of the columns are distances without {@code shift} bits. */
    static List<Shortcut> of(RouteMap base, Changes changes, char[][] columns, int shift) {
        Units units = Units.of(base);
        List<Shortcut> all = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            int cell = changes.cell(i);
            int less = changes.cost(i) > 0 && base.isFree(cell) ? base.price(cell) - changes.cost(i) : 0;
            if (less > 0) {
                all.add(new Shortcut(
                        new Spot(columns, IntStream.of(cell)),
                        less * Math.max(units.straight(), units.diagonal()),
                        false));
            }
        }
        for (List<Integer> rim : new Shortcuts(base, changes, columns[0]).rims()) {
            Spot spot = new Spot(columns, rim.stream().mapToInt(cell -> cell));
            // A column counts half of the cell after a passage, which a route need not have paid.
            all.add(new Shortcut(
                    spot, ((spot.width() + 1L) << shift) + base.dearest() * (units.straight() / 2 + 1), true));
        }
        return all;
    }

    private static boolean isOpened(Changes changes, int index, BitGrid grid) {
        return changes.cost(index) > 0 && !grid.isFree(changes.cell(index));
    }

    /** For each passage that leads somewhere, the cells round it that the table has reached. */
    private List<List<Integer>> rims() {
        List<List<Integer>> rims = new ArrayList<>();
        List<Integer> ofOtherParts = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            if (!seen.get(i) && isOpened(changes, i, base.grid())) {
                List<Integer> rim = new ArrayList<>();
                if (gather(i, rim)) {
                    ofOtherParts.addAll(rim);
                } else {
                    rims.add(rim);
                }
            }
        }
        rims.add(ofOtherParts);
        rims.removeIf(rim -> rim.size() < 2);
        return rims;
    }

    /** Returns whether the passage touches another part. */
    private boolean gather(int first, List<Integer> rim) {
        boolean touchesOtherPart = false;
        Queue<Integer> waiting = new ArrayDeque<>(List.of(first));
        seen.set(first);
        while (!waiting.isEmpty()) {
            int opened = changes.cell(waiting.remove());
            for (int around = 0; around < 9; around++) {
                int cell = opened + base.grid().cell(around / 3 - 1, around % 3 - 1);
                int index = base.isFree(cell) ? -1 : changes.indexOf(cell);
                if (base.isFree(cell) && firstColumn[cell] == CostLandmarks.FAR) {
                    touchesOtherPart = true;
                } else if (base.isFree(cell)) {
                    rim.add(cell);
                } else if (index >= 0 && changes.cost(index) > 0 && !seen.get(index)) {
                    seen.set(index);
                    waiting.add(index);
                }
            }
        }
        return touchesOtherPart;
    }
}
