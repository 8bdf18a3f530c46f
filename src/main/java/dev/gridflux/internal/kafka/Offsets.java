package dev.gridflux.internal.kafka;

import dev.gridflux.internal.engine.LogLine;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits the group's offsets, and measures its lag. The polling thread calls it. */
final class Offsets {
    private static final Logger LOG = LoggerFactory.getLogger(Offsets.class);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration LAG_TIMEOUT = Duration.ofSeconds(1);

    private final Consumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, OffsetAndMetadata> committed = new HashMap<>();
    private boolean committing;
    private boolean failing;
    private volatile double lag = Double.NaN;

    Offsets(Consumer<byte[], byte[]> consumer) {
        this.consumer = consumer;
    }

    /** One commit is under way at a time. One that fails is made good by the next call. */
    void commitSoon(Map<TopicPartition, OffsetAndMetadata> positions) {
        if (committing || committed.entrySet().containsAll(positions.entrySet())) {
            return;
        }
        committing = true;
        consumer.commitAsync(positions, (offsets, failure) -> {
            committing = false;
            if (failure == null) {
                committed.putAll(positions);
                failing = false;
            } else if (!failing
                    && !(failure instanceof RetriableException || failure instanceof RebalanceInProgressException)) {
                failing = true;
                LogLine.of("Cannot commit; retrying: {reason}", failure.getMessage())
                        .writeTo(LOG.atWarn());
            }
        });
    }

    void commitNow(Map<TopicPartition, OffsetAndMetadata> positions) {
        try {
            consumer.commitSync(positions, COMMIT_TIMEOUT);
        } catch (KafkaException e) {
            LogLine.of(
                            "Cannot commit {partitions}, so some jobs may be solved again: {reason}",
                            positions.keySet(),
                            e.getMessage())
                    .writeTo(LOG.atWarn());
        }
    }

    void forget(Set<TopicPartition> partitions) {
        committed.keySet().removeAll(partitions);
    }

    /** Asks the broker, since the consumer's own figure stands still while a partition is paused. */
    void measureLag(Set<TopicPartition> partitions, Map<TopicPartition, OffsetAndMetadata> positions) {
        try {
            long behind = 0;
            for (var end : consumer.endOffsets(partitions, LAG_TIMEOUT).entrySet()) {
                OffsetAndMetadata position = positions.get(end.getKey());
                long answered = position == null ? consumer.position(end.getKey(), LAG_TIMEOUT) : position.offset();
                behind += Math.max(0, end.getValue() - answered);
            }
            lag = (double) behind;
        } catch (RetriableException e) {
            LOG.debug("Cannot measure the lag: {}", e.getMessage());
        }
    }

    /** As last measured. Any thread may call it. */
    double lag() {
        return lag;
    }
}
