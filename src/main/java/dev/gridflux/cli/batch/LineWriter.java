package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.SpilledLine;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * Gathers lines, and writes only whole ones unless one is very long. A failure names the file, and nothing is written
 * after it.
 */
final class LineWriter implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final OutputStream out;
    private final String name;
    private final Runnable beforeWriting;
    private final Output buffer = new Output(2 * BUFFER_BYTES);
    private final SpilledLine.Pieces append = this::append;
    private boolean failed;

    LineWriter(OutputStream out, String name, Runnable beforeWriting) {
        this.out = out;
        this.name = name;
        this.beforeWriting = beforeWriting;
    }

    /** Writes gzip if the name says so. All that was flushed can be unpacked, even if the file is never closed. */
    static LineWriter toFile(Path file, boolean append, Runnable beforeWriting) {
        try {
            OutputStream out = new FileOutputStream(file.toFile(), append);
            String name = file.toString();
            return new LineWriter(GzipFile.isNamedAsOne(name) ? new FastGzip(out) : out, name, beforeWriting);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + e.getMessage(), e);
        }
    }

    /** Writes a result with this {@code line}. */
    void write(Reply result, long line) {
        result.copyBeforeLine(append);
        buffer.number(line);
        result.copyAfterLine(append);
        buffer.raw('\n');
        flushIfFull();
    }

    void write(InputJob job) {
        Line line = job.line();
        if (line.spilled() != null) {
            line.spilled().copyFrom(0, append);
        }
        for (int at = line.start(); at < line.end(); at += BUFFER_BYTES) {
            append(line.bytes(), at, Math.min(BUFFER_BYTES, line.end() - at));
        }
        write(new byte[] {'\n'});
    }

    /** They are short, and have their line ends. */
    void write(byte[] lines) {
        buffer.raw(lines);
        flushIfFull();
    }

    void flush() {
        try {
            if (buffer.size() > 0 && !failed) {
                failed = true;
                beforeWriting.run();
                out.write(buffer.reserve(0), 0, buffer.size());
                out.flush();
                failed = false;
            }
        } catch (IOException e) {
            throw failure(e);
        } finally {
            buffer.setSize(0);
        }
    }

    @Override
    public void close() {
        try (out) {
            flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void append(byte[] bytes, int from, int length) {
        if (buffer.size() > Reply.MAX_HELD_BYTES) {
            flush();
        }
        buffer.raw(bytes, from, from + length);
    }

    private void flushIfFull() {
        if (buffer.size() >= BUFFER_BYTES) {
            flush();
        }
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("cannot write " + name + ": " + cause.getMessage(), cause);
    }

    /** The default level would hold the batch up. */
    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES, true);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
