package dev.gridflux.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
    private static final List<String> KNOWN =
            List.of("queens", "size", "columns", "moves", "input", "problem", "op", "id", "meta", "timeoutMs");

    @ParameterizedTest
    @CsvSource({
        "quens, queens",
        "szie, size",
        "ID, id",
        "ids, id",
        "cols, columns",
        "boardSize, size",
        "timeout, timeoutMs",
        "time_out_ms, timeoutMs",
        "timeoutSeconds, timeoutMs",
        "metadata, meta",
        "probelm, problem"
    })
    void suggestsANameThatIsNear(String given, String meant) {
        assertThat(Errors.suggestion(given, KNOWN)).isEqualTo("; did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bestEffort", "grid", "mode", "routes", "colour", "stop", "data", "n", "", "_", "漢字"})
    void suggestsNothingFarFetched(String given) {
        assertThat(Errors.suggestion(given, KNOWN)).isEmpty();
    }

    @Test
    void aPrefixThatAllNamesShareDoesNotMakeThemAlike() {
        List<String> variables = List.of("GRIDFLUX_HOST", "GRIDFLUX_TOKEN", "GRIDFLUX_TCP_PORT");

        assertThat(Errors.suggestion("GRIDFLUX_DEBUG", variables)).isEmpty();
        assertThat(Errors.suggestion("GRIDFLUX_PORT", variables)).contains("GRIDFLUX_TCP_PORT");
    }
}
