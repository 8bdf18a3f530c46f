package dev.gridflux.load.work;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A generated map of 1024×1024 cells, and queries on it. */
public final class Town {
    public static final Map<Character, Integer> TERRAIN =
            Map.of('2', 2, '3', 3, '4', 4, '5', 5, '6', 6, '7', 7, '8', 8, '9', 9);
    public static final int SIDE = 1024;

    private final RandomGenerator random;
    private final char[][] cells = new char[SIDE][SIDE];

    /** Each end is a row and a column. */
    public record Trip(List<Integer> start, List<Integer> goal) {}

    public enum Ground {
        /** Houses on open ground. */
        LEVEL,

        /** Houses, and blocks that cost 2 or 5. */
        BLOCKS,

        /** Houses, on waves that cost from 2 to 9. */
        HILLS,

        /** Each cell has a random cost from 1 to 9. */
        NOISE,

        /** Two cells in five are blocked. */
        RUBBLE,

        MAZE
    }

    public Town(long seed, Ground ground) {
        random = new SplittableRandom(seed);
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                cells[row][column] = switch (ground) {
                    case LEVEL, BLOCKS -> 'O';
                    case HILLS -> (char) ('6' + Math.floor(3.9 * Math.sin(row / 31.0) * Math.sin(column / 43.0)));
                    case NOISE -> "O23456789".charAt(random.nextInt(9));
                    case RUBBLE -> random.nextInt(5) < 2 ? 'X' : 'O';
                    case MAZE -> 'X';
                };
            }
        }
        scatter(ground == Ground.BLOCKS ? 250 : 0, 80, '2');
        scatter(ground == Ground.BLOCKS ? 150 : 0, 80, '5');
        scatter(ground.compareTo(Ground.HILLS) <= 0 ? 500 : 0, 40, 'X');
        if (ground == Ground.MAZE) {
            dig();
        }
    }

    /** Goes from room to room at random, and back where there is no new one. */
    private void dig() {
        Deque<int[]> way = new ArrayDeque<>(List.of(new int[] {0, 0}));
        cells[0][0] = 'O';
        while (!way.isEmpty()) {
            int[] at = way.element();
            List<int[]> rooms = Stream.of(new int[] {0, 2}, new int[] {0, -2}, new int[] {2, 0}, new int[] {-2, 0})
                    .map(move -> new int[] {at[0] + move[0], at[1] + move[1]})
                    .filter(room -> Math.min(room[0], room[1]) >= 0 && Math.max(room[0], room[1]) < SIDE)
                    .filter(room -> cells[room[0]][room[1]] == 'X')
                    .toList();
            if (rooms.isEmpty()) {
                way.pop();
            } else {
                int[] next = rooms.get(random.nextInt(rooms.size()));
                cells[next[0]][next[1]] = 'O';
                cells[(at[0] + next[0]) / 2][(at[1] + next[1]) / 2] = 'O';
                way.push(next);
            }
        }
    }

    private void scatter(int count, int longestSide, char cell) {
        for (int i = 0; i < count; i++) {
            int top = random.nextInt(SIDE);
            int left = random.nextInt(SIDE);
            int bottom = Math.min(SIDE, top + random.nextInt(8, longestSide));
            int right = Math.min(SIDE, left + random.nextInt(8, longestSide));
            Arrays.stream(cells, top, bottom).forEach(row -> Arrays.fill(row, left, right, cell));
        }
    }

    public List<String> rows() {
        return Stream.of(cells).map(String::new).toList();
    }

    /** Between free cells that lie at most so many rows and columns apart. */
    public List<Trip> trips(int count, int reach) {
        return Stream.generate(() -> freeCellNear(List.of(1, 1), SIDE))
                .map(start -> new Trip(start, freeCellNear(start, reach)))
                .limit(count)
                .toList();
    }

    private List<Integer> freeCellNear(List<Integer> centre, int reach) {
        return Stream.generate(() -> centre.stream()
                        .map(at -> random.nextInt(Math.max(1, at - reach), Math.min(SIDE, at + reach) + 1))
                        .toList())
                .filter(cell -> cells[cell.get(0) - 1][cell.get(1) - 1] != 'X')
                .findFirst()
                .orElseThrow();
    }
}
