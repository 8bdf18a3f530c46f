package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Breadth-first search, by steps alone, of a maze as generators draw it: every other cell of every other row is a
 * blocked <i>pillar</i>. The cells diagonal to the pillars are <i>rooms</i>, and each of the rest is a <i>door</i> that
 * only leads from one room to the next. So this goes from room to room, two steps at a time, with a byte for each.
 *
 * <p>Used once, by one thread.
 */
final class LatticeBfs {
    /** A room's lowest bits are its open doors, in the order of {@link Move#STEPS}. */
    private static final int DOORS = 0x0F;

    private static final int GOAL = 0x10;

    /** The two bits above say by which step the room was entered. */
    private static final int ENTRY_SHIFT = 5;

    private static final int REACHED = 0x80;
    private static final long EVEN_BITS = 0x5555555555555555L;
    private static final int ROOMS_BETWEEN_CHECKS = 1 << 16;

    /** In a thinner field the border of blocked rooms would outweigh the rest. */
    private static final int SHORTEST_SIDE = 16;

    private final BitGrid grid;

    /** The index of room 0, which lies in a border of blocked rooms. */
    private final int top;

    private final int left;
    private final int across;
    private final int[] offsets;
    private final byte[] rooms;

    /** Rooms in the low halves, and in the high halves how many rooms lie before them on their routes. */
    private long[] queue = new long[1024];

    private int queued;

    private LatticeBfs(BitGrid grid, int pillarRow, int pillarColumn) {
        this.grid = grid;
        top = -1 - pillarRow;
        left = -1 - pillarColumn;
        across = grid.columns() / 2 + 3;
        offsets = new int[] {across, -across, 1, -1};
        rooms = new byte[(grid.rows() / 2 + 3) * across + 32];
        for (int row = top + 2; row < grid.rows(); row += 2) {
            for (int column = left + 2; column < grid.columns(); column += 64) {
                findDoors(row, column);
            }
        }
    }

    /** Null if the field has no such pillars, or if the ends are so near that a route may pass no room. */
    static @Nullable LatticeBfs of(BitGrid grid, Span start, Span goal) {
        int rowsApart = Math.abs(grid.rowOf(start.from()) - grid.rowOf(goal.from()));
        int pillar = rowsApart < 2 ? -1 : firstPillar(grid);
        return pillar < 0 ? null : new LatticeBfs(grid, pillar / 2, pillar % 2);
    }

    /** Twice its row plus its column, or -1 if this search does not take the field. */
    private static int firstPillar(BitGrid grid) {
        for (int pillar = 0; pillar < 4 && Math.min(grid.rows(), grid.columns()) >= SHORTEST_SIDE; pillar++) {
            if (hasPillarsFrom(grid, pillar / 2, pillar % 2)) {
                return pillar;
            }
        }
        return -1;
    }

