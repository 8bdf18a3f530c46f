package dev.gridflux.load.textbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Breadth-first search with a queue. A cell is one byte, which a visit overwrites with the move that reached it, and a
 * blocked border as wide as the longest move saves checking bounds. Rows and columns count from 1.
 */
public final class QueueSearch {
    private static final Pattern MOVE = Pattern.compile("(\\d+)([NS]) (\\d+)([VE])");
    private static final List<Move> STEPS = List.of(new Move(1, 0), new Move(-1, 0), new Move(0, 1), new Move(0, -1));
    private static final byte FREE = 'O';
    private static final byte START = -1;

    record Move(int south, int east) {
        static Move parse(String text) {
            Matcher parts = MOVE.matcher(text);
            if (!parts.matches()) {
                throw new IllegalArgumentException("not a move: " + text);
            }
            return new Move(
                    Integer.parseInt(parts.group(1)) * (parts.group(2).equals("S") ? 1 : -1),
                    Integer.parseInt(parts.group(3)) * (parts.group(4).equals("E") ? 1 : -1));
        }

        int reach() {
            return Math.max(Math.abs(south), Math.abs(east));
        }
    }

    private final int rows;
    private final int columns;
    private final int border;
    private final int width;
    private final byte[] field;
    private final int[] offsets;
    private final int[] queue;

    public QueueSearch(List<String> grid, List<String> specialMoves) {
        List<Move> moves = Stream.concat(STEPS.stream(), specialMoves.stream().map(Move::parse))
                .toList();
        rows = grid.size();
        columns = grid.get(0).length();
        border = moves.stream().mapToInt(Move::reach).max().orElseThrow();
        width = columns + 2 * border;
        offsets =
                moves.stream().mapToInt(move -> move.south * width + move.east).toArray();
        queue = new int[rows * columns];
        field = new byte[(rows + 2 * border) * width];
        for (int row = 1; row <= rows; row++) {
            System.arraycopy(grid.get(row - 1).getBytes(ISO_8859_1), 0, field, cell(row, 1), columns);
        }
    }

    /** The cells of a shortest route from the first row to the last; none if there is no route. */
    public int[][] shortestRoute() {
        return search(cell(1, 1), cell(rows, 1), columns);
    }

    /** The same between two cells, each {@code [row, column]}. */
    public int[][] shortestRoute(List<Integer> start, List<Integer> goal) {
        return search(cell(start.get(0), start.get(1)), cell(goal.get(0), goal.get(1)), 1);
    }

    /** Starts and goals are each {@code count} cells in a row. */
    private int[][] search(int firstStart, int firstGoal, int count) {
        byte[] reachedBy = field.clone();
        int tail = 0;
        for (int cell = firstStart; cell < firstStart + count; cell++) {
            if (reachedBy[cell] == FREE) {
                reachedBy[cell] = START;
                queue[tail++] = cell;
            }
        }
        for (int head = 0; head < tail; head++) {
            int cell = queue[head];
            if (cell >= firstGoal && cell < firstGoal + count) {
                return routeTo(cell, reachedBy);
            }
            for (int move = 0; move < offsets.length; move++) {
                int next = cell + offsets[move];
                if (reachedBy[next] == FREE) {
                    reachedBy[next] = (byte) move;
                    queue[tail++] = next;
                }
            }
        }
        return new int[0][];
    }

    private int cell(int row, int column) {
        return (row - 1 + border) * width + column - 1 + border;
    }

    private int[][] routeTo(int last, byte[] reachedBy) {
        int length = 0;
        int cell = last;
        for (; reachedBy[cell] != START; cell -= offsets[reachedBy[cell]]) {
            queue[length++] = cell;
        }
        queue[length++] = cell;
        int[][] route = new int[length][];
        for (int i = 0; i < length; i++) {
            route[length - 1 - i] = new int[] {queue[i] / width + 1 - border, queue[i] % width + 1 - border};
        }
        return route;
    }
}
