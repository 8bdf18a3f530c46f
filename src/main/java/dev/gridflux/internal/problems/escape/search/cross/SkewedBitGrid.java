package dev.gridflux.internal.problems.escape.search.cross;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Bits;
import dev.gridflux.internal.notation.Move;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The field packed along its <i>lead</i>, the move that goes furthest south: each bit of a word lies one such move
 * beyond the bit below, so one addition follows the lead for as long as it finds free cells.
 *
 * <p>The lead's rows are the <i>pace</i>. Rows a pace apart form a layer, which has an array of its own. Each 64 rows
 * of a layer form a band, with a word for each column, and bands follow one another in the array. So every move adds a
 * constant to a word's index, and another for the bits that it pushes into the next band.
 */
final class SkewedBitGrid {
    private static final int ARRAY_OVERHEAD_BYTES = 32;

    /** Of the fastest the westernmost leads, so that the others go to later words. */
    private static final Comparator<Move> LEAD_LAST =
            Comparator.comparingInt(Move::south).thenComparingInt(move -> -move.east());

    private final BitGrid grid;
    private final Move lead;
    private final long period;
    private final int bands;
    private final long bandWords;

    /** A slanting band starts west of its first row's first cell. */
    private final long margin;

    SkewedBitGrid(BitGrid grid, List<Move> moves) {
        this.grid = grid;
        lead = Collections.max(moves, LEAD_LAST);
        bands = (grid.rows() - 1) / pace() / 64 + 1;
        int widest = 0;
        int northmost = 0;
        for (Move move : moves) {
            widest = Math.max(widest, Math.abs(move.east()));
            northmost = Math.min(northmost, move.south());
        }
        period = Math.max(3, 2L - northmost / pace()) * pace();
        // Moves off the edge land on blocked bits, and a ray always goes on in a later word.
        bandWords = Math.max((long) grid.columns() + widest, 1 - 64L * lead.east());
        margin = Math.max(0, 63L * lead.east());
    }

    Move lead() {
        return lead;
    }

    int pace() {
        return lead.south();
    }

    /** How many rows a move falls behind the lead. */
    int lagOf(Move move) {
        return pace() - move.south();
    }

    /** Lags are told apart modulo this: whole paces, three or more, and more than any move lags. */
    long period() {
        return period;
    }

    /** Long jumps can make this more than any array holds, so ask before anything is packed. */
    long bytesPerLayer() {
        return layerWords() * Long.BYTES + ARRAY_OVERHEAD_BYTES;
    }

    int wordsPerLayer() {
        return Math.toIntExact(layerWords());
    }

    private long layerWords() {
        return bands * bandWords + 63L * Math.abs(lead.east());
    }

    /** The index, in its row's layer, of the word that holds a cell. */
    int wordOf(int row, int column) {
        int depth = row / pace();
        return (int) (margin + (depth >> 6) * bandWords) + column - lead.east() * (depth & 63);
    }

    long bitOf(int row) {
        return 1L << (row / pace());
    }

    /** What a move does to the words of a layer. */
    Shift shift(int layer, Move move) {
        int bits = Math.floorDiv(layer + move.south(), pace());
        int near = move.east() - lead.east() * bits;
        int far = near + Integer.signum(bits) * ((int) bandWords + 64 * lead.east());
        return new Shift(bits, near, far);
    }

    /** A word is rotated by {@code bits}. Those that stay in their band go {@code near} words on, the rest {@code far}. */
    record Shift(int bits, int near, int far) {
        long staying() {
            return bits >= 0 ? -1L << bits : -1L >>> -bits;
        }
    }

    /** A bit for each free cell of a layer. */
    long[] pack(int layer) {
        long[] words = new long[wordsPerLayer()];
        long[] square = new long[64];
        int slant = lead.east();
        for (int top = layer; top < grid.rows(); top += 64 * pace()) {
            int end = grid.columns() - Math.min(0, 63 * slant);
            for (int column = (int) -margin; column < end; column += 64) {
                for (int i = 0; i < 64; i++) {
                    square[i] = grid.freeFrom(top + i * pace(), column + i * slant);
                }
                Bits.transpose(square, 0);
                int first = wordOf(top, column);
                for (int i = 0; i < Math.min(64, end - column); i++) {
                    words[first + i] |= square[i];
                }
            }
        }
        return words;
    }
}
