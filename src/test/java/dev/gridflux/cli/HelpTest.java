package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

class HelpTest {
    static Stream<String> commands() {
        return Main.COMMANDS.stream()
                .map(type -> type.getAnnotation(Command.class).name());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandListsItsOptionsAndKnowsTheVersion(String command) {
        assertThat(Run.of("", command, "--help").out())
                .contains("-h, --help", "-V, --version")
                .doesNotContain("${");
        assertThat(Run.of("", command, "--version").out()).startsWith("gridflux 1.");
    }

    @Test
    void anArgumentThatTheLocaleHasGarbledIsRefused() {
        assertThat(Run.of("O\nO", "solve", "escape", "--blocked", "\uFFFD"))
                .extracting(Run::status, Run::out)
                .containsExactly(2, "");
    }
}
