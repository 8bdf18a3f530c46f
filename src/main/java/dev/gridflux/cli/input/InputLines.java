package dev.gridflux.cli.input;

import dev.gridflux.cli.Terminal;
import dev.gridflux.internal.wire.ArrayPool;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Line;
import java.io.File;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of the job files, numbered as if they were one file. One thread at a time reads. */
final class InputLines implements AutoCloseable {

    private final Terminal terminal;
    private final Iterator<String> names;
    private final ArrayPool arrays = new ArrayPool(JobInput.MAX_JOB_BYTES / 4);
    private final Framer framer;
    private final NavigableMap<Long, String> namesByFirstLine = new ConcurrentSkipListMap<>();
    private final AtomicLong bytesRead = new AtomicLong();
    private final long totalBytes;
    private @Nullable JobFile file;
    private long count;

    /** A line that is too long to hold is kept in a file if {@code keepsLongLines}, and else dropped. */
    InputLines(Terminal terminal, List<String> files, boolean keepsLongLines) {
        framer = new Framer(Framing.LINES, JobInput.MAX_JOB_BYTES, arrays).spilling(keepsLongLines);
        terminal.requireReadable(files);
        this.terminal = terminal;
        names = files.iterator();
        boolean sized = files.stream().allMatch(name -> new File(name).isFile());
        totalBytes = sized
                ? files.stream().mapToLong(name -> new File(name).length()).sum()
                : 0;
    }

    /** The next line. It is null after the last, or if none is at hand and this is not to wait. */
    @Nullable
    Line next(boolean waits) {
        Line line;
        while ((line = framer.next()) == null) {
            if (!waits) {
                return null;
            }
            framer.preallocate();
            ByteBuffer chunk = file == null ? null : file.nextChunk();
            if (chunk != null) {
                framer.copy(chunk);
            } else if (names.hasNext()) {
                close();
                String name = names.next();
                file = new JobFile(counted(terminal.open(name)), Terminal.nameOf(name));
                namesByFirstLine.put(count + 1, Terminal.nameOf(name));
            } else {
                return null;
            }
        }
        count++;
        return line;
    }

    /** Takes back a line that nobody will read again. Any thread may call it. */
    void release(Line line) {
        if (line.ownsArray()) {
            arrays.give(line.bytes());
        }
    }

    /** The lines read so far. */
    long count() {
        return count;
    }

    /** The file and the line in it, of a line that has been read. Any thread may ask. */
    String location(long line) {
        Map.Entry<Long, String> holder = namesByFirstLine.floorEntry(line);
        return holder == null ? "line " + line : holder.getValue() + ":" + (line - holder.getKey() + 1);
    }

    /** How much of the files has been read, or 0 if their size is unknown. Any thread may ask. */
    double fractionRead() {
        return totalBytes == 0 ? 0 : Math.min(1, (double) bytesRead.get() / totalBytes);
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }

    private InputStream counted(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int size) {
                bytesRead.addAndGet(Math.max(0, size));
            }
        };
    }
}
