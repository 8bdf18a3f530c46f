package dev.gridflux.internal.problems.escape.search.cost;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Some cells as the {@link CostLandmarks} see them: for each column, their lowest entry and their highest. */
final class Spot {
    private final int[] lowest;
    private final int[] highest;

    Spot(char[][] columns, IntStream cells) {
        lowest = new int[columns.length];
        highest = new int[columns.length];
        Arrays.fill(lowest, CostLandmarks.FAR);
        cells.forEach(cell -> {
            for (int i = 0; i < columns.length; i++) {
                lowest[i] = Math.min(lowest[i], columns[i][cell]);
                highest[i] = Math.max(highest[i], columns[i][cell]);
            }
        });
    }

    /** How far some column rises from any of these cells to any of the other's. */
    int riseTo(Spot other) {
        int most = 0;
        for (int i = 0; i < lowest.length; i++) {
            most = Math.max(most, other.lowest[i] - highest[i]);
        }
        return most;
    }

    /** How far two of its entries in a column may differ. */
    int width() {
        return IntStream.range(0, lowest.length)
                .map(i -> highest[i] - lowest[i])
                .max()
                .orElseThrow();
    }
}
