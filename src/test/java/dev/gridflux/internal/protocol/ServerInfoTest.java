package dev.gridflux.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.problems.Problems;
import org.junit.jupiter.api.Test;

class ServerInfoTest {
    @Test
    void namesEachFeatureOnce() {
        assertThat(ServerInfo.of(Problems.CATALOG, Limits.defaults()).features())
                .containsExactlyInAnyOrder("heartbeat", "cancel", "bits", "steps", "routes", "read", "bestEffort");
    }
}
