package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.cross.SkewedBitGrid.Shift;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Best-first search (A*) on {@link SkewedBitGrid}.
 *
 * <p>A cell's <i>lag</i> is how many rows its shortest route falls behind one that takes the lead every time. No move
 * lowers the lag, and the lead adds nothing to it. So each round settles the cells of one lag, each with the whole ray
 * beyond it, and most fields take a few dozen rounds. A maze takes thousands, with little in each: there this search
 * gives up. Whether a move hits is a coin toss that the processor cannot predict, so arithmetic settles it, not branches.
 *
 * <p>Used once, by one thread.
 */
final class BitsetAStar {
    /** Work is counted in looks at a word of {@link #due}. A {@link BitsetBfs} needs at least this much for a cell. */
    private static final int WORK_PER_CELL = 12;

    private static final int WORK_PER_ROUND = 128;
    private static final int WORK_BETWEEN_CHECKS = 1 << 20;

    private final BitGrid grid;
    private final List<Move> moves;
    private final SkewedBitGrid skewed;
    private final AStarTrace trace;

    /** For each layer, the free cells that are not settled. */
    private final long[][] openByLayer;

    /** The words that each of the latest rounds settled, in ascending order. */
    private final int[][] settled;

    private final int[] settling;

    /** A bit for each word in which this round has marked an open cell. */
    private final long[] due;

    private long[] open;
    private long[] marks;
    private long settledCells;
    private boolean gaveUp;

    /** {@code moves} are the steps, then the jumps. */
    BitsetAStar(BitGrid grid, List<Move> moves, SkewedBitGrid skewed) {
        this.grid = grid;
        this.moves = moves;
        this.skewed = skewed;
        trace = new AStarTrace(grid, moves, skewed);
        openByLayer = new long[skewed.pace()][];
        Arrays.setAll(openByLayer, skewed::pack);
        settled = new int[(int) skewed.period()][0];
        settling = new int[skewed.wordsPerLayer()];
        due = new long[settling.length / 64 + 1];
        open = openByLayer[0];
        marks = trace.cellsAt(0);
    }

    /** A shortest route; null if there is none, or if the search {@link #gaveUp}. */
    @Nullable
    Walk shortest(Span start, Span goal, Deadline deadline) {
        int startRow = grid.rowOf(start.from());
        int goalRow = grid.rowOf(goal.from());
        long checkedWork = 0;
        for (int lag = 0, emptyRounds = 0; emptyRounds < settled.length && !gaveUp; lag++) {
            int layer = Math.floorMod(startRow - lag, skewed.pace());
            open = openByLayer[layer];
            marks = trace.cellsAt(lag);
            if (lag == 0) {
                enter(start, startRow);
            }
            for (int move = 0; move < moves.size(); move++) {
                follow(move, lag, layer);
            }
            int[] words = settle(layer);
            int column = layer == goalRow % skewed.pace() ? columnReached(goal, goalRow, words) : -1;
            if (column >= 0) {
                return trace.walkTo(goalRow, column, lag, startRow);
            }
            settled[lag % settled.length] = words;
            emptyRounds = words.length == 0 ? emptyRounds + 1 : 0;
            long overhead = (lag + 1L) * (due.length + WORK_PER_ROUND);
            long gain = WORK_PER_CELL * settledCells;
            gaveUp = overhead > gain + 2L * grid.wordCount();
            if (overhead + gain - checkedWork >= WORK_BETWEEN_CHECKS) {
                deadline.check();
                checkedWork = overhead + gain;
            }
        }
        return null;
    }

    boolean gaveUp() {
        return gaveUp;
    }

    private void enter(Span start, int row) {
        int first = skewed.wordOf(row, grid.columnOf(start.from()));
        for (int word = first; word < first + start.size(); word++) {
            reach(word, skewed.bitOf(row));
        }
    }

