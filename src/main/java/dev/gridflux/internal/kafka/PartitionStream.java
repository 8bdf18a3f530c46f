package dev.gridflux.internal.kafka;

import dev.gridflux.internal.pipeline.Engine;
import dev.gridflux.internal.pipeline.JobStream;
import dev.gridflux.internal.pipeline.StreamOptions;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.Framing;
import dev.gridflux.internal.protocol.Order;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import reactor.core.publisher.Sinks;

/**
 * One assigned partition as one ordered stream of the pipeline. The polling thread calls it, and never waits for the
 * engine or the producer: a thread of the stream's own takes the results and writes them.
 */
final class PartitionStream {
    final Backlog backlog = new Backlog();

    private final JobStream jobStream;
    private final Sinks.Many<byte[]> jobs = Sinks.unsafe().many().unicast().onBackpressureBuffer();
    private final Sinks.Empty<Void> cancellation = Sinks.empty();
    private final Thread writing;
    private volatile boolean halted;

    PartitionStream(int partition, Engine engine, ResultsTopic results) {
        jobStream = engine.open(StreamOptions.inProcess(Framing.RECORDS, Order.INPUT));
        writing = new Thread(() -> write(partition, results), "gridflux-results-" + partition);
        writing.setDaemon(true);
        writing.start();
    }

    void add(ConsumerRecord<byte[], byte[]> job) {
        // A stream that has ended refuses the job, which then stays in the backlog, uncommitted.
        jobs.tryEmitNext(backlog.add(job));
    }

    /** Starts no more jobs, and ends when the results of the others are acknowledged. */
    void finish() {
        jobStream.stop(End.SHUTDOWN, "the worker is stopping");
    }

    boolean hasEnded() {
        return !writing.isAlive();
    }

    /** Stops solving and sending. The flag goes first, so that no job stopped here is written as unavailable. */
    void halt() {
        halted = true;
        cancellation.tryEmitEmpty();
    }

    /** Halts, and waits until the deadline at most for what was sent to be acknowledged. */
    void close(long deadlineNanos) {
        halt();
        try {
            TimeUnit.NANOSECONDS.timedJoin(writing, deadlineNanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        writing.interrupt();
    }

    private void write(int partition, ResultsTopic results) {
        try (ResultProducer writer = new ResultProducer(results, partition, backlog);
                Stream<byte[]> pieces = jobStream
                        .run(jobs.asFlux().doOnNext(backlog::admitted))
                        .takeUntilOther(cancellation.asMono())
                        .toStream(1)) {
            for (Iterator<byte[]> next = pieces.iterator(); next.hasNext() && !halted && backlog.failure() == null; ) {
                writer.write(next.next());
            }
            writer.awaitAcknowledgements();
        } catch (InterruptedException | RuntimeException | Error e) {
            backlog.fail(e);
        }
    }
}
