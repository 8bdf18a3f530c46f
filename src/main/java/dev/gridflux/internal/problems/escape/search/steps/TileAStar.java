package dev.gridflux.internal.problems.escape.search.steps;

import static dev.gridflux.internal.problems.escape.search.steps.Tiles.EAST_EDGE;
import static dev.gridflux.internal.problems.escape.search.steps.Tiles.WEST_EDGE;

import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Pages;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.Search;
import dev.gridflux.internal.problems.escape.search.Trail;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Best-first search (A*) from some cells, its sources, to one, by steps alone.
 *
 * <p>A step that goes up the {@link Slopes} is a <i>detour</i>, and the route with the fewest detours is shortest. Round
 * {@code n} settles the cells that take {@code n} detours: it floods from its seeds along all other steps, a tile at a time
 * and in any order, and what lies one detour further seeds the next round. Neighbours differ by one round at most, so a bit
 * for the odd rounds shows the way back.
 */
public final class TileAStar implements Search.ToGoal {
    private static final int WORK_PER_TILE = 25;
    private static final int SOUTH = 0;
    private static final int NORTH = 1;
    private static final int EAST = 2;
    private static final int WEST = 3;

    // A page has these five words for each of sixteen tiles. Open cells are free and not settled.
    private static final int FREE = 0;
    private static final int OPEN = 16;
    private static final int IN_ODD_ROUND = 32;
    private static final int SEEDS = 48;
    private static final int MORE_SEEDS = 64;

    private final Tiles tiles;
    private final Pages pages;
    private final Pages.Directory directory;
    private final long[][] pagesByGroup;
    private final Slopes slopes;

    /** Each is the round in which it starts, above its bit index. They are sorted. */
    private final long[] sources;

    private final int to;
    private final boolean backward;
    /** The free cells as tiles, if a table has them. Cutting them from the rows is a seventh of a long search. */
    private long @Nullable [] readyTiles;

    private Seeds current = new Seeds(SEEDS);
    private Seeds next = new Seeds(MORE_SEEDS);
    private int round;
    private int started;
    private boolean arrived;

    TileAStar(Tiles tiles, Pages pages, long[] sources, int to, Slopes slopes, boolean backward) {
        this.tiles = tiles;
        this.pages = pages;
        this.slopes = slopes;
        this.backward = backward;
        this.sources = sources;
        this.to = to;
        directory = pages.directory(tiles.count() >> 4);
        pagesByGroup = directory.entries;
    }

    /** Towards a landmark routes converge, so it searches that way, where there is less to flood. */
    public static TileAStar between(int start, int goal, Tiles tiles, @Nullable StepLandmarks landmarks, Pages pages) {
        int first = tiles.bitIndexOf(start);
        int last = tiles.bitIndexOf(goal);
        int best = landmarks == null ? -1 : landmarks.best(first, last);
        boolean backward = landmarks != null && best >= 0 && landmarks.fall(best, first, last) < 0;
        Slopes slopes = landmarks == null || best < 0 ? new Slopes.Manhattan(tiles, last) : landmarks.slopes(best);
        TileAStar search = new TileAStar(
                tiles, pages, new long[] {backward ? last : first}, backward ? first : last, slopes, backward);
        search.readyTiles = landmarks == null ? null : landmarks.part().tilesAround(backward ? last : first, tiles.map);
        return search;
    }

    /** Its route has at least so many detours. It is the largest int once the search has ended without one. */
    int round() {
        return round;
    }

    @Override
    public boolean advance(int work) {
        for (int left = work / WORK_PER_TILE; left > 0; left--) {
            if (current.isEmpty() && !startRound()) {
                return false;
            }
            int tile = current.removeTile();
            long[] page = pagesByGroup[tile >> 4];
            long seeds = current.removeCells(page, tile) & page[OPEN + (tile & 15)];
            if (seeds != 0 && (flood(page, tile, seeds) & (1L << to)) != 0 && tile == to >> 6) {
                arrived = true;
                return false;
            }
        }
        return true;
    }

    /** Returns false if nothing is left. Without seeds it goes on to the round of the next source. */
    private boolean startRound() {
        Seeds emptied = current;
        current = next;
        next = emptied;
        if (current.isEmpty()) {
            round = started < sources.length ? (int) (sources[started] >> 32) : Integer.MAX_VALUE;
        } else {
            round++;
        }
        for (; started < sources.length && sources[started] >> 32 == round; started++) {
            int bitIndex = (int) sources[started];
            current.makeRoom();
            current.add(page(bitIndex >> 6), bitIndex >> 6, 1L << bitIndex);
        }
        return !current.isEmpty();
    }

