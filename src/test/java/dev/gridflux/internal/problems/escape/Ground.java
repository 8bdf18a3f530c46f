package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.internal.notation.Move;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded field, and a plain Dijkstra on it. */
record Ground(List<String> rows, List<Move> jumps, boolean diagonal, boolean terrain) {
    private static final Map<Character, Integer> COSTS = Map.of('~', 255, 'w', 3);

    static Ground of(Random random, boolean diagonal, boolean terrain, int mostJumps) {
        int width = 1 + random.nextInt(random.nextBoolean() ? 8 : 150);
        int density = random.nextInt(random.nextBoolean() ? 4 : 45);
        // Patches of one cost, so that there is even ground.
        int patch = 1 + random.nextInt(random.nextBoolean() ? 6 : 30);
        int salt = random.nextInt();
        List<String> rows = IntStream.range(0, 1 + random.nextInt(80))
                .mapToObj(row -> IntStream.range(0, width)
                        .map(column -> Integer.bitCount((row / patch * 31 + column / patch + 1) * salt))
                        .mapToObj(n -> random.nextInt(100) < density ? "X" : terrain ? "" + "OO~w".charAt(n % 4) : "O")
                        .collect(Collectors.joining()))
                .toList();
        List<Move> jumps = Stream.generate(
                        () -> new Move(random.nextInt(-3, 4), random.nextInt(-4, random.nextBoolean() ? 5 : 80)))
                .limit(random.nextInt(mostJumps + 1))
                .toList();
        return new Ground(rows, jumps, diagonal, terrain);
    }

    EscapeJob job() {
        EscapeJob job = EscapeJob.of(rows)
                .withMoves(jumps.stream().map(Move::toString).toList())
                .withDiagonal(diagonal);
        return terrain ? job.withCosts(COSTS) : job;
    }

    List<Cell> cells(Random random, int count) {
        return Stream.generate(() -> Cell.of(
                        1 + random.nextInt(rows.size()),
                        1 + random.nextInt(rows.get(0).length())))
                .limit(count)
                .toList();
    }

    List<Cell> row(int row) {
        return IntStream.rangeClosed(1, rows.get(0).length())
                .mapToObj(column -> Cell.of(row, column))
                .toList();
    }

    int price(int row, int column, Set<Cell> avoided) {
        boolean inside = row >= 1
                && row <= rows.size()
                && column >= 1
                && column <= rows.get(0).length();
        char cell = inside && !avoided.contains(Cell.of(row, column))
                ? rows.get(row - 1).charAt(column - 1)
                : 'X';
        return cell == 'X' ? 0 : COSTS.getOrDefault(cell, 1);
    }

    double least(List<Cell> starts, List<Cell> goals, Set<Cell> avoided) {
        PriorityQueue<Map.Entry<Cell, Double>> queue = new PriorityQueue<>(Map.Entry.comparingByValue());
        starts.stream()
                .filter(cell -> price(cell.row(), cell.column(), avoided) > 0)
                .forEach(cell -> queue.add(Map.entry(cell, 0.0)));
        Set<Cell> settled = new HashSet<>();
        List<Move> moves = Stream.of(Move.STEPS, jumps, diagonal ? Move.DIAGONALS : List.<Move>of())
                .flatMap(List::stream)
                .toList();
        while (!queue.isEmpty()) {
            Map.Entry<Cell, Double> next = queue.remove();
            Cell cell = next.getKey();
            if (goals.contains(cell)) {
                return next.getValue();
            }
            for (Move move : settled.add(cell) ? moves : List.<Move>of()) {
                int row = cell.row() + move.south();
                int column = cell.column() + move.east();
                boolean straight = Move.STEPS.contains(move) || jumps.contains(move);
                int price = price(row, column, avoided);
                if (price > 0
                        && (straight || price(row, cell.column(), avoided) * price(cell.row(), column, avoided) > 0)) {
                    queue.add(Map.entry(Cell.of(row, column), next.getValue() + price * (straight ? 1 : Math.sqrt(2))));
                }
            }
        }
        return Double.POSITIVE_INFINITY;
    }
}
