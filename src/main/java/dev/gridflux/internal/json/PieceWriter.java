package dev.gridflux.internal.json;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Writes something that may be too long to hold, a piece at a time. It keeps its place, so it is used once. */
@FunctionalInterface
public interface PieceWriter {
    /**
     * Writes on until done or until {@code out} {@linkplain Output#isFull is full}; a few kilobytes over do no harm.
     *
     * @return whether everything is written
     */
    boolean writeTo(Output out);

    /** A writer of something short. */
    static PieceWriter whole(Consumer<Output> writer) {
        return out -> {
            writer.accept(out);
            return true;
        };
    }

    /** A writer of so many short things, each by its index. */
    static PieceWriter each(int count, ObjIntConsumer<Output> writer) {
        return new PieceWriter() {
            private int next;

            @Override
            public boolean writeTo(Output out) {
                while (next < count && !out.isFull()) {
                    writer.accept(out, next++);
                }
                return next == count;
            }
        };
    }

    /** A JSON array of rows, for at least one value. {@code writer} writes each by its index. */
    static PieceWriter matrix(int count, int columns, ObjIntConsumer<Output> writer) {
        return sequence(
                each(count, (out, i) -> writer.accept(out.raw(i == 0 ? "[[" : i % columns == 0 ? "],[" : ","), i)),
                whole(out -> out.raw("]]")));
    }

    /** One writer after another. */
    static PieceWriter sequence(PieceWriter... parts) {
        return new PieceWriter() {
            private int next;

            @Override
            public boolean writeTo(Output out) {
                while (next < parts.length && parts[next].writeTo(out)) {
                    next++;
                }
                return next == parts.length;
            }
        };
    }

    default void writeAll(OutputStream out) throws IOException {
        Output piece = new Output();
        for (boolean done = false; !done; piece.setSize(0)) {
            done = writeTo(piece);
            out.write(piece.reserve(0), 0, piece.size());
        }
    }

    /** Writes all that is left, however long. */
    default Output finish(Output out) {
        Output piece = out.isInString() ? new Output().openString() : new Output();
        piece.setSize(0);
        boolean done;
        do {
            done = writeTo(piece);
            out.raw(piece.take());
        } while (!done);
        return out;
    }
}
