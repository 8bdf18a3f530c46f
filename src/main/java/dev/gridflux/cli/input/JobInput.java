package dev.gridflux.cli.input;

import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.protocol.ControlLines;
import dev.gridflux.internal.protocol.Hello;
import dev.gridflux.internal.protocol.Line;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The jobs among the files' lines, and the files' own {@code hello} and {@code end}. One thread at a time reads. */
public final class JobInput {
    private final InputLines lines;
    private final long fromLine;
    private final @Nullable Hello hello;
    private @Nullable Line first;
    private final AtomicLong count = new AtomicLong();
    private long endLine;

    /** Blocks until the first line that is not blank has been read. */
    public JobInput(InputLines lines, long fromLine) {
        this.lines = lines;
        this.fromLine = fromLine;
        Line line = nextText();
        JsonValue json = line == null ? null : ControlLines.hello(line);
        hello = json == null ? null : UsageException.blamingUser(() -> Hello.read(json));
        first = json == null ? line : null;
    }

    @Nullable
    public Hello hello() {
        return hello;
    }

    /** Blocks for the next job, or returns null after the last. */
    @Nullable
    public InputJob next() {
        for (Line line; endLine == 0 && (line = nextText()) != null; ) {
            if (ControlLines.isEnd(line)) {
                endLine = line.number();
            } else if (line.number() >= fromLine) {
                return InputJob.of(count.getAndIncrement(), line);
            } else {
                count.incrementAndGet();
            }
        }
        if (fromLine > Math.max(1, lines.count())) {
            throw new UsageException(
                    "--from-line " + fromLine + " is past the end: the jobs end at line " + lines.count());
        }
        return null;
    }

    /** The jobs read so far. Any thread may ask. */
    public long count() {
        return count.get();
    }

    /** The number of the files' own {@code end} line, or 0 if none has been read. */
    public long endLine() {
        return endLine;
    }

    private @Nullable Line nextText() {
        Line line = first;
        first = null;
        if (line == null) {
            do {
                line = lines.next();
            } while (line != null && line.isBlank());
        }
        return line;
    }
}
