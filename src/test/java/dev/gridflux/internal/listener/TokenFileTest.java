package dev.gridflux.internal.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenFileTest {
    private static final Path FILE = Path.of("tokens");

    @Test
    void readsCommentsBlankLinesAndSeveralSecretsOfOneName() {
        String text = "\uFEFF# clients\r\n\r\n  maps\told # until June\r\nmaps new operator # for now\r\ncobrança a#b";

        assertThat(TokenFile.parse(FILE, text).values())
                .containsExactlyInAnyOrder(
                        new Credential("maps", Credential.digest("old"), false),
                        new Credential("maps", Credential.digest("new"), true),
                        new Credential("cobrança", Credential.digest("a#b"), false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sesame             | expected a name and a secret
            maps open sesame   | expected a name and a secret
            ma"ps sesame       | a name must be
            maps sesameé       | a secret must be
            maps #sesame       | must not start with #
            maps first-sesame  | another name has the same secret
            """)
    void aBadLineIsNamedAndNotQuoted(String line, String message) {
        assertThatThrownBy(() -> TokenFile.parse(FILE, "billing first-sesame\n" + line))
                .hasMessageStartingWith("tokenFile tokens, line 2: ")
                .hasMessageContaining(message)
                .hasMessageNotContaining("sesame");
    }
}
