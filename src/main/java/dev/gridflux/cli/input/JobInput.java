package dev.gridflux.cli.input;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.client.KeepLines;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The jobs among the files' lines, and the files' own {@code hello} and {@code end}. One thread at a time reads. */
public final class JobInput implements JobSource {
    /** A line is held several times over on its way, and must leave the heap room for that. */
    public static final int MAX_JOB_BYTES =
            (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 6);

    private final KeepLines keeps =
            new KeepLines(Problems::keptName, Runtime.getRuntime().maxMemory() / 8);
    private final InputLines lines;
    private final long fromLine;
    private final @Nullable Hello hello;
    private @Nullable Line first;
    private final AtomicLong count = new AtomicLong();
    private long endLine;

    /**
     * Blocks until the first line that is not blank has been read.
     *
     * @param keepsLongJobs whether a job that is too long to solve is wanted all the same
     */
    public JobInput(Terminal terminal, List<String> files, long fromLine, boolean keepsLongJobs) {
        lines = new InputLines(terminal, files, keepsLongJobs);
        this.fromLine = fromLine;
        Line line = nextText(true);
        JsonValue json = line == null ? null : ControlLines.hello(line);
        hello = json == null ? null : UsageException.blamingUser(() -> Hello.read(json));
        first = json == null ? line : null;
    }

    @Override
    public @Nullable Hello hello() {
        return hello;
    }

    @Override
    public @Nullable InputJob next(boolean waits) {
        for (Line line; endLine == 0 && (line = nextText(waits)) != null; ) {
            keeps.note(line);
            if (ControlLines.isEnd(line)) {
                endLine = line.number();
            } else if (line.number() >= fromLine) {
                return InputJob.of(count.getAndIncrement(), line);
            } else {
                count.incrementAndGet();
            }
        }
        if (waits && fromLine > Math.max(1, lines.count())) {
            throw new UsageException(
                    "--from-line " + fromLine + " is past the end: the jobs end at line " + lines.count());
        }
        return null;
    }

    @Override
    public @Nullable KeptField keptField(InputJob job) {
        return keeps.namedBy(job.line());
    }

    @Override
    public String location(long line) {
        return lines.location(line);
    }

    @Override
    public double expectedCount() {
        return count.get() / lines.fractionRead();
    }

    @Override
    public long endLine() {
        return endLine;
    }

    private @Nullable Line nextText(boolean waits) {
        Line line = first;
        first = null;
        if (line == null) {
            do {
                line = lines.next(waits);
            } while (line != null && line.isBlank());
        }
        return line;
    }

    @Override
    public void release(InputJob job) {
        lines.release(job.line());
    }
}