    /** Marks the open cells that have this lag by a last move that adds to it. */
    private void follow(int move, int lag, int layer) {
        int added = skewed.lagOf(moves.get(move));
        if (added == 0 || added > lag) {
            return;
        }
        int[] words = settled[(lag - added) % settled.length];
        long[] from = trace.cellsAt(lag - added);
        Shift shift = skewed.shift((layer + added) % skewed.pace(), moves.get(move));
        if (move < Move.STEPS.size() && shift.bits() == 0) {
            stepAcross(words, from, shift.near());
        } else {
            leap(words, from, shift, trace.landingsOf(move, layer, marks));
        }
    }

    private void stepAcross(int[] words, long[] from, int offset) {
        for (int word : words) {
            reach(word + offset, from[word]);
        }
    }

    private void leap(int[] words, long[] from, Shift shift, long[] landings) {
        long staying = shift.staying();
        for (int word : words) {
            long cells = Long.rotateLeft(from[word], shift.bits());
            land(landings, word + shift.near(), cells & staying);
            if ((cells & ~staying) != 0) {
                land(landings, word + shift.far(), cells & ~staying);
            }
        }
    }

    /** Closes the marked cells and all that they reach at no further lag, which lies in later words. Lists the words. */
    private int[] settle(int layer) {
        int onward = skewed.shift(layer, skewed.lead()).far();
        Twin first = twins(layer);
        int count = 0;
        for (int group = 0; group < due.length; group++) {
            for (long words = due[group]; words != 0; words = due[group]) {
                due[group] = words & (words - 1);
                int word = (group << 6) + Long.numberOfTrailingZeros(words);
                settling[count++] = word;
                long cells = closeRays(word);
                for (Twin twin = first; twin != null; twin = twin.next) {
                    land(twin.landings, word + twin.across, cells << 1);
                }
                if (cells < 0) {
                    reach(word + onward, 1);
                    for (Twin twin = first; twin != null; twin = twin.next) {
                        land(twin.landings, word + onward + twin.across, 1);
                    }
                }
            }
        }
        return Arrays.copyOf(settling, count);
    }

    private @Nullable Twin twins(int layer) {
        Twin first = null;
        for (int index = 0; index < moves.size(); index++) {
            Move move = moves.get(index);
            if (skewed.lagOf(move) == 0 && move.east() != skewed.lead().east()) {
                first = new Twin(skewed.shift(layer, move).near(), trace.landingsOf(index, layer, marks), first);
            }
        }
        return first;
    }

    /** Another move as fast as the lead. They form a chain, since a counted loop of one turn costs more than its body. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Twin(
            int across, long[] landings, @Nullable Twin next) {}

    private long closeRays(int word) {
        long free = open[word];
        long seeds = marks[word] & free;
        // The carry runs from each seed to the end of its free cells.
        long cells = (((free + seeds) ^ free) & free) | seeds;
        open[word] = free ^ cells;
        marks[word] |= cells;
        settledCells += Long.bitCount(cells);
        return cells;
    }

    /** The column of a goal among the words just settled, or -1. */
    private int columnReached(Span goal, int row, int[] words) {
        int firstColumn = grid.columnOf(goal.from());
        int first = skewed.wordOf(row, firstColumn);
        long bit = skewed.bitOf(row);
        for (int i = words.length - 1; i >= 0 && words[i] >= first; i--) {
            if (words[i] - first < goal.size() && (marks[words[i]] & bit) != 0) {
                return firstColumn + words[i] - first;
            }
        }
        return -1;
    }

    private void land(long[] landings, int word, long cells) {
        if (word >= 0 && word < open.length) {
            landings[word] |= mark(word, cells);
        }
    }

    private void reach(int word, long cells) {
        if (word >= 0 && word < open.length) {
            mark(word, cells);
        }
    }

    /** Returns those of the cells that are open. */
    private long mark(int word, long cells) {
        long fresh = open[word] & cells;
        marks[word] |= fresh;
        due[word >> 6] |= ((fresh | -fresh) >>> 63) << word;
        return fresh;
    }
}
