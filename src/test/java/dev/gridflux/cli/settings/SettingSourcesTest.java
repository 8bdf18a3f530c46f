package dev.gridflux.cli.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.ServerSettings;
import dev.gridflux.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class SettingSourcesTest {
    private static final String SHIPPED = "config/gridflux.yaml";

    private static Terminal terminal(Map<String, String> variables) {
        return new Terminal(InputStream.nullInputStream(), System.out, System.err, variables, false);
    }

    private static ServerSettings serve(Map<String, String> variables, String... flags) {
        CommandSpec command = CommandSpec.create().name("serve");
        SettingSources.addOptions(command);
        new CommandLine(command).parseArgs(flags);
        return SettingSources.read(command, terminal(variables)).server();
    }

    @Test
    void theShippedFileHasEverySettingAtItsDefault() {
        assertThat(Setting.ALL.stream().map(Setting::key))
                .contains("tcpPort", "bootstrap", "maxCells")
                .isSubsetOf(ConfigFile.read(terminal(Map.of()), SHIPPED).keySet());
        assertThat(serve(Map.of(), "--config", SHIPPED))
                .usingRecursiveComparison()
                .isEqualTo(ServerSettings.defaults());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "007",
                "a$$b",
                "${sys:user.name}",
                "--host",
                "--host=x",
                "\"quoted\"",
                "@file",
                "null",
                "--",
                "_NULL_"
            })
    void aTokenStaysAsItWasTyped(String token, @TempDir Path folder) throws IOException {
        String scalar = token.equals("007") ? token : "'" + token + "'";
        Path file = Files.writeString(folder.resolve("token.yaml"), "token: " + scalar, UTF_16);

        assertThat(serve(Map.of("GRIDFLUX_CONFIG", file.toString())).token()).contains(token);
        assertThat(serve(Map.of("GRIDFLUX_TOKEN", token)).token()).contains(token);
    }

    @Test
    void aFlagBeatsAVariableAndKeepsItsDollars() {
        assertThat(serve(Map.of("GRIDFLUX_TOKEN", "other"), "--token", "a$$b${sys:user.name}")
                        .token())
                .contains("a$$b${sys:user.name}");
    }
}
