package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Cell;
import dev.gridflux.internal.notation.Move;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;

/** The rules of changed cells and large units on a small field, stated cell by cell. Rows and columns count from 1. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PlainRules(int[][] costs, List<Move> jumps, boolean diagonal, int size) {
    record Way(char letter, Cell from, Cell to, double cost) {}

    /** 0 where the unit cannot stand. */
    int price(int row, int column) {
        if (row < 1 || column < 1 || row + size - 1 > costs.length || column + size - 1 > costs[0].length) {
            return 0;
        }
        IntSummaryStatistics covered = IntStream.range(0, size * size)
                .map(i -> costs[row - 1 + i / size][column - 1 + i % size])
                .summaryStatistics();
        return covered.getMin() == 0 ? 0 : covered.getMax();
    }

    int price(Cell cell) {
        return price(cell.row(), cell.column());
    }

    /** Null if the move is not legal. */
    Way way(Cell from, char letter) {
        Move move = Move.ofLetter(letter, jumps);
        Cell to = Cell.of(from.row() + move.south(), from.column() + move.east());
        boolean isDiagonal = Character.isDigit(letter);
        boolean cutsCorner =
                isDiagonal && (!diagonal || price(to.row(), from.column()) == 0 || price(from.row(), to.column()) == 0);
        return price(from) == 0 || price(to) == 0 || cutsCorner
                ? null
                : new Way(letter, from, to, price(to) * (isDiagonal ? Math.sqrt(2) : 1));
    }

    /** The cell from which this move leads here. */
    Cell before(Cell cell, char letter) {
        Move move = Move.ofLetter(letter, jumps);
        return Cell.of(cell.row() - move.south(), cell.column() - move.east());
    }

    Map<Cell, Double> distances(List<Cell> ends, boolean inward) {
        Map<Cell, Double> found = new HashMap<>();
        Queue<Map.Entry<Cell, Double>> waiting = new PriorityQueue<>(Map.Entry.comparingByValue());
        ends.stream().filter(end -> price(end) > 0).forEach(end -> waiting.add(Map.entry(end, 0.0)));
        while (!waiting.isEmpty()) {
            Map.Entry<Cell, Double> next = waiting.remove();
            if (found.putIfAbsent(next.getKey(), next.getValue()) == null) {
                for (char letter :
                        (Move.DIAGONAL_LETTERS + Move.LETTERS.substring(0, 4 + jumps.size())).toCharArray()) {
                    Way way = way(inward ? before(next.getKey(), letter) : next.getKey(), letter);
                    if (way != null) {
                        waiting.add(Map.entry(inward ? way.from : way.to, next.getValue() + way.cost));
                    }
                }
            }
        }
        return found;
    }

    /** Whether the line between two centres touches only free cells that are no dearer than the first. */
    boolean isClear(Cell one, Cell other) {
        int down = other.row() - one.row();
        int across = other.column() - one.column();
        for (int row = Math.min(0, down); row <= Math.max(0, down); row++) {
            for (int column = Math.min(0, across); column <= Math.max(0, across); column++) {
                int price = price(one.row() + row, one.column() + column);
                if (2 * Math.abs(row * across - column * down) <= Math.abs(down) + Math.abs(across)
                        && (price == 0 || price > price(one))) {
                    return false;
                }
            }
        }
        return true;
    }
}
