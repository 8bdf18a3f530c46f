package dev.gridflux.internal.wire;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The arrays of long lines, kept for the next ones: allocating a megabyte costs more than reading it. Any thread may call it. */
public final class ArrayPool {
    /** A pool that keeps nothing. */
    public static final ArrayPool NONE = new ArrayPool(0);

    private static final int LEAST_KEPT_BYTES = 64 * 1024;

    private final long maxBytes;

    @GuardedBy("this")
    private final Deque<byte[]> kept = new ArrayDeque<>();

    @GuardedBy("this")
    private long keptBytes;

    public ArrayPool(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** An array of this size or up to an eighth more, with any content. */
    public byte[] take(int size) {
        byte[] array = size < LEAST_KEPT_BYTES || maxBytes == 0 ? null : takeKept(size);
        return array != null ? array : new byte[size];
    }

    /** Takes an array that nobody will read again. The oldest make room for it. */
    public void give(byte[] array) {
        if (array.length >= LEAST_KEPT_BYTES && array.length <= maxBytes / 2) {
            keep(array);
        }
    }

    private synchronized void keep(byte[] array) {
        kept.addFirst(array);
        for (keptBytes += array.length; keptBytes > maxBytes; ) {
            keptBytes -= kept.removeLast().length;
        }
    }

    private synchronized byte @Nullable [] takeKept(int size) {
        for (Iterator<byte[]> arrays = kept.iterator(); arrays.hasNext(); ) {
            byte[] array = arrays.next();
            if (array.length >= size && array.length - size <= size / 8) {
                arrays.remove();
                keptBytes -= array.length;
                return array;
            }
        }
        return null;
    }
}
