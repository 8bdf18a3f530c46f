package dev.gridflux.internal.listener;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
    @ParameterizedTest
    @CsvSource({
        "https://app.example:443, https://app.example, true",
        "http://app.example, http://app.example:80, true",
        "http://my_app:8080, http://my_app:8080, true",
        "http://app.example:443, http://app.example, false",
        "https://app.example:4430, https://app.example, false",
        "https://app.example, http://app.example, false"
    })
    void aDefaultPortMayBeWrittenOrLeftOut(String allowed, String origin, boolean matches) {
        assertThat(new Origins(List.of(allowed), false).isAllowed(origin)).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "http://[::1]:7080, [::1]:7080, true, true",
        "http://rebound.example:7080, rebound.example:7080, true, false",
        "http://grid_flux:7080, grid_flux:7080, false, true",
        "https://solver.example, solver.example:443, false, true",
        "https://solver.example, solver.example:8443, false, false",
        "null, null, false, false"
    })
    void theOwnOriginIsTheHostUnlessAForeignNamePointsAtLoopback(
            String origin, String host, boolean loopbackOnly, boolean own) {
        assertThat(new Origins(List.of(), loopbackOnly).isOwn(origin, host)).isEqualTo(own);
    }
}
