package dev.gridflux.cli;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Tells HotSpot what not to inline. Left alone, its optimizing compiler takes a processor for a server's first quarter
 * of a minute, most of it on code that runs once a read. A jar can carry no flags, so this adds compiler directives
 * (JEP 165). They raise the rate of small jobs by a third in the first two seconds of load. It is for a process of our
 * own alone.
 */
final class CompilerHints {
    private CompilerHints() {}

    /** Returns at once, since the way to the compiler takes a moment to load. */
    static void addInBackground() {
        Thread thread = new Thread(CompilerHints::add, "gridflux-compiler-hints");
        thread.setDaemon(true);
        thread.start();
    }

    static void add() {
        MBeanServer management = ManagementFactory.getPlatformMBeanServer();
        try (InputStream hints = CompilerHints.class.getResourceAsStream("compiler-hints.json")) {
            Path file = Files.createTempFile("gridflux-", ".json");
            try {
                Files.write(file, Objects.requireNonNull(hints).readAllBytes());
                management.invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "compilerDirectivesAdd",
                        new Object[] {new String[] {"\"" + file + "\""}},
                        new String[] {String[].class.getName()});
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException e) {
            LoggerFactory.getLogger(CompilerHints.class).debug("The compiler takes no hints", e);
        }
    }
}
