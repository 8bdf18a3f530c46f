package dev.gridflux.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class SharedMetersTest {
    @Test
    void gaugesOfOneNameAddUpAndGoWithTheLast() {
        MeterRegistry registry = new SimpleMeterRegistry();
        SharedMeters one = new SharedMeters(registry);
        SharedMeters other = new SharedMeters(registry);
        one.gauge("bytes", "", Tags.empty(), () -> 1);
        other.gauge("bytes", "", Tags.empty(), () -> 10);

        assertThat(registry.get("bytes").gauge().value()).isEqualTo(11);
        one.close();
        assertThat(registry.get("bytes").gauge().value()).isEqualTo(10);
        other.close();
        assertThat(registry.getMeters()).isEmpty();
    }
}
