package dev.gridflux.internal.problems.escape.search.steps;

import static dev.gridflux.internal.problems.escape.search.steps.Tiles.EAST_EDGE;
import static dev.gridflux.internal.problems.escape.search.steps.Tiles.ODD_CELLS;
import static dev.gridflux.internal.problems.escape.search.steps.Tiles.WEST_EDGE;

/**
 * An estimate of the distance to go that every step either lowers or raises by one. A search needs to know only which,
 * and a step that lowers it raises it when taken back, so two bits a cell say all.
 */
sealed interface Slopes {
    /** The cells of a tile from which a step east lowers the estimate. */
    long fallsEast(int tile);

    long fallsSouth(int tile);

    /** The rows plus the columns to a cell. */
    final class Manhattan implements Slopes {
        private final int across;
        private final int tileColumn;
        private final int firstInTileRow;
        private final long westOfGoal;
        private final long northOfGoal;

        Manhattan(Tiles tiles, int goal) {
            across = tiles.across;
            tileColumn = (goal >> 6) % across;
            firstInTileRow = (goal >> 6) - tileColumn;
            westOfGoal = WEST_EDGE * ((1 << (goal & 7)) - 1);
            northOfGoal = (1L << (goal & 56)) - 1;
        }

        @Override
        public long fallsEast(int tile) {
            int column = tile % across;
            return column < tileColumn ? -1 : column == tileColumn ? westOfGoal : 0;
        }

        @Override
        public long fallsSouth(int tile) {
            return tile < firstInTileRow ? -1 : tile < firstInTileRow + across ? northOfGoal : 0;
        }
    }

    /**
     * The true distance to a landmark, plus one if the landmark is an odd cell. Its lowest bit is then set in just the
     * odd cells, so the second bit alone tells which of two neighbours is nearer.
     */
    final class ToLandmark implements Slopes {
        private final int across;
        private final long[] secondBits;

        ToLandmark(Tiles tiles, long[] secondBits) {
            across = tiles.across;
            this.secondBits = secondBits;
        }

        @Override
        public long fallsEast(int tile) {
            long neighbours = ((secondBits[tile] >>> 1) & ~EAST_EDGE) | ((secondBits[tile + 1] << 7) & EAST_EDGE);
            return secondBits[tile] ^ neighbours ^ ODD_CELLS;
        }

        @Override
        public long fallsSouth(int tile) {
            long neighbours = (secondBits[tile] >>> 8) | (secondBits[tile + across] << 56);
            return secondBits[tile] ^ neighbours ^ ODD_CELLS;
        }
    }
}
