package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Breadth-first search that moves 64 cells at a time.
 *
 * <p>The frontier is a list of the words that hold cells at the current distance. A move shifts such a word by the
 * move's constant offset, onto one word or two, and what lands on open cells joins the next frontier. Only listed words
 * are touched. Jumps go first, and on open ground leave nothing for the steps, so one test skips those. Otherwise,
 * which step hits is a coin toss that the processor cannot predict, so that is settled by arithmetic, not by branches.
 * A frontier of a few scattered cells is lent to a {@link SparseBfs}.
 *
 * <p>Used once, by one thread.
 */
final class BitsetBfs {
    private static final int WORK_BETWEEN_CHECKS = 16_384;
    private static final long BOTH_ENDS = Long.MIN_VALUE | 1;

    private final BitGrid grid;
    private final List<Move> moves;
    private final Span goal;
    private final BfsTrace trace;
    private final SparseBfs sparse;

    /** Free cells that have not been reached. */
    private final long[] open;

    /** The next frontier, and the list of its words that are not zero. */
    private final long[] reached;

    private final int[] reachedWords;
    private int reachedCount;

    private final int[] frontierWords;
    private final long[] frontierCells;

    private BitsetBfs(BitGrid grid, List<Move> moves, Span goal) {
        this.grid = grid;
        this.goal = goal;
        this.moves = moves;
        trace = new BfsTrace(grid, moves);
        open = grid.copyOfWords();
        sparse = new SparseBfs(grid, moves, goal, open, trace);
        reached = new long[open.length];
        reachedWords = new int[open.length + 1];
        frontierWords = new int[open.length];
        frontierCells = new long[open.length];
    }

    /** {@code moves} are the steps, then the jumps. */
    static @Nullable Walk shortest(BitGrid grid, List<Move> moves, Span start, Span goal, Deadline deadline) {
        // The search's own arrays are garbage before the route takes its memory.
        Arrival arrival = new BitsetBfs(grid, moves, goal).run(start, deadline);
        return arrival == null ? null : arrival.trace.walkTo(arrival.cell, arrival.distance);
    }

    private record Arrival(BfsTrace trace, int cell, int distance) {}

    private @Nullable Arrival run(Span start, Deadline deadline) {
        for (int word = start.firstWord(); word <= start.lastWord(); word++) {
            reachedCount = reach(reachedCount, word, start.maskOf(word));
        }
        int unchecked = 0;
        for (int distance = 0; reachedCount > 0; ) {
            int count = reachedCount;
            int end = advance(trace.cellsAt(distance));
            if (end >= 0) {
                return new Arrival(trace, end, distance);
            }
            if (isScattered(count)) {
                distance = runSparse(count, distance);
                unchecked += WORK_BETWEEN_CHECKS;
            } else {
                for (int move = Move.STEPS.size(); move < moves.size(); move++) {
                    jump(moves.get(move), trace.landingsOf(move), count);
                }
                step(count);
                distance++;
                unchecked += count;
            }
            if (unchecked >= WORK_BETWEEN_CHECKS) {
                deadline.check();
                unchecked = 0;
            }
        }
        return null;
    }

    /** Makes the cells reached the frontier. Returns one of them that is a goal, or -1. */
    private int advance(long[] marks) {
        int firstGoal = goal.firstWord();
        int lastGoal = goal.lastWord();
        for (int i = 0; i < reachedCount; i++) {
            int word = reachedWords[i];
            long cells = reached[word];
            reached[word] = 0;
            marks[word] |= cells;
            frontierWords[i] = word;
            frontierCells[i] = cells;
            if (word >= firstGoal && word <= lastGoal && (cells & goal.maskOf(word)) != 0) {
                return (word << 6) + Long.numberOfTrailingZeros(cells & goal.maskOf(word));
            }
        }
        reachedCount = 0;
        return -1;
    }

    private boolean isScattered(int count) {
        if (count > SparseBfs.MOST_CELLS / 4) {
            return false;
        }
        int cells = 0;
        for (int i = 0; i < count; i++) {
            cells += Long.bitCount(frontierCells[i]);
        }
        return cells <= 2 * count;
    }

