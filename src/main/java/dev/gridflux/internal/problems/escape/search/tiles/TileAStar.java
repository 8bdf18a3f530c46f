package dev.gridflux.internal.problems.escape.search.tiles;

import static dev.gridflux.internal.problems.escape.search.tiles.TileGrid.EAST_EDGE;
import static dev.gridflux.internal.problems.escape.search.tiles.TileGrid.WEST_EDGE;

import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Best-first search (A*) between two cells, by steps alone.
 *
 * <p>A step that raises the {@link Heuristic} is a <i>detour</i>, and the route with the fewest detours is shortest.
 * Round {@code n} settles the cells that take {@code n} detours: it floods from its seeds along all other steps, a tile
 * at a time and in any order, and what lies one detour further seeds the next round. Neighbours differ by one round at
 * most, so a bit for the odd rounds shows the way back. Used by one thread, for any number of queries.
 */
final class TileAStar {
    /** How many times the bytes of its grid a search takes. */
    static final int PLANES = 6;

    private static final int TILES_BETWEEN_CHECKS = 8192;
    private static final int SOUTH = 0;
    private static final int NORTH = 1;
    private static final int EAST = 2;
    private static final int WEST = 3;

    private final TileGrid grid;

    /** Free cells that are not settled. */
    private final long[] open;

    private final long[] inOddRound;

    /** A bit for each tile that {@link #clear} must restore. */
    private final long[] changed;

    private Seeds current;
    private Seeds next;

    TileAStar(TileGrid grid) {
        this.grid = grid;
        open = grid.copyOfTiles();
        inOddRound = new long[open.length];
        changed = new long[open.length / 64 + 1];
        current = new Seeds(open.length);
        next = new Seeds(open.length);
    }

    /**
     * Null if there is no route. The heuristic is about {@code fall} lower at the goal than at the start. Towards a landmark
     * routes converge, so it searches that way, where there is less to flood.
     */
    @Nullable
    Walk towardsLandmark(int start, int goal, Heuristic heuristic, int fall, int[] avoided, Deadline deadline) {
        if (fall >= 0) {
            return shortest(start, goal, heuristic, fall, avoided, deadline);
        }
        Walk back = shortest(goal, start, heuristic, -fall, avoided, deadline);
        return back == null ? null : back.reversed();
    }

    private @Nullable Walk shortest(
            int start, int goal, Heuristic heuristic, int fall, int[] avoided, Deadline deadline) {
        clear();
        for (int cell : avoided) {
            Bits.clear(open, cell);
            Bits.set(changed, cell >> 6);
        }
        if (!Bits.isSet(open, goal)) {
            return null;
        }
        current.add(start >> 6, 1L << start);
        int unchecked = 0;
        for (int round = 0; !current.isEmpty(); round++) {
            while (!current.isEmpty()) {
                int tile = current.removeTile();
                long seeds = current.removeCells(tile) & open[tile];
                if (seeds == 0) {
                    continue;
                }
                long cells = flood(tile, seeds, heuristic);
                inOddRound[tile] |= cells & -(round & 1);
                if (tile == goal >> 6 && (cells & (1L << goal)) != 0) {
                    // Or they would pass for settled.
                    for (int cell : avoided) {
                        Bits.set(open, cell);
                    }
                    return walkTo(start, goal, fall + 2 * round, heuristic);
                }
                if (++unchecked % TILES_BETWEEN_CHECKS == 0) {
                    deadline.check();
                }
            }
            Seeds emptied = current;
            current = next;
            next = emptied;
        }
        return null;
    }

    private void clear() {
        current.clear();
        next.clear();
        for (int group = 0; group < changed.length; group++) {
            for (long tiles = changed[group]; tiles != 0; tiles &= tiles - 1) {
                int tile = (group << 6) + Long.numberOfTrailingZeros(tiles);
                open[tile] = grid.free(tile);
                inOddRound[tile] = 0;
            }
            changed[group] = 0;
        }
    }

