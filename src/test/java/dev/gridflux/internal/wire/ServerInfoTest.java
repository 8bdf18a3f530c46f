package dev.gridflux.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.json.JsonLines;
import org.junit.jupiter.api.Test;

class ServerInfoTest {
    @Test
    void theReplyToHelloHoldsWhatTheInfoRouteGives() {
        ServerInfo info = ServerInfo.of(Problems.CATALOG, Limits.defaults());

        assertThat(info.toHelloLine())
                .asString(UTF_8)
                .isEqualTo("{\"status\":\"hello\",\"hello\":" + new String(JsonLines.of(info), UTF_8).strip() + "}\n");
    }

    @Test
    void namesEachFeatureOnce() {
        assertThat(ServerInfo.of(Problems.CATALOG, Limits.defaults()).features())
                .containsExactlyInAnyOrder(
                        "heartbeat",
                        "cancel",
                        "bits",
                        "steps",
                        "routes",
                        "read",
                        "keep",
                        "avoid",
                        "diagonal",
                        "costs",
                        "goals",
                        "carry",
                        "set",
                        "numbers",
                        "nearest",
                        "size",
                        "waypoints",
                        "reach",
                        "bestEffort");
    }
}
