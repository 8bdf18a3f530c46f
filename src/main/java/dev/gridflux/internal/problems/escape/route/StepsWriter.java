package dev.gridflux.internal.problems.escape.route;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.notation.Move;
import java.util.List;

/** Writes a letter for each move of a route. */
final class StepsWriter implements PieceWriter {
    private static final int MOVES_PER_BATCH = 4096;

    private final Walk walk;
    private final byte[] letters;
    private int index;

    StepsWriter(Walk walk, List<Move> specialMoves) {
        this.walk = walk;
        letters = walk.letters(specialMoves);
    }

    @Override
    public boolean writeTo(Output out) {
        while (index < walk.length() - 1) {
            if (out.isFull()) {
                return false;
            }
            int first = index;
            int count = Math.min(MOVES_PER_BATCH, walk.length() - 1 - first);
            byte[] bytes = out.reserve(count);
            int at = out.size();
            for (int i = 0; i < count; i++) {
                bytes[at + i] = letters[walk.moveAfter(first + i)];
            }
            out.setSize(at + count);
            index += count;
        }
        return true;
    }
}
