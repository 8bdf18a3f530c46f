package dev.gridflux.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;

/** What every command has: its parsed arguments and the terminal. */
abstract class Subcommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandSpec spec;

    @ParentCommand
    private Main main;

    Terminal terminal() {
        return main.terminal;
    }
}
