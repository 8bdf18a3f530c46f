package dev.gridflux.load.work;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A generated map of 1024×1024 cells, with houses on open ground, and queries on it. */
public final class Town {
    public static final Map<Character, Integer> TERRAIN = Map.of('w', 2, '~', 5);
    public static final int SIDE = 1024;

    private final RandomGenerator random;
    private final char[][] cells = new char[SIDE][SIDE];

    /** Each end is a row and a column. */
    public record Trip(List<Integer> start, List<Integer> goal) {}

    public Town(long seed, boolean withTerrain) {
        random = new SplittableRandom(seed);
        Stream.of(cells).forEach(row -> Arrays.fill(row, 'O'));
        scatter(withTerrain ? 250 : 0, 80, 'w');
        scatter(withTerrain ? 150 : 0, 80, '~');
        scatter(500, 40, 'X');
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
