package dev.gridflux.internal.wire;

import dev.gridflux.api.JobException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts chunks of bytes into lines, however the chunks fall. It knows bytes and line ends, and nothing of what they hold.
 * A line within one chunk is not copied, and a line past the limit is not held. Used by one thread at a time.
 */
public final class Framer {
    private static final byte[] NOTHING = {};

    private final Framing framing;
    private final int maxLineBytes;
    private final ArrayPool arrays;
    private final LineFeeds lineFeeds = new LineFeeds();
    private boolean spills;

    // What is left of the last chunk.
    private byte[] chunk = NOTHING;
    private int at;
    private int chunkEnd;

    // The line that has begun and not ended. Its array is let go of once the line is skipped, or past the limit.
    private byte[] partial = NOTHING;
    private long partialBytes;
    private byte lastByte;
    private @Nullable JobException skipped;
    private @Nullable SpilledLine spilled;

    private long lineCount;
    private int likelyLineBytes;
    private boolean ended;

    public Framer(Framing framing, int maxLineBytes, ArrayPool arrays) {
        this.framing = framing;
        this.maxLineBytes = maxLineBytes;
        this.arrays = arrays;
    }

    public Framer(int maxLineBytes) {
        this(Framing.LINES, maxLineBytes, ArrayPool.NONE);
    }

    /** Says whether a line past the limit is kept in a file. */
    public Framer spilling(boolean keepsInFile) {
        spills = keepsInFile;
        return this;
    }

    /** Supplies the next chunk, once {@link #next} has returned null. It must not change afterwards. */
    public void feed(byte[] next) {
        chunk = next;
        at = 0;
        chunkEnd = next.length;
    }

    /** As {@link #feed}, for a buffer that is only lent. What goes on with a long line is copied straight into that. */
    public void copy(ByteBuffer next) {
        int from = (int) Math.min(partialBytes, partial.length);
        int fits = Math.min(next.remaining(), partial.length - from);
        next.get(next.position(), partial, from, fits);
        int lineEnd = lineEnd(partial, from, from + fits);
        int taken = lineEnd < 0 ? fits : lineEnd - from;
        if (taken > 0) {
            partialBytes += taken;
            lastByte = partial[from + taken - 1];
        }
        feed(new byte[next.remaining() - taken]);
        next.get(next.position() + taken, chunk);
    }

    /** Says that no chunk follows, which completes a last line that has no line end. */
    public void end() {
        ended = true;
    }

    /** The next complete line, or null if that takes another chunk. */
    public @Nullable Line next() {
        int from = at;
        int lineEnd = lineEnd(chunk, from, chunkEnd);
        if (lineEnd >= 0) {
            at = lineEnd + 1;
            if (partialBytes == 0 && lineEnd - from <= maxLineBytes) {
                return new Line(
                        ++lineCount, chunk, from, lineEnd > from && chunk[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd);
            }
            keep(from, lineEnd);
            return complete();
        }
        keep(from, chunkEnd);
        feed(NOTHING);
        return ended && (partialBytes > 0 || (framing == Framing.DOCUMENT && lineCount == 0)) ? complete() : null;
    }

    /** The bytes so far of a line that has begun and not ended. */
    public long partialBytes() {
        return partialBytes;
    }

    /** The size of the array that holds that line. */
    public int heldBytes() {
        return partial.length;
    }

    /** A guess at that line's size, since a stream's long lines are mostly alike; 0 if it is the first. */
    public int likelyLineBytes() {
        return likelyLineBytes;
    }

    /** Gives a long line that has begun an array of its likely size, so that it need not be moved as it grows. */
    public void preallocate() {
        if (isHeld() && partialBytes > ControlLines.MAX_BYTES && partial.length < likelyLineBytes) {
            move(arrays.take(likelyLineBytes));
        }
    }

    /** Gives up the room that that line has not used. */
    public void trim() {
        if (partial.length > partialBytes) {
            move(new byte[(int) partialBytes]);
        }
    }

    /** Holds nothing of that line, which will end as an empty one with this refusal. */
    public void skipLine(JobException refusal) {
        skipped = refusal;
        move(NOTHING);
    }

    /** Lets go of everything. */
    public void discard() {
        feed(NOTHING);
        move(NOTHING);
        partialBytes = 0;
    }

    private int lineEnd(byte[] bytes, int from, int to) {
        return framing == Framing.LINES ? lineFeeds.find(bytes, from, to) : -1;
    }

    private void keep(int from, int to) {
        if (from == to) {
            return;
        }
        long size = partialBytes + to - from;
        // One byte over the limit may yet prove to be the CR of a line end.
        if (size > maxLineBytes + 1L && isHeld()) {
            overflow();
        }
        if (spilled != null) {
            spilled.append(chunk, from, to);
        } else if (size <= maxLineBytes + 1L && skipped == null) {
            if (size > partial.length) {
                move(arrays.take((int) Math.min(size + size / 2, maxLineBytes + 1L)));
            }
            System.arraycopy(chunk, from, partial, (int) partialBytes, to - from);
        }
        partialBytes = size;
        lastByte = chunk[to - 1];
    }

    private void overflow() {
        if (spills) {
            spilled = new SpilledLine();
            spilled.append(partial, 0, (int) partialBytes);
        }
        move(NOTHING);
    }

    private boolean isHeld() {
        return skipped == null && partialBytes <= partial.length && spilled == null;
    }

    private void move(byte[] array) {
        System.arraycopy(partial, 0, array, 0, (int) Math.min(partialBytes, Math.min(partial.length, array.length)));
        arrays.give(partial);
        partial = array;
    }

    private Line complete() {
        long size = partialBytes > 0 && lastByte == '\r' ? partialBytes - 1 : partialBytes;
        if (size > maxLineBytes && isHeld()) {
            overflow();
        }
        Line line = toLine(++lineCount, size);
        move(NOTHING);
        partialBytes = 0;
        skipped = null;
        spilled = null;
        return line;
    }

    private Line toLine(long number, long size) {
        if (size > maxLineBytes) {
            if (spilled != null) {
                spilled.truncate(size);
            }
            return Line.tooLong(number, spilled);
        }
        if (skipped != null) {
            return Line.of(number, NOTHING).refuse(skipped);
        }
        if (size > ControlLines.MAX_BYTES && (size > likelyLineBytes || size < likelyLineBytes - likelyLineBytes / 8)) {
            likelyLineBytes = (int) Math.min(size + size / 64, maxLineBytes + 1L);
        }
        if (size <= ControlLines.MAX_BYTES || size < partial.length / 2) {
            return Line.of(number, Arrays.copyOf(partial, (int) size));
        }
        Line line = Line.owning(number, partial, (int) size);
        partial = NOTHING;
        return line;
    }
}