    /** Settles and returns what the seeds reach in their tile without a detour, and seeds its neighbours. */
    private long flood(long[] page, int tile, long seeds) {
        long free = page[OPEN + (tile & 15)];
        long east = slopes.fallsEast(tile);
        long south = slopes.fallsSouth(tile);
        long enteredEastward = ((east & ~EAST_EDGE) << 1) & free;
        long enteredWestward = ~east & ~EAST_EDGE & free;
        long enteredSouthward = (south << 8) & free;
        long enteredNorthward = ~south & free;
        long cells = seeds;
        for (long before = 0; cells != before; ) {
            before = cells;
            cells |= ((cells << 1) & enteredEastward) | ((cells >>> 1) & enteredWestward);
            cells |= ((cells << 8) & enteredSouthward) | ((cells >>> 8) & enteredNorthward);
        }
        page[OPEN + (tile & 15)] = free ^ cells;
        page[IN_ODD_ROUND + (tile & 15)] |= cells & -(round & 1);
        current.makeRoom();
        next.makeRoom();
        next.add(page, tile, Tiles.around(cells) & free & ~cells);
        int across = tiles.across;
        long entered = ((cells & EAST_EDGE) >>> 7) & word(OPEN, tile + 1);
        if (entered != 0) {
            seed(tile + 1, entered, east >>> 7);
        }
        entered = ((cells & WEST_EDGE) << 7) & word(OPEN, tile - 1);
        if (entered != 0) {
            seed(tile - 1, entered, ~slopes.fallsEast(tile - 1));
        }
        entered = (cells >>> 56) & word(OPEN, tile + across);
        if (entered != 0) {
            seed(tile + across, entered, south >>> 56);
        }
        entered = (cells << 56) & word(OPEN, tile - across);
        if (entered != 0) {
            seed(tile - across, entered, ~slopes.fallsSouth(tile - across));
        }
        return cells;
    }

    private void seed(int tile, long cells, long withoutDetour) {
        long[] page = pagesByGroup[tile >> 4];
        current.add(page, tile, cells & withoutDetour);
        next.add(page, tile, cells & ~withoutDetour);
    }

    private long word(int kind, int tile) {
        return page(tile)[kind + (tile & 15)];
    }

    private long[] page(int tile) {
        long[] page = pagesByGroup[tile >> 4];
        return page != null ? page : newPage(tile & ~15);
    }

    private long[] newPage(int firstTile) {
        long[] page = directory.put(firstTile >> 4, pages.take());
        if (readyTiles != null) {
            System.arraycopy(readyTiles, firstTile, page, FREE, 16);
        } else {
            tiles.read(firstTile, page, FREE);
            tiles.read(firstTile + 8, page, FREE + 8);
        }
        System.arraycopy(page, FREE, page, OPEN, 16);
        Arrays.fill(page, IN_ODD_ROUND, page.length, 0);
        return page;
    }

    @Override
    public @Nullable Walk route() {
        if (!arrived) {
            return null;
        }
        Trail trail = new Trail(pages);
        int row = tiles.rowOf(to);
        int column = tiles.columnOf(to);
        // Only a source has no step that leads to it.
        for (int bitIndex = to, move = 0, refused = 0; refused < 4; ) {
            int earlierRow = row - (move == SOUTH ? 1 : move == NORTH ? -1 : 0);
            int earlierColumn = column - (move == EAST ? 1 : move == WEST ? -1 : 0);
            int earlier = tiles.bitIndex(earlierRow, earlierColumn);
            if (leadsTo(earlier, move, bitIndex)) {
                trail.add(backward ? move ^ 1 : move);
                row = earlierRow;
                column = earlierColumn;
                bitIndex = earlier;
                refused = 0;
            } else {
                refused++;
                move = (move + 1) & 3;
            }
        }
        if (!backward) {
            trail.reverse();
        }
        int start = backward ? to : tiles.bitIndex(row, column);
        return trail.toWalk(tiles.rowOf(start), tiles.columnOf(start), Move.STEPS, Move.STEPS.size());
    }

    /** Whether a shortest route to a settled cell may end with this step from its neighbour. */
    private boolean leadsTo(int earlier, int step, int bitIndex) {
        long[] page = page(earlier >> 6);
        int at = (earlier >> 6) & 15;
        if (((page[FREE + at] & ~page[OPEN + at]) & (1L << earlier)) == 0) {
            return false;
        }
        long detour = switch (step) {
            case SOUTH -> ~slopes.fallsSouth(earlier >> 6) >>> earlier;
            case NORTH -> slopes.fallsSouth(bitIndex >> 6) >>> bitIndex;
            case EAST -> ~slopes.fallsEast(earlier >> 6) >>> earlier;
            default -> slopes.fallsEast(bitIndex >> 6) >>> bitIndex;
        };
        return ((detour ^ (page[IN_ODD_ROUND + at] >>> earlier) ^ (word(IN_ODD_ROUND, bitIndex >> 6) >>> bitIndex)) & 1)
                == 0;
    }

    /** The cells from which a round has yet to flood, and a queue that holds each of their tiles once. */
    private final class Seeds {
        /** A tile and its four neighbours. */
        private static final int MOST_ADDED = 5;

        private final int kind;
        private int[] queue = new int[256];
        private int head;
        private int tail;

        Seeds(int kind) {
            this.kind = kind;
        }

        void makeRoom() {
            if (tail + MOST_ADDED > queue.length) {
                int length = head > queue.length / 2 ? queue.length : 2 * queue.length;
                pages.count((long) Integer.BYTES * (length - queue.length));
                int[] target = length == queue.length ? queue : new int[length];
                System.arraycopy(queue, head, target, 0, tail - head);
                queue = target;
                tail -= head;
                head = 0;
            }
        }

        void add(long[] page, int tile, long more) {
            long before = page[kind + (tile & 15)];
            page[kind + (tile & 15)] = before | more;
            queue[tail] = tile;
            // One more if the tile was empty and is no longer: only an empty word counts 64 zeros.
            tail += (Long.numberOfTrailingZeros(before) & ~Long.numberOfTrailingZeros(more)) >>> 6;
        }

        boolean isEmpty() {
            return head == tail;
        }

        int removeTile() {
            return queue[head++];
        }

        long removeCells(long[] page, int tile) {
            long removed = page[kind + (tile & 15)];
            page[kind + (tile & 15)] = 0;
            return removed;
        }
    }
}
