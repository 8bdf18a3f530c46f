package dev.gridflux.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.PipelineObserver;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSettingsTest {
    @AutoClose
    private final Engine engine = Engine.start(Problems.CATALOG, SolverSettings.defaults(), PipelineObserver.NONE);

    @Test
    void aSettingReachesEachClientThatKnowsItUnlessThatHasItsOwn() {
        WorkerSettings worker = worker(
                "jobs",
                Map.of(
                        "client.id",
                        "both",
                        "producer.client.id",
                        "own",
                        "linger.ms",
                        "7",
                        "consumer.client.rack",
                        "a",
                        "acks",
                        "all"));

        assertThat(worker.kafka().consumer(worker))
                .containsEntry("client.id", "both")
                .containsEntry("client.rack", "a")
                .doesNotContainKey("linger.ms");
        assertThat(worker.kafka().producer(worker, engine))
                .containsEntry("client.id", "own")
                .containsEntry("linger.ms", "7")
                .doesNotContainKey("client.rack");
        assertThat(worker.kafka().admin(worker)).containsEntry("client.id", "own");
    }

    @Test
    void labelsForKafkasMetricsMayHaveAnyName() {
        WorkerSettings worker =
                worker("jobs", Map.of("metrics.context.team", "maps", "consumer.metrics.context.role", "reader"));

        assertThat(worker.kafka().consumer(worker))
                .containsEntry("metrics.context.team", "maps")
                .containsEntry("metrics.context.role", "reader");
        assertThat(worker.kafka().producer(worker, engine))
                .containsEntry("metrics.context.team", "maps")
                .doesNotContainKey("metrics.context.role");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            acks                        | 1      | kafka.acks cannot be changed
            consumer.enable.auto.commit | true   | kafka.consumer.enable.auto.commit cannot be changed
            producer.transactional.id   | sesame | kafka.producer.transactional.id cannot be changed
            group.id                    | sesame | use the setting group
            ssl.key.pasword             | sesame | did you mean ssl.key.password?
            consumer.linger.ms          | 5      | 'linger.ms' is not a setting of Kafka's consumer
            sasl.jaas.config            | M required password=open sesame; | must name one allowed login module
            sasl.jaas.config            | M sesame;                        | must name one allowed login module
            """)
    void aBadSettingIsRefusedByNameAndItsValueIsNotShown(String key, String value, String message) {
        assertThatThrownBy(() -> {
                    WorkerSettings worker = worker("jobs", Map.of(key, value));
                    worker.kafka().producer(worker, engine);
                })
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("sesame")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"results", "", "..", "a,b", "my jobs"})
    void aTopicThatCannotWorkIsRefused(String jobs) {
        assertThatThrownBy(() -> worker(jobs, Map.of()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("jobs ");
    }

    private static WorkerSettings worker(String jobs, Map<String, String> kafka) {
        return new WorkerSettings(
                "127.0.0.1:9092",
                jobs,
                "results",
                "group",
                new KafkaSettings(kafka),
                SolverSettings.defaults(),
                Duration.ZERO);
    }
}
