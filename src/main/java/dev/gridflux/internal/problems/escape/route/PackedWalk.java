package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.notation.Move;
import java.util.List;

/** A {@link Walk} in the fewest whole bits a move, for an answer that holds many. */
public final class PackedWalk {
    private final int firstRow;
    private final int firstColumn;
    private final int count;
    private final List<Move> moves;
    private final int stepCount;
    private final long[] words;

    public PackedWalk(Walk walk) {
        firstRow = walk.firstRow();
        firstColumn = walk.firstColumn();
        count = walk.length() - 1;
        moves = walk.moves();
        stepCount = walk.stepCount();
        int bits = bitsPerMove(moves.size());
        int perWord = Long.SIZE / bits;
        words = new long[(count + perWord - 1) / perWord];
        for (int word = 0; word < words.length; word++) {
            long packed = 0;
            for (int i = Math.min(count, (word + 1) * perWord) - 1; i >= word * perWord; i--) {
                packed = (packed << bits) | walk.moveAfter(i);
            }
            words[word] = packed;
        }
    }

    private static int bitsPerMove(int choices) {
        return Integer.SIZE - Integer.numberOfLeadingZeros((choices - 1) | 1);
    }

    /** What the moves take. */
    public long bytes() {
        return (long) words.length * Long.BYTES;
    }

    public Walk unpack() {
        int bits = bitsPerMove(moves.size());
        int perWord = Long.SIZE / bits;
        int mask = (1 << bits) - 1;
        byte[] taken = new byte[count];
        for (int word = 0; word < words.length; word++) {
            long packed = words[word];
            for (int i = word * perWord, end = Math.min(count, i + perWord); i < end; i++, packed >>>= bits) {
                taken[i] = (byte) (packed & mask);
            }
        }
        return new Walk(firstRow, firstColumn, moves, stepCount, taken);
    }
}
