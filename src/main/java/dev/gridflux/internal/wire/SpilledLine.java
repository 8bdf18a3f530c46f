package dev.gridflux.internal.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A line that is too long for the heap, in a temporary file that goes when this is closed. One thread at a time. */
public final class SpilledLine implements Closeable {
    private static final int PIECE_BYTES = 64 * 1024;

    private final FileChannel file;

    SpilledLine() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("gridflux", ".line"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Takes each piece of a line, whose array is used again for the next. */
    public interface Pieces {
        void accept(byte[] bytes, int from, int length);
    }

    void append(byte[] bytes, int from, int to) {
        try {
            // In pieces, since the JDK copies whatever it is given to native memory.
            for (int at = from; at < to; ) {
                at += file.write(ByteBuffer.wrap(bytes, at, Math.min(PIECE_BYTES, to - at)));
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void truncate(long size) {
        try {
            file.truncate(size);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Reads from the line's start. Closing the stream would close the line. */
    public InputStream read() {
        try {
            return Channels.newInputStream(file.position(0));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The line's first bytes. */
    public byte[] head(int size) {
        try {
            return read().readNBytes(size);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void copyFrom(long position, Pieces target) {
        ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES);
        try {
            for (long at = position; file.read(piece.clear(), at) > 0; at += piece.position()) {
                target.accept(piece.array(), 0, piece.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "cannot keep a long line in " + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir): " + cause,
                cause);
    }
}
