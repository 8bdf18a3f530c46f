package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
    /** The JVM passes over a file that it cannot parse. */
    @Test
    void theCompilerTakesThem() throws JMException {
        CompilerHints.add();
        try {
            assertThat(command("compilerDirectivesPrint")).contains("JsonScanner.value", "sun/nio/ch/");
        } finally {
            command("compilerDirectivesClear");
        }
    }

    /** The JVM says nothing of a hint whose class was renamed. */
    @Test
    void eachNamesAClassThatExists() throws IOException {
        String hints = Files.readString(Path.of("src/main/resources/dev/gridflux/cli/compiler-hints.json"));

        assertThat(Pattern.compile("dev/gridflux/[a-z/]+[A-Z]\\w+")
                        .matcher(hints)
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.group() + ".java"))
                        .exists());
    }

    private static String command(String name) throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), name, null, null);
    }
}
