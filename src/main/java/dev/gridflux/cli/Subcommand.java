package dev.gridflux.cli;

import dev.gridflux.cli.settings.SettingSources;
import dev.gridflux.cli.settings.Settings;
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

    /** Whether it takes the table of settings, beside its own options. */
    boolean hasSettings() {
        return false;
    }

    Settings settings() {
        return SettingSources.read(spec, terminal());
    }
}
