package dev.gridflux.internal.kafka;

import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.Iterator;
import java.util.List;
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
    private final Sinks.Many<List<Line>> jobs = Sinks.unsafe().many().unicast().onBackpressureBuffer();
    private final Sinks.Empty<Void> cancellation = Sinks.empty();
    private final Thread writing;
    private volatile boolean halted;
    private long count;

    PartitionStream(int partition, Engine engine, ResultsTopic results) {
        jobStream = engine.open(Order.INPUT);
        writing = new Thread(() -> write(partition, results), "gridflux-results-" + partition);
        writing.setDaemon(true);
        writing.start();
    }

    void add(List<ConsumerRecord<byte[], byte[]>> records) {
        // A stream that has ended refuses the job, which then stays in the backlog, uncommitted.
        jobs.tryEmitNext(
                records.stream().map(job -> Line.of(++count, backlog.add(job))).toList());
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
                Stream<Piece> pieces = jobStream
                        .runLines(
                                jobs.asFlux().doOnNext(lines -> lines.forEach(line -> backlog.admitted(line.bytes()))),
                                false)
                        .takeUntilOther(cancellation.asMono())
                        .toStream(1)) {
            for (Iterator<Piece> next = pieces.iterator(); next.hasNext() && !halted && backlog.failure() == null; ) {
                writer.write(next.next().take());
            }
            writer.awaitAcknowledgements();
        } catch (InterruptedException | RuntimeException | Error e) {
            backlog.fail(e);
        }
    }
}
