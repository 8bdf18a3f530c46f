package dev.gridflux.cli.input;

import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.KeptField;
import org.jspecify.annotations.Nullable;

/** The jobs of a batch, in the order of their lines. One thread at a time reads them. */
public interface JobSource {
    /** The next job. It is null after the last, or if none is at hand and this is not to wait. */
    @Nullable
    InputJob next(boolean waits);

    /** The file, and the line in it, of a line that has been read. Any thread may ask. */
    String location(long line);

    /** A guess at how many jobs there are in all, or no finite number. Any thread may ask. */
    double expectedCount();

    /** The files' own first line, if that is a {@code hello}. */
    default @Nullable Hello hello() {
        return null;
    }

    /** The number of the files' own {@code end} line, or 0 if none has been read. */
    default long endLine() {
        return 0;
    }

    /** The field that a job names, if a line that was read has kept it. Any thread may ask. */
    default @Nullable KeptField keptField(InputJob job) {
        return null;
    }

    /** The job has its result, and nobody will read its line again. Any thread may call it. */
    default void release(InputJob job) {}
}
