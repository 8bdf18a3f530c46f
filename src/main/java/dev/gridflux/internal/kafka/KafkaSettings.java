package dev.gridflux.internal.kafka;

import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.formats.Errors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the Kafka clients: the worker's defaults, then the user's, then those on which the guarantees rest.
 * The user's may hold secrets, so no message here quotes a value.
 */
public final class KafkaSettings {
    private static final String CONSUMER = "consumer.";
    private static final String PRODUCER = "producer.";
    private static final String FOR_EVER = String.valueOf(Integer.MAX_VALUE);
    private static final long MIB = 1 << 20;

    /** Kafka's clients take any name that starts so. */
    private static final List<String> OPEN_PREFIXES = List.of("config.providers", "metrics.context.");

    /** The value is what the worker uses, if that is a constant. A user may repeat it. */
    private record Fixed(@Nullable String value, String why) {}

    private static final Fixed READS_BYTES = new Fixed(ByteArrayDeserializer.class.getName(), "records are bytes");
    private static final Fixed WRITES_BYTES = new Fixed(ByteArraySerializer.class.getName(), "records are bytes");
    private static final Fixed RETRIES_FOR_EVER = new Fixed(FOR_EVER, "a result is retried until the broker takes it");
    private static final Fixed PARTITIONING = new Fixed(null, "the job's partition decides the result's");
    private static final Map<String, Fixed> FIXED = Map.ofEntries(
            Map.entry("bootstrap.servers", new Fixed(null, "use the setting bootstrap")),
            Map.entry("group.id", new Fixed(null, "use the setting group")),
            Map.entry("enable.auto.commit", new Fixed("false", "a job is committed only after its result is written")),
            Map.entry("key.deserializer", READS_BYTES),
            Map.entry("value.deserializer", READS_BYTES),
            Map.entry("key.serializer", WRITES_BYTES),
            Map.entry("value.serializer", WRITES_BYTES),
            Map.entry(
                    "acks", new Fixed("all", "a result must be on every in-sync replica before its job is committed")),
            Map.entry("enable.idempotence", new Fixed("true", "a retry must not repeat results")),
            // With more, a partition's very first batch can be overtaken while it is split or retried.
            Map.entry("max.in.flight.requests.per.connection", new Fixed("1", "a retry must not reorder results")),
            Map.entry("retries", RETRIES_FOR_EVER),
            Map.entry("delivery.timeout.ms", RETRIES_FOR_EVER),
            Map.entry("max.block.ms", RETRIES_FOR_EVER),
            Map.entry("transactional.id", new Fixed(null, "the worker uses no transactions")),
            Map.entry("partitioner.class", PARTITIONING),
            Map.entry("partitioner.ignore.keys", PARTITIONING));

    private final Map<String, String> given;

    /**
     * Takes settings by Kafka's names, each for every client that knows it, or after {@code consumer.} or
     * {@code producer.} for that one.
     *
     * @throws IllegalArgumentException naming a setting that is unknown or would break a guarantee
     */
    public KafkaSettings(Map<String, String> given) {
        given.forEach(KafkaSettings::check);
        this.given = Map.copyOf(given);
    }

    Map<String, Object> consumer(WorkerSettings worker) {
        Map<String, Object> config = resolve(CONSUMER, worker);
        config.put("group.id", worker.group());
        config.putIfAbsent("auto.offset.reset", "earliest");
        config.putIfAbsent("isolation.level", "read_committed");
        config.putIfAbsent("fetch.max.bytes", (int) (16 * MIB));
        // A resumed partition waits for the fetch that idle ones have open.
        config.putIfAbsent("fetch.max.wait.ms", 50);
        if (!"consumer".equalsIgnoreCase(String.valueOf(config.get("group.protocol")))) {
            // Only the partitions that move lose their running searches.
            config.putIfAbsent("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
        }
        checkLogin(new ConsumerConfig(config));
        return config;
    }

    Map<String, Object> producer(WorkerSettings worker, Engine engine) {
        Map<String, Object> config = resolve(PRODUCER, worker);
        config.putIfAbsent("compression.type", "zstd");
        config.putIfAbsent("batch.size", 64 * 1024);
        // This counts bytes before compression. A broker hangs up on a request of 100 MiB, without saying why.
        config.putIfAbsent("max.request.size", (int) Math.max(MIB, Math.min(engine.budgetBytes() / 16, 64 * MIB)));
        ProducerConfig parsed = new ProducerConfig(config);
        config.putIfAbsent("buffer.memory", parsed.getInt("max.request.size") + 4 * MIB);
        checkLogin(parsed);
        return config;
    }

    /** It looks at the results topic, so it connects as the producer does. */
    Map<String, Object> admin(WorkerSettings worker) {
        Map<String, Object> config = resolve(PRODUCER, worker);
        config.keySet().removeIf(name -> !isKnown(name, AdminClientConfig.configNames()));
        return config;
    }

    private Map<String, Object> resolve(String prefix, WorkerSettings worker) {
        Set<String> names = names(prefix);
        Map<String, Object> config = new HashMap<>();
        config.put("client.id", "gridflux");
        config.put("enable.metrics.push", "false");
        // A broker that is away may have no name yet, either.
        config.put("bootstrap.resolve.timeout.ms", FOR_EVER);
        given.forEach((key, value) -> {
            if (isKnown(key, names)) {
                config.put(key, given.getOrDefault(prefix + key, value));
            } else if (key.startsWith(prefix)) {
                config.put(key.substring(prefix.length()), value);
            }
        });
        FIXED.forEach((name, fixed) -> {
            if (fixed.value() != null && names.contains(name)) {
                config.put(name, fixed.value());
            }
        });
        config.put("bootstrap.servers", worker.bootstrap());
        return config;
    }

    private static void check(String key, String value) {
        String prefix =
                Stream.of(CONSUMER, PRODUCER).filter(key::startsWith).findAny().orElse("");
        String name = key.substring(prefix.length());
        Set<String> names = names(prefix);
        if (!isKnown(name, names)) {
            String client = prefix.isEmpty() ? "clients" : prefix.replace(".", "");
            throw new IllegalArgumentException(
                    Errors.quote(name) + " is not a setting of Kafka's " + client + Errors.suggestion(name, names));
        }
        Fixed fixed = FIXED.get(name);
        if (fixed != null && !value.equalsIgnoreCase(fixed.value())) {
            throw new IllegalArgumentException("kafka." + key + " cannot be changed: " + fixed.why());
        }
    }

    private static Set<String> names(String prefix) {
        Set<String> names = new TreeSet<>(prefix.equals(PRODUCER) ? Set.of() : ConsumerConfig.configNames());
        names.addAll(prefix.equals(CONSUMER) ? Set.of() : ProducerConfig.configNames());
        return names;
    }

    private static boolean isKnown(String name, Set<String> names) {
        return names.contains(name) || OPEN_PREFIXES.stream().anyMatch(name::startsWith);
    }

    /** Kafka's own complaint would quote the word at fault, which may be a password. */
    private static void checkLogin(AbstractConfig config) {
        if (config.getPassword("sasl.jaas.config") != null) {
            try {
                JaasContext.loadClientContext(config.values());
            } catch (RuntimeException quotesSecrets) {
                throw new IllegalArgumentException("kafka.sasl.jaas.config must name one allowed login module, as in:"
                        + " MODULE required username=\"...\" password=\"...\";");
            }
        }
    }
}
