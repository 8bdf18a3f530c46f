package dev.gridflux.internal.problems;

import dev.gridflux.internal.json.PieceWriter;
import java.util.Optional;

/** What a task found, held compactly until the client takes it. It holds no reference to the job or its grid. */
public interface Answer {
    /** The members of the {@code result} object, without braces and without {@code output}. */
    PieceWriter json();

    /** The answer in the problem's text format. */
    PieceWriter text();

    /** What a person should know that the text format has no place for. Commands print it on standard error. */
    default Optional<String> remark() {
        return Optional.empty();
    }

    /** An upper bound on what {@link #json} and an escaped {@link #text} write together. */
    long maxWrittenBytes();

    /** Roughly the memory that this answer keeps alive. */
    long heldBytes();
}
