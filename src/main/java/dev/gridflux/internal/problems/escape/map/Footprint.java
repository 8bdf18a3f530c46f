package dev.gridflux.internal.problems.escape.map;

import java.util.function.IntToLongFunction;

/**
 * What a square unit makes of a map. Its position is its top left cell, which is free if all that it covers are, and costs what
 * the dearest of them does.
 */
record Footprint(RouteMap cells, int size) {
    long freeFrom(int position) {
        return allCovered(cells::freeFrom, position);
    }

    long evenFrom(int position) {
        return allCovered(cells::evenFrom, position);
    }

    /** A blocked bit follows each row, so a square that sticks out to the east is not free. */
    private long allCovered(IntToLongFunction bitsFrom, int position) {
        long low = -1;
        long high = -1;
        for (int row = 0; row < size && low != 0; row++) {
            int first = position + row * cells.grid().stride();
            low &= bitsFrom.applyAsLong(first);
            high &= bitsFrom.applyAsLong(first + 64);
        }
        for (int covered = 1; covered < size; covered *= 2) {
            int more = Math.min(covered, size - covered);
            low &= low >>> more | high << -more;
            high &= high >>> more;
        }
        return low;
    }

    int costOf(int position) {
        long[] price = {1};
        raisePrices(position, price, 0, 1);
        return RouteMap.priceAt(price, 0);
    }

    /** Gives the positions that are not 0 their prices, as {@link RouteMap#readPrices} lays them out. */
    void raisePrices(int firstPosition, long[] words, int from, int to) {
        long[] line = new long[to - from + (size + 2) / 4];
        int[] ofColumn = new int[4 * line.length];
        for (int row = 0; row < size; row++) {
            cells.readPrices(firstPosition + row * cells.grid().stride(), line, 0, line.length);
            for (int i = 0; i < ofColumn.length; i++) {
                ofColumn[i] = Math.max(ofColumn[i], RouteMap.priceAt(line, i));
            }
        }
        for (int i = 0; i < 4 * (to - from); i++) {
            int dearest = 0;
            for (int column = i; column < i + size && RouteMap.priceAt(words, 4 * from + i) != 0; column++) {
                dearest = Math.max(dearest, ofColumn[column]);
            }
            RouteMap.putPrice(words, 4 * from + i, dearest);
        }
    }
}
