package dev.gridflux.load.textbook;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * A* with a binary heap. Its bound is the distance by steps, and with jumps it has none. Diagonal steps cut no corner. Cells count
 * from 1.
 */
public final class AStar {
    private final int width;
    private final boolean diagonal;
    private final List<QueueSearch.Move> jumps;
    private final int[] prices;
    private final double[] costs;

    private record Entry(int cell, double cost, double total) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return Double.compare(total, other.total);
        }
    }

    public AStar(List<String> grid, Map<Character, Integer> terrain, boolean diagonal, List<String> moves) {
        this.diagonal = diagonal;
        jumps = moves.stream().map(QueueSearch.Move::parse).toList();
        width = grid.get(0).length() + 2;
        prices = new int[(grid.size() + 2) * width];
        costs = new double[prices.length];
        for (int row = 1; row <= grid.size(); row++) {
            for (int column = 1; column <= width - 2; column++) {
                char cell = grid.get(row - 1).charAt(column - 1);
                prices[row * width + column] = cell == 'X' ? 0 : terrain.getOrDefault(cell, 1);
            }
        }
    }

    /** Infinite if there is no route. */
    public double leastCost(List<Integer> from, List<Integer> to) {
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
        int goal = to.get(0) * width + to.get(1);
        PriorityQueue<Entry> open = new PriorityQueue<>();
        reach(open, from.get(0) * width + from.get(1), 0, goal);
        for (Entry next; (next = open.poll()) != null && next.cell != goal; ) {
            if (next.cost == costs[next.cell]) {
                expand(open, next, goal);
            }
        }
        return costs[goal];
    }

    private void expand(PriorityQueue<Entry> open, Entry from, int goal) {
        for (int down = -width; down <= width; down += width) {
            for (int across = -1; across <= 1; across++) {
                int cell = from.cell + down + across;
                boolean isStep = diagonal || down == 0 || across == 0;
                if (isStep && prices[cell] > 0 && prices[from.cell + down] > 0 && prices[from.cell + across] > 0) {
                    reach(open, cell, from.cost + prices[cell] * (down == 0 || across == 0 ? 1 : Math.sqrt(2)), goal);
                }
            }
        }
        for (QueueSearch.Move jump : jumps) {
            int column = from.cell % width + jump.east();
            int cell = from.cell + jump.south() * width + jump.east();
            if (column >= 0 && column < width && cell >= 0 && cell < prices.length && prices[cell] > 0) {
                reach(open, cell, from.cost + prices[cell], goal);
            }
        }
    }

    private void reach(PriorityQueue<Entry> open, int cell, double cost, int goal) {
        if (cost < costs[cell]) {
            costs[cell] = cost;
            int down = Math.abs(cell / width - goal / width);
            int across = Math.abs(cell % width - goal % width);
            double steps = down + across - (diagonal ? (2 - Math.sqrt(2)) * Math.min(down, across) : 0);
            open.add(new Entry(cell, cost, cost + (jumps.isEmpty() ? steps : 0)));
        }
    }
}
