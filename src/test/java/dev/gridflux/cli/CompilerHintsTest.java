package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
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

    private static String command(String name) throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), name, null, null);
    }
}