    /** Settles and returns what the seeds reach in their tile without a detour, and seeds its neighbours. */
    private long flood(int tile, long seeds, Heuristic heuristic) {
        long free = open[tile];
        long east = heuristic.fallsEast(tile);
        long south = heuristic.fallsSouth(tile);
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
        open[tile] = free ^ cells;
        Bits.set(changed, tile);
        long around = ((cells & ~EAST_EDGE) << 1) | ((cells & ~WEST_EDGE) >>> 1) | (cells << 8) | (cells >>> 8);
        next.add(tile, around & free & ~cells);
        int across = grid.across();
        long entered = ((cells & EAST_EDGE) >>> 7) & open[tile + 1];
        if (entered != 0) {
            seed(tile + 1, entered, east >>> 7);
        }
        entered = ((cells & WEST_EDGE) << 7) & open[tile - 1];
        if (entered != 0) {
            seed(tile - 1, entered, ~heuristic.fallsEast(tile - 1));
        }
        entered = (cells >>> 56) & open[tile + across];
        if (entered != 0) {
            seed(tile + across, entered, south >>> 56);
        }
        entered = (cells << 56) & open[tile - across];
        if (entered != 0) {
            seed(tile - across, entered, ~heuristic.fallsSouth(tile - across));
        }
        return cells;
    }

    private void seed(int tile, long cells, long withoutDetour) {
        current.add(tile, cells & withoutDetour);
        next.add(tile, cells & ~withoutDetour);
    }

    private Walk walkTo(int start, int goal, int likelyDistance, Heuristic heuristic) {
        byte[] taken = new byte[likelyDistance];
        int at = likelyDistance;
        int row = grid.rowOf(goal);
        int column = grid.columnOf(goal);
        int cell = goal;
        int move = 0;
        while (cell != start) {
            if (at == 0) {
                at = taken.length / 4 + 16;
                byte[] longer = new byte[at + taken.length];
                System.arraycopy(taken, 0, longer, at, taken.length);
                taken = longer;
            }
            int fromRow = row - (move == SOUTH ? 1 : move == NORTH ? -1 : 0);
            int fromColumn = column - (move == EAST ? 1 : move == WEST ? -1 : 0);
            int from = grid.cell(fromRow, fromColumn);
            if (leadsTo(from, move, cell, heuristic)) {
                taken[--at] = (byte) move;
                row = fromRow;
                column = fromColumn;
                cell = from;
            } else {
                move = (move + 1) & 3;
            }
        }
        return new Walk(row, column, Move.STEPS, at == 0 ? taken : Arrays.copyOfRange(taken, at, taken.length));
    }

    /** Whether a shortest route to a settled cell may end with this step from its neighbour. */
    private boolean leadsTo(int from, int step, int cell, Heuristic heuristic) {
        if (((grid.free(from >> 6) & ~open[from >> 6]) & (1L << from)) == 0) {
            return false;
        }
        long detour = switch (step) {
            case SOUTH -> ~heuristic.fallsSouth(from >> 6) >>> from;
            case NORTH -> heuristic.fallsSouth(cell >> 6) >>> cell;
            case EAST -> ~heuristic.fallsEast(from >> 6) >>> from;
            default -> heuristic.fallsEast(cell >> 6) >>> cell;
        };
        return (detour & 1) == (Bits.at(inOddRound, from) ^ Bits.at(inOddRound, cell));
    }

    /** The cells from which a round has yet to flood, and a queue that holds each of their tiles once. */
    private static final class Seeds {
        private final long[] cells;
        private final int[] ring;
        private int head;
        private int tail;

        Seeds(int tileCount) {
            cells = new long[tileCount];
            ring = new int[2 * Integer.highestOneBit(tileCount)];
        }

        void add(int tile, long more) {
            long before = cells[tile];
            cells[tile] = before | more;
            ring[tail & (ring.length - 1)] = tile;
            // One more if the tile was empty and is no longer: only an empty word counts 64 zeros.
            tail += (Long.numberOfTrailingZeros(before) & ~Long.numberOfTrailingZeros(more)) >>> 6;
        }

        boolean isEmpty() {
            return head == tail;
        }

        int removeTile() {
            return ring[head++ & (ring.length - 1)];
        }

        long removeCells(int tile) {
            long removed = cells[tile];
            cells[tile] = 0;
            return removed;
        }

        void clear() {
            while (!isEmpty()) {
                removeCells(removeTile());
            }
        }
    }
}