    /** Lends the frontier to the cell-by-cell search, and returns the distance of the cells that it reached last. */
    private int runSparse(int count, int distance) {
        for (int i = 0; i < count; i++) {
            for (long cells = frontierCells[i]; cells != 0; cells &= cells - 1) {
                sparse.add((frontierWords[i] << 6) + Long.numberOfTrailingZeros(cells));
            }
        }
        int reachedDistance = sparse.run(distance, WORK_BETWEEN_CHECKS);
        while (!sparse.isEmpty()) {
            int cell = sparse.remove();
            reachedCount = gather(reachedCount, cell >>> 6, 1L << cell);
        }
        return reachedDistance;
    }

    private void step(int count) {
        if (grid.stride() % 64 == 0) {
            stepInWholeRows(count, grid.stride() / 64);
        } else {
            Move.STEPS.forEach(step -> shift(count, grid.offset(step)));
        }
    }

    /** Where rows are whole words, north and south need no shift, and all four steps share one pass. */
    private void stepInWholeRows(int count, int rowWords) {
        int listed = reachedCount;
        for (int i = 0; i < count; i++) {
            int word = frontierWords[i];
            long cells = frontierCells[i];
            long sideways = (cells << 1) | (cells >>> 1);
            long hits = open[word] & sideways;
            if (word + rowWords < open.length) {
                hits |= open[word + rowWords] & cells;
            }
            if (word >= rowWords) {
                hits |= open[word - rowWords] & cells;
            }
            if (hits != 0) {
                listed = reach(listed, word, sideways);
                listed = reach(listed, word + rowWords, cells);
                listed = reach(listed, word - rowWords, cells);
            }
            if ((cells & BOTH_ENDS) != 0) {
                listed = reachIfOpen(listed, word + 1, cells >>> 63);
                listed = reachIfOpen(listed, word - 1, cells << 63);
            }
        }
        reachedCount = listed;
    }

    private void shift(int count, int offset) {
        int listed = reachedCount;
        for (int i = 0; i < count; i++) {
            int word = frontierWords[i] + (offset >> 6);
            listed = reach(listed, word, frontierCells[i] << offset);
            listed = reach(listed, word + 1, Bits.carried(frontierCells[i], offset));
        }
        reachedCount = listed;
    }

    private void jump(Move move, long[] landings, int count) {
        int offset = grid.offset(move);
        int east = move.east();
        boolean mayWrap = Math.abs(east) > grid.stride() - grid.columns();
        int listed = reachedCount;
        for (int i = 0; i < count; i++) {
            int word = frontierWords[i] + (offset >> 6);
            if (word < -1 || word >= open.length) {
                continue;
            }
            long cells = mayWrap ? frontierCells[i] & staysInside(frontierWords[i], east) : frontierCells[i];
            listed = land(listed, landings, word, cells << offset);
            long carried = Bits.carried(cells, offset);
            if (carried != 0) {
                listed = land(listed, landings, word + 1, carried);
            }
        }
        reachedCount = listed;
    }

    /** The cells of a word that have room to move so far east. */
    private long staysInside(int word, int east) {
        int from = Math.max(0, -east);
        int to = grid.columns() - Math.max(0, east);
        long mask = 0;
        for (int rowStart = -grid.columnOf(word << 6); rowStart < 64; rowStart += grid.stride()) {
            mask |= Bits.range(rowStart + from, rowStart + to);
        }
        return mask;
    }

    private int land(int listed, long[] landings, int word, long cells) {
        long fresh = openAmong(word, cells);
        if (fresh == 0) {
            return listed;
        }
        landings[word] |= fresh;
        return gather(listed, word, fresh);
    }

    private long openAmong(int word, long cells) {
        return word >= 0 && word < open.length ? open[word] & cells : 0;
    }

    /** The same as {@link #reach}, and quicker where it mostly misses. */
    private int reachIfOpen(int listed, int word, long cells) {
        long fresh = openAmong(word, cells);
        return fresh == 0 ? listed : gather(listed, word, fresh);
    }

    private int reach(int listed, int word, long cells) {
        return word >= 0 && word < open.length ? gather(listed, word, open[word] & cells) : listed;
    }

    /** Adds cells, perhaps none, to the next frontier. Takes the length of its list, and returns the new one. */
    private int gather(int listed, int word, long fresh) {
        open[word] &= ~fresh;
        long before = reached[word];
        reached[word] = before | fresh;
        reachedWords[listed] = word;
        // One more if the word was empty and is no longer: only then does it count 64 zeros.
        return listed + ((Long.numberOfTrailingZeros(before) & ~Long.numberOfTrailingZeros(fresh)) >>> 6);
    }
}
