package dev.gridflux.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.LogLine;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions that this worker has, and their streams. The polling thread calls it, unless a method says otherwise. */
final class Assignment implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(Assignment.class);

    /** How long a partition's next owner is kept waiting for the acknowledgements of results already sent. */
    private static final long HANDOVER_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Enough to keep the pipeline fed between two polls. */
    private static final long READ_AHEAD_BYTES = 4 << 20;

    private final Consumer<byte[], byte[]> consumer;
    private final Engine engine;
    private final ResultsTopic results;
    private final Offsets offsets;
    private final Map<TopicPartition, PartitionStream> streams = new ConcurrentHashMap<>();
    private final Set<TopicPartition> paused = ConcurrentHashMap.newKeySet();
    private boolean finishing;

    Assignment(Consumer<byte[], byte[]> consumer, Engine engine, ResultsTopic results, Offsets offsets) {
        this.consumer = consumer;
        this.engine = engine;
        this.results = results;
        this.offsets = offsets;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        partitions.forEach(this::open);
        if (!partitions.isEmpty()) {
            LogLine.of("Took {partitions}", partitions).writeTo(LOG.atInfo());
        }
    }

    /** Unfinished jobs go to the next owner: to wait for a long search here would hold up the whole group. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        Map<TopicPartition, PartitionStream> closed = close(partitions, HANDOVER_NANOS);
        if (!closed.isEmpty()) {
            offsets.commitNow(positions(closed));
            LogLine.of("Handed over {partitions}", closed.keySet()).writeTo(LOG.atInfo());
        }
    }

    /** They may have another owner already, so nothing is committed. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (!close(partitions, 0).isEmpty()) {
            LogLine.of("Lost {partitions}; jobs that were not committed will be solved again", partitions)
                    .writeTo(LOG.atWarn());
        }
    }

    void take(ConsumerRecords<byte[], byte[]> records) {
        for (TopicPartition partition : records.partitions()) {
            stream(partition).add(records.records(partition));
        }
        records.nextOffsets()
                .forEach((partition, next) -> stream(partition).backlog.fetchedUpTo(next));
    }

    /** Pauses the partitions that hold enough, and resumes the others. */
    void pauseOrResume() {
        long allowedBytes = engine.budgetBytes() / 4;
        long shareBytes = Math.min(READ_AHEAD_BYTES, allowedBytes / 2 / Math.max(1, streams.size()));
        boolean allFull = finishing || heldBytes() > allowedBytes;
        streams.forEach((partition, stream) -> {
            boolean full = allFull || stream.backlog.heldBytes() > shareBytes;
            if (full && paused.add(partition)) {
                consumer.pause(List.of(partition));
            } else if (!full && paused.remove(partition)) {
                consumer.resume(List.of(partition));
            }
        });
    }

    /** Restarts a stream whose result proved too large after all, and throws for any other failure. */
    void checkStreams() {
        streams.forEach((partition, stream) -> {
            Throwable failure = stream.backlog.failure();
            if (ResultsTopic.isRefusalForSize(failure)) {
                LogLine.of(
                                "The topic {topic} takes less than expected; repeating some jobs of {partition}",
                                results.name,
                                partition)
                        .writeTo(LOG.atWarn());
                stream.close(System.nanoTime() + HANDOVER_NANOS);
                consumer.seek(partition, requireNonNull(stream.backlog.committable()));
                open(partition);
            } else if (failure != null) {
                throw new KafkaException("cannot answer the jobs of " + partition, failure);
            }
        });
    }

    /** Starts no more jobs. */
    void finish() {
        finishing = true;
        streams.values().forEach(PartitionStream::finish);
    }

    boolean hasEnded() {
        return streams.values().stream().allMatch(PartitionStream::hasEnded);
    }

    Map<TopicPartition, OffsetAndMetadata> positions() {
        return positions(streams);
    }

    /** Any thread may call this and the three below. */
    Set<TopicPartition> partitions() {
        return Set.copyOf(streams.keySet());
    }

    int pausedPartitions() {
        return paused.size();
    }

    long heldBytes() {
        long bytes = 0;
        for (PartitionStream stream : streams.values()) {
            bytes += stream.backlog.heldBytes();
        }
        return bytes;
    }

    boolean isStalled() {
        return streams.values().stream().anyMatch(stream -> stream.backlog.stalledNanos() > STALL_NANOS);
    }

    private void open(TopicPartition partition) {
        PartitionStream stream = new PartitionStream(partition.partition(), engine, results);
        streams.put(partition, stream);
        // An eager rebalance can give a partition back still paused.
        paused.remove(partition);
        consumer.resume(List.of(partition));
        if (finishing) {
            stream.finish();
        }
    }

    private Map<TopicPartition, PartitionStream> close(Collection<TopicPartition> partitions, long timeoutNanos) {
        Map<TopicPartition, PartitionStream> closing = new HashMap<>(streams);
        closing.keySet().retainAll(partitions);
        streams.keySet().removeAll(closing.keySet());
        paused.removeAll(closing.keySet());
        offsets.forget(closing.keySet());
        closing.values().forEach(PartitionStream::halt);
        long deadline = System.nanoTime() + timeoutNanos;
        closing.values().forEach(stream -> stream.close(deadline));
        return closing;
    }

    private PartitionStream stream(TopicPartition partition) {
        return requireNonNull(streams.get(partition));
    }

    private static Map<TopicPartition, OffsetAndMetadata> positions(Map<TopicPartition, PartitionStream> streams) {
        Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
        streams.forEach((partition, stream) -> {
            OffsetAndMetadata position = stream.backlog.committable();
            if (position != null) {
                positions.put(partition, position);
            }
        });
        return positions;
    }
}
