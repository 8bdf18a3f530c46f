package dev.gridflux.load.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts JVMs that end when this one does. */
public final class ChildProcesses {
    private static final int GRACE_SECONDS = 10;

    private ChildProcesses() {}

    public static ProcessBuilder java(List<String> arguments) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        // A setting meant for another server must not change the one that is measured.
        builder.environment().keySet().removeIf(name -> name.startsWith("GRIDFLUX_"));
        return builder;
    }

    static Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
        return process;
    }

    static void stop(Process process) {
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }
}
