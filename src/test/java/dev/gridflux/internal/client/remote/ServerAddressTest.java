package dev.gridflux.internal.client.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerAddressTest {
    @ParameterizedTest
    @CsvSource({
        "tcp://my_solver_1:9000, my_solver_1, 9000, /v1/ws",
        "TLS://solver, solver, 7070, /v1/ws",
        "ws://my_solver/, my_solver, 80, /v1/ws",
        "wss://solver.example/behind/v1/ws?order=input, solver.example, 443, /behind/v1/ws?order=input",
        "tcp://[::1]:7071, [::1], 7071, /v1/ws"
    })
    void fillsInTheDefaultsAndTakesUnderscores(URI uri, String host, int port, String path) {
        assertThat(ServerAddress.of(uri))
                .extracting(ServerAddress::host, ServerAddress::port, ServerAddress::path)
                .containsExactly(host, port, path);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:7070", "http://solver", "tcp://solver:70000", "tcp://a:1,b:2", "tcp:///path"})
    void refusesWhatIsNoServer(URI uri) {
        assertThatIllegalArgumentException().isThrownBy(() -> ServerAddress.of(uri));
    }

    @Test
    void tlsSaysWhyItCannotTakeAnUnderscore() {
        assertThatThrownBy(() -> ServerAddress.of(URI.create("wss://my_solver")))
                .hasMessageContaining("no underscore");
    }
}
