package dev.gridflux.internal.kafka;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** What the writers of all partitions share: the producer, and what is known of the sizes that fit. */
final class ResultsTopic implements AutoCloseable {
    final String name;
    final Producer<byte[], byte[]> producer;

    /** The longest record that the producer takes, before compression, and the setting that makes it so. */
    final long maxRecordBytes;

    final String maxRecordSetting;

    /** A record must be whole in memory, outside the budget, so long ones are put together one at a time. */
    final Semaphore longResultPermit = new Semaphore(1, true);

    final AtomicLong refusedResults = new AtomicLong();

    private final AtomicLong leastRefusedBytes = new AtomicLong(Long.MAX_VALUE);
    private volatile long maxMessageBytes;

    ResultsTopic(String name, Map<String, Object> config) {
        this.name = name;
        ProducerConfig parsed = new ProducerConfig(config);
        long requestBytes = parsed.getInt(ProducerConfig.MAX_REQUEST_SIZE_CONFIG);
        maxRecordBytes = Math.min(requestBytes, parsed.getLong(ProducerConfig.BUFFER_MEMORY_CONFIG));
        maxRecordSetting = maxRecordBytes == requestBytes
                ? ProducerConfig.MAX_REQUEST_SIZE_CONFIG
                : ProducerConfig.BUFFER_MEMORY_CONFIG;
        producer = new KafkaProducer<>(config);
    }

    /** Blocks until the topic exists, and creates it if the broker allows that. */
    int partitionFor(int jobsPartition) {
        return jobsPartition % producer.partitionsFor(name).size();
    }

    /** False for every size until the topic's limit is known. Half of it leaves room for any codec's overhead. */
    boolean surelyTakes(long recordBytes) {
        return recordBytes <= Math.min(maxRecordBytes, Math.min(maxMessageBytes, leastRefusedBytes.get())) / 2;
    }

    /** The first is for max.message.bytes, and the second for segment.bytes. */
    static boolean isRefusalForSize(@Nullable Throwable failure) {
        return failure instanceof RecordTooLargeException || failure instanceof RecordBatchTooLargeException;
    }

    void limitIs(long bytes) {
        maxMessageBytes = bytes;
    }

    void refusedUnexpectedly(long recordBytes) {
        leastRefusedBytes.accumulateAndGet(recordBytes, Math::min);
    }

    /** Whatever is still unsent belongs to jobs that were not committed. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
