package dev.gridflux.cli;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.problem.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.Problems;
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

    /** The problem that an argument names. */
    static PuzzleProblem problem(String name) {
        try {
            return Problems.builtIn(name);
        } catch (JobException unknown) {
            throw new UsageException(unknown.getMessage());
        }
    }
}
