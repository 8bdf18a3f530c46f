package dev.gridflux.internal.problems.escape.route;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code reach}: the smallest rectangle round the cells that were reached, row by row.
 *
 * @param top from 0, as is {@code left}
 * @param distances null unless they are asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ReachAnswer(int count, int top, int left, int columns, byte[] letters, double @Nullable [] distances)
        implements Answer {
    public static final byte END = '*';
    public static final byte UNREACHED = '.';

    /** Distances are written to four decimals. */
    private static final int FRACTIONS = 10_000;

    private static final int MOST_BYTES_PER_DISTANCE = 20;

    public boolean contains(int row, int column) {
        return row >= top
                && column >= left
                && column < left + columns
                && (long) (row - top) * columns < letters.length
                && letters[indexOf(row, column)] != UNREACHED;
    }

    public int indexOf(int row, int column) {
        return (row - top) * columns + column - left;
    }

    @Override
    public PieceWriter json() {
        PieceWriter head = PieceWriter.whole(out -> out.raw("\"count\":").number(count));
        if (count == 0) {
            return head;
        }
        PieceWriter steps = PieceWriter.sequence(
                head,
                PieceWriter.whole(out -> out.raw(",\"corner\":[" + (top + 1) + "," + (left + 1) + "],\"steps\":[\"")),
                rows(out -> out.raw("\",\"")),
                PieceWriter.whole(out -> out.raw("\"]")));
        return distances == null
                ? steps
                : PieceWriter.sequence(
                        steps,
                        PieceWriter.whole(out -> out.raw(",\"distances\":")),
                        PieceWriter.matrix(letters.length, columns, this::writeDistance));
    }

    private PieceWriter rows(Consumer<Output> between) {
        return PieceWriter.each(letters.length, (out, index) -> {
            if (index > 0 && index % columns == 0) {
                between.accept(out);
            }
            out.raw((char) letters[index]);
        });
    }

    private void writeDistance(Output out, int index) {
        if (letters[index] == UNREACHED) {
            out.raw("null");
            return;
        }
        double distance = requireNonNull(distances)[index];
        long fractions = ((long) distance) * FRACTIONS + Math.round((distance - Math.floor(distance)) * FRACTIONS);
        out.number(fractions / FRACTIONS);
        int rest = (int) (fractions % FRACTIONS);
        for (int digit = FRACTIONS / 10; rest > 0; rest %= digit, digit /= 10) {
            out.raw(digit == FRACTIONS / 10 ? "." : "").raw((char) ('0' + rest / digit));
        }
    }

    /** The count and the corner on one line, then the rows of letters. */
    @Override
    public PieceWriter text() {
        return count == 0
                ? PieceWriter.whole(out -> out.number(0).newline())
                : PieceWriter.sequence(
                        PieceWriter.whole(out -> out.raw(count + " " + (top + 1) + " " + (left + 1))
                                .newline()),
                        rows(Output::newline),
                        PieceWriter.whole(Output::newline));
    }

    @Override
    public long maxWrittenBytes() {
        return 256
                + letters.length * (2L + (distances == null ? 0 : MOST_BYTES_PER_DISTANCE))
                + 8L * letters.length / columns;
    }

    @Override
    public long heldBytes() {
        return bytesFor(letters.length, distances != null);
    }

    public static long bytesFor(long cells, boolean hasDistances) {
        return 256 + cells * (hasDistances ? 1 + Double.BYTES : 1);
    }
}
