package dev.gridflux.internal.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts chunks of bytes into lines, however the chunks fall. A line within one chunk is not copied, and a line past the
 * limit is not kept. Any thread may call it.
 */
public final class Framer {
    private static final byte[] NOTHING = {};

    private final Framing framing;
    private final int maxLineBytes;
    private final boolean packsRows;
    private boolean spills;
    private @Nullable SpilledLine spilled;
    private byte @Nullable [] chunk;
    private int at;
    private boolean ended;
    private boolean discarded;
    private long lineCount;
    private int lastLongLineBytes;

    // The line that has begun and not ended.
    private PartialLine partial = new PartialLine();
    private long partialBytes;
    private byte lastByte;
    private boolean skipping;

    /** For lines that are wanted as text. */
    public Framer(Framing framing, int maxLineBytes) {
        this(framing, maxLineBytes, false);
    }

    private Framer(Framing framing, int maxLineBytes, boolean packsRows) {
        this.framing = framing;
        this.maxLineBytes = maxLineBytes;
        this.packsRows = packsRows;
    }

    /** For lines of any length: one past {@code maxHeldBytes} is kept in a file. */
    public static Framer spilling(int maxHeldBytes) {
        Framer framer = new Framer(Framing.LINES, maxHeldBytes);
        framer.spills = true;
        return framer;
    }

    /** For jobs that are to be solved: a field's rows become bits as they arrive. */
    public static Framer forSolving(Framing framing, int maxLineBytes) {
        return new Framer(framing, maxLineBytes, true);
    }

    /** Supplies the next chunk, once {@link #next} has returned null, and returns its size. It must not change. */
    public synchronized int feed(byte[] next) {
        ByteBuffer rest = ByteBuffer.wrap(next);
        partial.addRows(rest);
        countTaken(rest, 0);
        chunk = discarded ? null : next;
        at = rest.position();
        return next.length;
    }

    /** As {@link #feed}, for a buffer that is only lent. What goes on with a long line is copied straight into it. */
    public synchronized int copy(ByteBuffer next) {
        ByteBuffer rest = next.duplicate();
        partial.addRows(rest);
        partial.addText(rest, framing);
        countTaken(rest, next.position());
        chunk = discarded ? null : new byte[rest.remaining()];
        at = 0;
        if (chunk != null) {
            rest.get(chunk);
        }
        return next.remaining();
    }

    /** Says that no chunk follows, which completes a last line that has no line end. */
    public synchronized void end() {
        ended = true;
    }

    /** The next complete line, or null if that takes another chunk. */
    public synchronized @Nullable Line next() {
        byte[] bytes = chunk;
        if (bytes != null) {
            int from = at;
            int lineEnd = framing.lineEnd(bytes, from, bytes.length);
            at = lineEnd + 1;
            if (lineEnd < 0 || at >= bytes.length) {
                chunk = null;
            }
            if (lineEnd >= 0) {
                return complete(bytes, from, lineEnd);
            }
            keep(bytes, from, bytes.length);
        }
        boolean owed = partialBytes > 0 || (framing == Framing.DOCUMENT && lineCount == 0);
        return ended && owed ? complete(NOTHING, 0, 0) : null;
    }

    /** The bytes so far of a line that has begun and not ended. */
    public synchronized long partialBytes() {
        return partialBytes;
    }

    /** The bytes kept of that line. Rows count as text, which they may have to become again. */
    public synchronized long heldBytes() {
        return isKeeping() ? partialBytes : 0;
    }

    /** A guess at that line's size, since a stream's long lines are mostly alike; 0 if it is the first. */
    public synchronized int likelyLineBytes() {
        return (int) Math.min(lastLongLineBytes + lastLongLineBytes / 64L, maxLineBytes);
    }

    /** Gives that line an array of its likely size, so that it need not be joined. */
    public synchronized void preallocate() {
        if (isKeeping() && partialBytes < likelyLineBytes()) {
            partial.preallocate(likelyLineBytes());
        }
    }

    /** Gives up the room that that line has not used. */
    public synchronized void trim() {
        partial.trim();
    }

    /** Keeps nothing of that line. It will end as one that {@linkplain Line#isSkipped was skipped}. */
    public synchronized void skipLine() {
        skipping = true;
        partial = new PartialLine();
    }

    /** Lets go of everything, and ignores what follows. */
    public synchronized void discard() {
        discarded = true;
        chunk = null;
        partialBytes = 0;
        partial = new PartialLine();
    }

    private Line complete(byte[] bytes, int from, int to) {
        lineCount++;
        long number = framing == Framing.RECORDS ? 0 : lineCount;
        if (partialBytes == 0 && !(spills && to - from > maxLineBytes)) {
            int size = to > from && bytes[to - 1] == '\r' ? to - from - 1 : to - from;
            return size > maxLineBytes ? Line.tooLong(number) : Line.within(number, bytes, from, size);
        }
        keep(bytes, from, to);
        long size = lastByte == '\r' ? partialBytes - 1 : partialBytes;
        if (spilled != null) {
            spilled.truncate(size);
        }
        Line line = spilled != null
                ? Line.spilled(number, spilled)
                : size > maxLineBytes
                        ? Line.tooLong(number)
                        : skipping ? Line.skipped(number) : partial.toLine(number, (int) size);
        if (line.size() > ControlLines.MAX_BYTES) {
            lastLongLineBytes = line.size();
        }
        partial = new PartialLine();
        partialBytes = 0;
        spilled = null;
        skipping = false;
        return line;
    }

    private void keep(byte[] bytes, int from, int to) {
        if (from == to) {
            return;
        }
        if (spills && partialBytes + to - from > maxLineBytes) {
            if (spilled == null) {
                spilled = new SpilledLine();
                partial.moveTo(spilled);
            }
            spilled.append(bytes, from, to);
        }
        boolean startsLong = partialBytes == 0 && to - from > ControlLines.MAX_BYTES;
        count(to - from, bytes[to - 1]);
        if (isKeeping() && startsLong && packsRows) {
            partial.startWithRows(bytes, from, to);
        } else if (isKeeping()) {
            partial.add(bytes, from, to);
        }
    }

    /** Counts what the partial line took from a chunk by itself. */
    private void countTaken(ByteBuffer rest, int from) {
        if (rest.position() > from) {
            count(rest.position() - from, rest.get(rest.position() - 1));
        }
    }

    private void count(int bytes, byte last) {
        partialBytes += bytes;
        lastByte = last;
        if (!isKeeping()) {
            partial = new PartialLine();
        }
    }

    /** One byte over the limit may yet prove to be the CR of a line end. */
    private boolean isKeeping() {
        return !skipping && partialBytes <= maxLineBytes + 1L;
    }
}