    private static boolean hasPillarsFrom(BitGrid grid, int firstRow, int firstColumn) {
        for (int row = firstRow; row < grid.rows(); row += 2) {
            for (int column = 0; column < grid.columns(); column += 64) {
                if ((grid.freeFrom(row, column) & (EVEN_BITS << firstColumn)) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** For 32 rooms of a row. A door to a blocked room is kept, since that room has none. */
    private void findDoors(int row, int column) {
        long cells = grid.freeFrom(row, column);
        long free = cells & EVEN_BITS;
        long north = row > 0 ? grid.freeFrom(row - 1, column) : 0;
        long vertical = (free & grid.freeFrom(row + 1, column)) | ((free & north) << 1);
        long horizontal = (free & (cells >>> 1)) | ((free & grid.freeFrom(row, column - 1)) << 1);
        int first = room(row, column);
        for (int i = 0; i < 4; i++, vertical >>>= 16, horizontal >>>= 16) {
            Bytes.putLong(rooms, first + 8 * i, pairsAsBytes(vertical) | (pairsAsBytes(horizontal) << 2));
        }
    }

    /** The lowest eight pairs of bits, each in a byte of its own. */
    private static long pairsAsBytes(long bits) {
        long halves = (bits & 0xFF) | ((bits & 0xFF00) << 24);
        long quarters = (halves | (halves << 12)) & 0x000F000F000F000FL;
        return (quarters | (quarters << 6)) & 0x0303030303030303L;
    }

    private int room(int row, int column) {
        return (row - top) / 2 * across + (column - left) / 2;
    }

    /** Null if there is no route. */
    @Nullable
    Walk shortest(Span start, Span goal, Deadline deadline) {
        forEachRoomAt(goal, room -> rooms[room] |= GOAL);
        forEachRoomAt(start, room -> {
            makeSpace(0);
            rooms[room] |= (byte) REACHED;
            queue[queued++] = room;
        });
        for (int unchecked = 0; queued > 0; ) {
            int head = spread();
            if (head < queued && (rooms[(int) queue[head]] & GOAL) != 0) {
                return walkTo((int) queue[head], (int) (queue[head] >>> 32), start, goal);
            }
            makeSpace(head);
            unchecked += head;
            if (unchecked >= ROOMS_BETWEEN_CHECKS) {
                deadline.check();
                unchecked = 0;
            }
        }
        return null;
    }

    /** The rooms of a span, or if it has only doors, the rooms behind those: all equally far from it. */
    private void forEachRoomAt(Span span, IntConsumer action) {
        int row = grid.rowOf(span.from());
        for (int column = grid.columnOf(span.from()), end = column + span.size(); column < end; column++) {
            if (isFreeRoom(row, column)) {
                action.accept(room(row, column));
            } else if (grid.isFree(row, column) && isBesideRooms(span)) {
                for (Move step : Move.STEPS) {
                    if (isFreeRoom(row + step.south(), column + step.east())) {
                        action.accept(room(row + step.south(), column + step.east()));
                    }
                }
            }
        }
    }

    /** Whether a span has no rooms of its own. */
    private boolean isBesideRooms(Span span) {
        int columnOffset = span.size() == 1 ? grid.columnOf(span.from()) - left : 0;
        return (((grid.rowOf(span.from()) - top) | columnOffset) & 1) != 0;
    }

    private boolean isFreeRoom(int row, int column) {
        return (((row - top) | (column - left)) & 1) == 0 && grid.contains(row, column) && grid.isFree(row, column);
    }

    /** Works through the queue until it is done or full, or a goal is next. Returns how many rooms are done. */
    private int spread() {
        long[] entries = queue;
        int head = 0;
        int tail = queued;
        for (; head < tail && tail <= entries.length - offsets.length; head++) {
            long entry = entries[head];
            int state = rooms[(int) entry];
            if ((state & GOAL) != 0) {
                break;
            }
            for (int doors = state & DOORS; doors != 0; doors &= doors - 1) {
                int step = Integer.numberOfTrailingZeros(doors);
                long next = entry + (1L << 32) + offsets[step];
                int beyond = rooms[(int) next];
                if ((beyond & REACHED) == 0) {
                    // Closing the door behind leaves most rooms with just one, which the processor comes to expect.
                    rooms[(int) next] = (byte) ((beyond & ~(1 << (step ^ 1))) | (step << ENTRY_SHIFT) | REACHED);
                    entries[tail++] = next;
                }
            }
        }
        queued = tail;
        return head;
    }

    private void makeSpace(int done) {
        queued -= done;
        if (done > 0) {
            System.arraycopy(queue, done, queue, 0, queued);
        }
        if (queued > queue.length / 2) {
            queue = Arrays.copyOf(queue, 2 * queue.length);
        }
    }

    private Walk walkTo(int last, int roomsBefore, Span start, Span goal) {
        int before = isBesideRooms(start) ? 1 : 0;
        int after = isBesideRooms(goal) ? 1 : 0;
        byte[] taken = new byte[before + 2 * roomsBefore + after];
        int first = last;
        for (int at = taken.length - after - 2; at >= before; at -= 2) {
            int step = (rooms[first] >> ENTRY_SHIFT) & 3;
            taken[at] = taken[at + 1] = (byte) step;
            first -= offsets[step];
        }
        int cell = cellOf(first);
        if (before > 0) {
            int back = stepInto(start, cell);
            taken[0] = (byte) (back ^ 1);
            cell += grid.offset(Move.STEPS.get(back));
        }
        if (after > 0) {
            taken[taken.length - 1] = (byte) stepInto(goal, cellOf(last));
        }
        return new Walk(grid.rowOf(cell), grid.columnOf(cell), Move.STEPS, taken);
    }

    private int cellOf(int room) {
        return grid.cell(top + 2 * (room / across), left + 2 * (room % across));
    }

    private int stepInto(Span span, int cell) {
        int step = 0;
        while (!span.contains(cell + grid.offset(Move.STEPS.get(step)))) {
            step++;
        }
        return step;
    }
}
