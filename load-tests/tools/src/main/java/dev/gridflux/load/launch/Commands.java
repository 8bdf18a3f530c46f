package dev.gridflux.load.launch;

import java.util.concurrent.Callable;
import picocli.CommandLine;

/** How the commands here read their arguments. */
public final class Commands {
    static final int COULD_NOT_START = 2;

    private Commands() {}

    /** Returns the exit status. An {@link IllegalArgumentException} is the user's mistake: status 2 and no trace. */
    public static int execute(Callable<Integer> command, String[] arguments) {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, commandLine, parsed) -> {
                    if (failure instanceof IllegalArgumentException) {
                        commandLine.getErr().println(failure.getMessage());
                        return COULD_NOT_START;
                    }
                    throw failure;
                })
                .execute(arguments);
    }
}
