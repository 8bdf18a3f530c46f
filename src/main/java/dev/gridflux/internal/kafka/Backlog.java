package dev.gridflux.internal.kafka;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * A partition's jobs, from their fetch until the broker has their results. Jobs are answered and acknowledged in the
 * order in which they were added. Any thread may call it.
 */
final class Backlog {
    /** For a record's objects here, and for its framing on the wire. */
    private static final long OVERHEAD_BYTES = 128;

    /** What outlives a job's text. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and the key goes back to Kafka as it came.
    record FetchedJob(OffsetAndMetadata position, byte @Nullable [] key, Headers headers, long bytes) {}

    @GuardedBy("this")
    private final Deque<FetchedJob> unanswered = new ArrayDeque<>();

    @GuardedBy("this")
    private final Deque<FetchedJob> unacknowledged = new ArrayDeque<>();

    private final AtomicLong heldBytes = new AtomicLong();

    @GuardedBy("this")
    private @Nullable OffsetAndMetadata fetchedUpTo;

    @GuardedBy("this")
    private long progressNanos;

    @GuardedBy("this")
    private @Nullable Throwable failure;

    /** Returns the job's text, which is empty for a null record. */
    synchronized byte[] add(ConsumerRecord<byte[], byte[]> job) {
        long bytes = OVERHEAD_BYTES + Math.max(0, job.serializedKeySize());
        for (Header header : job.headers()) {
            bytes += OVERHEAD_BYTES + 3L * header.key().length() + (header.value() == null ? 0 : header.value().length);
        }
        unanswered.addLast(new FetchedJob(
                new OffsetAndMetadata(job.offset(), job.leaderEpoch(), ""), job.key(), job.headers(), bytes));
        byte[] text = job.value() == null ? new byte[0] : job.value();
        heldBytes.addAndGet(bytes + text.length);
        return text;
    }

    /** This may be well past the last job: transaction markers and aborted records have offsets too. */
    synchronized void fetchedUpTo(OffsetAndMetadata next) {
        fetchedUpTo = next;
    }

    /** From here on the pipeline's budget counts the text. */
    void admitted(byte[] text) {
        heldBytes.addAndGet(-text.length);
    }

    /** The job to which the next result belongs. */
    synchronized FetchedJob answer() {
        if (unacknowledged.isEmpty()) {
            progressNanos = System.nanoTime();
        }
        unacknowledged.addLast(unanswered.removeFirst());
        return unacknowledged.getLast();
    }

    /** The broker has the oldest result that was sent. */
    synchronized void acknowledge() {
        if (failure == null) {
            heldBytes.addAndGet(-unacknowledged.removeFirst().bytes());
            progressNanos = System.nanoTime();
        }
    }

    /** Holds {@link #committable} where it is for good, whatever becomes of later results. */
    synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    synchronized @Nullable Throwable failure() {
        return failure;
    }

    /** Where the next worker would have to start; null before the first fetch. */
    synchronized @Nullable OffsetAndMetadata committable() {
        FetchedJob oldest = unacknowledged.isEmpty() ? unanswered.peekFirst() : unacknowledged.peekFirst();
        return oldest == null ? fetchedUpTo : oldest.position();
    }

    /** Memory that the pipeline's budget does not count. */
    long heldBytes() {
        return heldBytes.get();
    }

    /** How long results have waited without one being acknowledged. */
    synchronized long stalledNanos() {
        return unacknowledged.isEmpty() ? 0 : System.nanoTime() - progressNanos;
    }
}
