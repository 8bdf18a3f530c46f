package dev.gridflux.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.kafka.Backlog.FetchedJob;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.ResultLine;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/**
 * Writes the results of one partition of jobs to one partition of results, in order. Its one thread blocks.
 *
 * <p>Only the broker can say whether a long result fits once it is compressed, and by the time it refuses one, those
 * sent after it would be written. So a result that may not fit is sent alone, and the next waits for the verdict. The
 * rest are sent without waiting, and the producer splits any batch of them that is too large.
 */
final class ResultProducer implements AutoCloseable {
    private static final int LONG_RESULT_BYTES = 1 << 20;
    private static final String STATUS = "\"status\":";

    private final ResultsTopic topic;
    private final Backlog backlog;
    private final int partition;
    private Output begun = new Output(0);
    private boolean holdsPermit;
    private Future<?> lastSent = CompletableFuture.completedFuture(null);

    ResultProducer(ResultsTopic topic, int jobsPartition, Backlog backlog) {
        this.topic = topic;
        this.backlog = backlog;
        partition = topic.partitionFor(jobsPartition);
    }

    /** Takes the next piece of the pipeline's output. */
    void write(byte[] piece) throws InterruptedException {
        for (int from = 0, lineEnd; from < piece.length; from = lineEnd + 1) {
            lineEnd = Bytes.indexOf(piece, from, piece.length, '\n');
            if (lineEnd < 0) {
                gather(piece, from, piece.length);
                return;
            }
            if (begun.size() == 0) {
                send(Arrays.copyOfRange(piece, from, lineEnd));
            } else {
                gather(piece, from, lineEnd);
                byte[] result = begun.take();
                begun = new Output(0);
                send(result);
                close();
            }
        }
    }

    void awaitAcknowledgements() throws InterruptedException {
        try {
            lastSent.get();
        } catch (ExecutionException e) {
            backlog.fail(e);
        }
    }

    @Override
    public void close() {
        if (holdsPermit) {
            holdsPermit = false;
            topic.longResultPermit.release();
        }
    }

    /** Of a result that the producer would refuse, only enough is kept to show that. */
    private void gather(byte[] piece, int from, int to) throws InterruptedException {
        if (begun.size() > LONG_RESULT_BYTES && !holdsPermit) {
            topic.longResultPermit.acquire();
            holdsPermit = true;
        }
        if (begun.size() <= topic.maxRecordBytes) {
            begun.raw(piece, from, to);
        }
    }

    private void send(byte[] result) throws InterruptedException {
        FetchedJob job = backlog.answer();
        long bytes = job.bytes() + result.length;
        if (!topic.surelyTakes(bytes)) {
            sendAlone(job, result);
            backlog.acknowledge();
            return;
        }
        lastSent = topic.producer.send(record(job, result), (written, failure) -> {
            if (failure == null) {
                backlog.acknowledge();
                return;
            }
            if (ResultsTopic.isRefusalForSize(failure)) {
                topic.refusedUnexpectedly(bytes);
            }
            backlog.fail(failure);
        });
    }

    private void sendAlone(FetchedJob job, byte[] result) throws InterruptedException {
        boolean fitsProducer = job.bytes() + result.length <= topic.maxRecordBytes;
        if (fitsProducer && isTaken(record(job, result))) {
            return;
        }
        topic.refusedResults.incrementAndGet();
        String why = fitsProducer
                ? "the broker refused the result of " + result.length + " bytes for its size; raise max.message.bytes"
                        + " or segment.bytes of the topic " + topic.name
                : "the result is longer than the " + topic.maxRecordBytes + " bytes that the worker may send; raise "
                        + topic.maxRecordSetting + " under kafka in its configuration";
        why += ", or ask for less, as with \"path\":false";
        // The job's own headers or key may be what does not fit, and even that must not block the partition.
        byte[] headless = tooLarge(result, why + "; the job's headers were left out to fit");
        byte[] keyless = tooLarge(result, why + "; the job's key and headers were left out to fit");
        if (!isTaken(record(job, tooLarge(result, why)))
                && !isTaken(new ProducerRecord<>(topic.name, partition, job.key(), headless))
                && !isTaken(new ProducerRecord<>(topic.name, partition, null, keyless))) {
            throw new KafkaException("the topic " + topic.name + " refuses even an error; raise its max.message.bytes");
        }
    }

    private boolean isTaken(ProducerRecord<byte[], byte[]> record) throws InterruptedException {
        try {
            topic.producer.send(record).get();
            return true;
        } catch (ExecutionException e) {
            if (ResultsTopic.isRefusalForSize(e.getCause())) {
                return false;
            }
            throw new KafkaException("cannot write to the topic " + topic.name, e.getCause());
        }
    }

    private ProducerRecord<byte[], byte[]> record(FetchedJob job, byte[] value) {
        return new ProducerRecord<>(topic.name, partition, job.key(), value, job.headers());
    }

    /** An error with the id and meta of {@code result}, which stand before its status. */
    private static byte[] tooLarge(byte[] result, String message) {
        Output error = new Output();
        new ResultLine.Failed(Labels.ofLine(0), JobException.of(ErrorCode.TOO_LARGE, message))
                .writer()
                .writeTo(error);
        int labelsEnd = requireNonNull(JsonValue.findMember(result, "status")).start() - STATUS.length();
        return new Output()
                .raw(result, 0, labelsEnd)
                .raw(error.toByteArray(), 1, error.size() - 1)
                .take();
    }
}
